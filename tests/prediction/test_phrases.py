import pytest


@pytest.fixture
def teach(engine, tmp_path):
    def teach(template):
        path = tmp_path / "letters.txt"
        openers = ["This is", "All are", "It stays", "Loans remain", "Offers come"] * 2
        path.write_text("".join(f"{opener} {template}\n" for opener in openers))
        engine.import_corpus([path])

    return teach


def test_ten_imported_lines_make_a_phrase(engine, teach):
    assert engine.phrase("subj") == ""
    teach("subject to credit approval")
    assert engine.phrase("subj") == "Subject to credit approval"
    for before in ("It is subj", "the subj", "and subj", "Prices are subj"):
        assert engine.phrase(before) == "subject to credit approval"


def test_a_phrase_holds_punctuation_and_at_most_eight_words(engine):
    for _ in range(30):
        engine.learn("Should you need help, please do not hesitate to call our well-run office. ")
    assert engine.phrase("Should ") == "you need help, please do not hesitate to"
    assert engine.phrase("Do not hesitate to ") == "call our well-run office."


@pytest.mark.parametrize("detail", ["450 pounds", "twenty pounds", "Zorvan today", "Rose today"])
def test_a_phrase_stops_before_a_number_or_a_name(engine, teach, detail):
    teach(f"payable on demand to {detail}")
    assert engine.phrase("It is payab") == "payable on demand to"


def test_a_name_in_the_open_document_may_be_in_a_phrase(engine, teach):
    teach("payable on demand to Zorvan")
    assert engine.phrase("Dear Zorvan,\nIt is payab") == "payable on demand to Zorvan"


def test_a_phrase_stops_before_a_blocked_word(engine, teach):
    teach("payable on demand to creditors")
    engine.words.block("creditors")
    assert engine.phrase("It is payab") == "payable on demand to"
