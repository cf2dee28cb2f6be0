import pytest

SIGNATURE = "Kind regards,\nPriya Raman\nCustomer Care Manager\nHolloway & Finch Ltd"
NAMES = ["Anna", "Boris", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jun"]
FAULTS = ["kettle", "lamp", "parcel", "invoice", "chair"]


def reply(number):
    return (
        f"Dear {NAMES[number % 10]},\n\n"
        "Thank you for contacting Holloway & Finch. We will answer within 14 days. "
        f"Your {FAULTS[number % 5]} is covered up to {100 + 7 * number} pounds.\n\n{SIGNATURE}\n"
    )


@pytest.fixture(params=["imported", "typed"])
def teach(request, engine, write):
    def teach(pages):
        if request.param == "imported":
            engine.import_corpus([write(f"{n:02}.txt", page) for n, page in enumerate(pages)])
        else:
            for page in pages:
                engine.learn(page)

    return teach


def variations(template):
    openers = ["This is", "All are", "It stays", "Loans remain", "Offers come"] * 2
    return [
        f"{opener} {template.format(n=n)}\n{n // 5 * 'Thanks.'}" for n, opener in enumerate(openers)
    ]


def test_ten_lines_make_a_phrase(engine, teach):
    assert engine.phrase("subj") == ""
    teach(variations("subject to credit approval"))
    assert engine.phrase("subj") == "Subject to credit approval"
    for before in ("It is subj", "the subj", "and subj", "Prices are subj"):
        assert engine.phrase(before) == "subject to credit approval"


def test_a_name_and_a_number_that_never_vary_are_kept(engine, teach):
    teach(map(reply, range(20)))
    assert engine.phrase("Dear Zoe,\n\nThank ") == (
        "you for contacting Holloway & Finch. We will answer within 14 days. Your"
    )
    assert engine.phrase("Dear Zoe,\n\nYour sofa is ") == "covered up to"
    assert engine.phrase("De") == ""


def test_a_signature_is_one_phrase(engine, teach):
    teach(map(reply, range(4)))
    assert engine.phrase("Hello,\n\nIt has been sent.\n\nKi") == SIGNATURE


def test_a_signature_may_be_learned_line_by_line(engine):
    for number in range(4):
        for line in reply(number).splitlines(keepends=True):
            engine.learn(line)
    assert engine.phrase("It has been sent.\n\nKi").startswith(SIGNATURE)


def test_a_signature_does_not_run_on_into_the_next_letter(engine, write):
    letter = "Dear all,\n\nThe {} came.\n\nYours truly,\n\nSam Okoro\n\n"
    engine.import_corpus(write("all.txt", "".join(map(letter.format, FAULTS))))
    assert engine.phrase("It came.\n\nYours ") == "truly,\nSam Okoro"


def test_words_far_back_decide_what_follows(engine, teach):
    shared = "will be sent to you by the end of the"
    pages = [f"Your refund {shared} working week.", f"The statement {shared} financial year."]
    teach(f"Case {n}.\n{page}" for n, page in enumerate(pages * 6))
    assert engine.phrase(f"Your refund {shared} ") == "working week."
    assert engine.phrase(f"The statement {shared} ") == "financial year."


def test_marks_are_written_back_as_they_stood(engine, teach):
    text = 'quoted (in full) at £25 – or 10% off our "well-run" and/or new line; see?'
    teach(variations(text))
    assert engine.phrase("It is quot") == text


@pytest.mark.parametrize("detail", ["{n}5 pounds", "Zorvan{n} today"])
def test_a_phrase_stops_before_what_varies(engine, teach, detail):
    teach(variations(f"payable on demand to {detail}"))
    assert engine.phrase("It is payab") == "payable on demand to"


def test_a_name_that_sometimes_varies_needs_to_be_in_the_open_document(engine, teach):
    names = ["Zorvan"] * 40 + ["Quill"] + ["Zorvan"] * 2
    teach(f"Loan {n} is payable on demand to {name}." for n, name in enumerate(names))
    assert engine.phrase("Loan 77 is payab") == "payable on demand to"
    assert engine.phrase("Dear Zorvan,\nLoan 77 is payab") == "payable on demand to Zorvan."


@pytest.mark.parametrize(
    "secret", ["020 7946 0958", "(555) 123-4567", "31926819", "jo@example.org", "PIN: 7946"]
)
def test_a_secret_is_neither_offered_nor_stored_however_often_it_recurs(engine, teach, secret):
    teach(variations(f"payable on demand through {secret} always"))
    assert not any(map(str.isdigit, phrase := engine.phrase("It is payab")))
    assert phrase.startswith("payable on demand through")
    assert "@" not in phrase
    assert not on_disk(engine, "7946", "4567", "31926819", "example")


def test_a_number_that_does_not_recur_is_not_stored(engine, teach):
    teach(["The gate opens with 48213 now.", "The gate opens with 48213 now. Try it."])
    assert not on_disk(engine, "48213")


def on_disk(engine, *texts):
    files = [path for path in engine.profile.folder.rglob("*") if path.is_file()]
    # Stamps and digests are random hexadecimal, so a number counts only after its sign.
    wanted = [(f"> {text}" if text.isdigit() else text).encode() for text in texts]
    return any(each in path.read_bytes() for path in files for each in wanted)


def test_a_phrase_stops_before_a_blocked_word(engine, teach):
    teach(variations("payable on demand to creditors"))
    engine.words.block("creditors")
    assert engine.phrase("It is payab") == "payable on demand to"


@pytest.mark.parametrize(("gone", "left"), [("Holloway", "contacting"), ("14", "within")])
def test_what_is_forgotten_leaves_the_phrase_and_the_disk(engine, teach, gone, left):
    teach(map(reply, range(10)))
    assert on_disk(engine, gone)
    assert engine.words.forget(gone)
    assert engine.phrase("Dear Zoe,\n\nThank ").endswith(left)
    assert not on_disk(engine, gone)


def test_erasing_and_pausing_hold_for_phrases(engine):
    for number in range(5):
        engine.learn(reply(number))
    engine.profile.erase()
    engine.profile.paused = True
    for number in range(5):
        engine.learn(reply(number))
    assert engine.phrase("It has been sent.\n\nKi") == ""
    assert not on_disk(engine, "Raman")


def test_a_new_signature_soon_replaces_the_old(engine):
    for _ in range(10):
        engine.learn("Best wishes,\nSam Okoro\nJunior Clerk")
    for _ in range(10):
        engine.learn("Best wishes,\nSam Okoro\nSenior Partner")
    assert engine.phrase("Done.\nBest ") == "wishes,\nSam Okoro"
    assert engine.suggest("Done.\nBest wishes,\nSam Okoro\n")[0].text == "Senior"


def test_a_closing_is_not_run_on_to_the_last_sentence(engine):
    body = "Thank you for contacting us. We will reply within a week."
    for name in NAMES[:4]:
        engine.learn(f"Hi {name},\n\n{body}\n\n{SIGNATURE}\n")
    assert engine.phrase(f"Hi Sam,\n\n{body} ") == ""
    assert engine.phrase(f"Hi Sam,\n\n{body}\n\n") == SIGNATURE
