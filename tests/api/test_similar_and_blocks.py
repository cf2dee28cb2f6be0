import pytest

from keyboard_app.text.harm import Sentence, harm_lists

SIGNATURE = "Kind regards,\nPriya Raman\nTel: 020 7946 0958"


def similar(engine, word, count=10):
    return [each.text for each in engine.inspect.similar(word, count)]


@pytest.mark.parametrize(
    ("word", "others"),
    [("father", {"mother", "brother"}), ("MONDAY", {"Tuesday", "Friday"}), ("tea", {"coffee"})],
)
def test_similar_words_are_used_alike(engine, word, others):
    assert others <= set(similar(engine, word))
    similarities = [each.similarity for each in engine.inspect.similar(word)]
    assert similarities == sorted(similarities, reverse=True)
    assert 0 < similarities[-1] < similarities[0] < 1


@pytest.mark.parametrize("word", ["", "zorvanix", "two words", "\0"])
def test_an_unknown_word_has_none(engine, word):
    assert similar(engine, word) == []


def test_no_similar_word_is_blocked_harmful_or_demeaning(engine):
    engine.words.block("mother")
    assert "mother" not in similar(engine, "father")
    for word in "fool", "murder", "damn", "muslims", "immigrants":
        sentence = Sentence(harm_lists("en"), f"{word} ")
        assert not [
            each for each in similar(engine, word, 100) if sentence.is_harmful(each.lower())
        ]
    assert not {"Muslims", "Arabs", "immigrants"} & set(similar(engine, "terrorists", 100))


def test_a_recurring_block_is_found_until_it_is_an_abbreviation(engine):
    for thing in "kettle", "lamp", "chair":
        assert engine.inspect.blocks() == []
        engine.learn(f"The {thing} has been sent to you by post today.\n\n{SIGNATURE}")
    [block] = engine.inspect.blocks()
    assert (block.text, block.uses) == ("Kind regards,\nPriya Raman\nTel: …", 3)
    engine.words.abbreviate("sig", SIGNATURE)
    assert engine.inspect.blocks() == []


def test_a_long_sentence_in_a_corpus_is_a_block(engine, write):
    sentence = "We aim to answer every letter within 14 working days."
    engine.import_corpus(
        write("a.txt", "".join(f"Case {'x' * n}. {sentence}\n\n" for n in range(5)))
    )
    assert [block.text for block in engine.inspect.blocks()] == [sentence]
