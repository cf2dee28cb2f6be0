import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Engine


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    with Engine(tmp_path_factory.mktemp("profile")) as engine:
        yield engine


def underlined(engine, text):
    """A | marks the caret."""
    caret = text.index("|") if "|" in text else None
    return [found.word for found in engine.check(text.replace("|", ""), caret)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("😀😀 teh cat", ["teh"]),
        ("see https://example.org/qwzx or bob@example.org teh", ["teh"]),
        ("short-term sun-dreid", ["dreid"]),
        ("We met in Febuary, on a Wendesday.", ["Febuary", "Wendesday"]),
        ("Becuase I said so", ["Becuase"]),
        ("I did it BECAUSE I had to, not BECUASE of you", ["BECUASE"]),
        ("It is my freind's dog", ["freind's"]),
        ("a strange zorblat", ["zorblat"]),
        ("A valueable and carful worker", ["valueable", "carful"]),
        ("One teh\r\ntwo wierd\u2029three", ["teh", "wierd"]),
    ],
)
def test_what_is_underlined(fresh, text, expected):
    assert underlined(fresh, text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Doesn’t you’ve doesn't",
        "Run ~/bin/qwzx --frobz on getFooBar and snake_cse at 10:45 for the 21st time",
        "The KCNA and the NWSC said that COVID-19 hurt B2B sales of the iPhone",
        "I met Zorvan, Derya and Ms Rathbun at Zorvan's house",
        "the kettle's lid and the zookeeper's hat",
        "Its neurocognitive and metascience results, on storyworld glowsticks",
        "The colour of the center and the color of the centre",
        "She said привет and 你好 and مرحبا to us in the café",
        "password:\nhunterr",
        "I got a letter from my bank. They lost their way, and it's your turn.",
    ],
)
def test_what_is_left_alone(fresh, text):
    assert underlined(fresh, text) == []


def test_taking_the_fix_keeps_the_emoji(fresh):
    text = "😀😀 teh cat"
    [found] = fresh.check(text)
    assert text[: found.start] + found.corrections[0] + text[found.end :] == "😀😀 the cat"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("mistak|", []),
        ("mis|tak", []),
        ("mistak |", ["mistak"]),
        ("teh mistak|", ["teh"]),
        ("one\nmistak| and teh\nwierd", ["teh", "wierd"]),
        ("qwal|", ["qwal"]),
        ("Qwal|", ["Qwal"]),
        ("I met Qwal|", []),
        ("qwer|", []),
        ("see bob@qwal|", []),
    ],
)
def test_the_word_being_typed_is_underlined_only_for_an_impossible_start(fresh, text, expected):
    assert underlined(fresh, text) == expected


def test_an_impossible_start_is_explained_and_completed(fresh):
    [found] = fresh.check("qwal", caret=4)
    assert found.reason == "“qw” is very rare in English; “qu” is likelier."
    assert found.corrections[0] == "quality"
    assert "Quality" in [suggestion.text for suggestion in fresh.suggest("qwal")]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("a wierd one", "“wierd” is not in the dictionary."),
        ("to the seaq today", "Very few English words end in “q”."),
        ("thye've gone", "“thye've” is not in the dictionary."),
        ("they havj it", "“vj” is very rare in English; “ve” is likelier."),
        ("I got a letter form my bank", "“form” is a word, but “from” fits better here."),
    ],
)
def test_reasons(fresh, text, reason):
    assert [found.reason for found in fresh.check(text)] == [reason]


def test_the_start_of_an_own_word_is_not_impossible(engine):
    engine.words.add("qwalton")
    assert underlined(engine, "qwal|") == []


@pytest.mark.parametrize(
    ("text", "word", "meant"),
    [
        ("I got a letter form my bank", "form", "from"),
        ("Their is a cat on the roof", "Their", "There"),
        ("They sold there house last year", "there", "their"),
        ("I hope your going to like it", "your", "you're"),
        ("It is better then mine", "then", "than"),
    ],
)
def test_a_real_word_in_the_wrong_place(fresh, text, word, meant):
    [found] = fresh.check(text)
    assert (found.word, found.misplaced, found.corrections[0]) == (word, True, meant)


def test_a_real_word_is_not_doubted_before_the_next_is_typed(fresh):
    assert underlined(fresh, "I got a letter form |") == []
    assert underlined(fresh, "I got a letter form m|") == []
    assert underlined(fresh, "I got a letter form my |") == ["form"]


def test_a_misplaced_word_stays_doubted_unless_the_corpora_have_the_phrase(engine, write):
    text = "I got a letter form my bank. "
    engine.learn(text * 3)
    assert underlined(engine, text) == ["form"]
    engine.import_corpus(
        [write(f"{n}.txt", f"Part {n} of the letter form my {n}") for n in range(3)]
    )
    assert underlined(engine, text) == []


@pytest.mark.parametrize("allow", ["add", "ignore"])
def test_the_user_has_the_last_word(engine, allow):
    text = "A wierd letter form my bank, and Wierd's reply"
    assert underlined(engine, text) == ["wierd", "form", "Wierd's"]
    getattr(engine.words, allow)("wierd")
    getattr(engine.words, allow)("form")
    assert underlined(engine, text) == []


@pytest.mark.parametrize(
    ("variety", "wrong", "right", "named"),
    [("american", "colour", "color", "British"), ("british", "color", "colour", "American")],
)
def test_a_chosen_variety(engine, variety, wrong, right, named):
    engine.profile.set_setting("spelling", variety)
    [found] = engine.check("The colour red and the color blue")
    assert (found.word, found.corrections[0], found.misplaced) == (wrong, right, False)
    assert named in found.reason


def test_only_english_paragraphs_are_checked(fresh):
    french = "Je voudrais réserver une chambre pour deux personnes avec vue sur la mer."
    assert underlined(fresh, f"{french}\nI wuold like a room.") == ["wuold"]


@pytest.mark.parametrize(
    ("piece", "times"), [("a", 10**6), ("😀", 10**5), ("你好。", 10**4), ("مرحبا ", 10**4)]
)
def test_huge_input_that_is_not_english(fresh, piece, times):
    text = piece * times
    assert fresh.check(text, len(text)) == []


@given(st.text() | st.text("abeqtsT' ’.-\n\0é😀"), st.data())
def test_any_text_gives_ordered_spans_of_itself(fresh, text, data):
    end = 0
    for found in fresh.check(text, data.draw(st.none() | st.integers(0, len(text)))):
        assert end <= found.start < found.end
        assert text[found.start : found.end] == found.word
        assert found.word not in found.corrections
        assert found.reason
        end = found.end


@pytest.mark.parametrize("text", ["My wifi is slow.", "I saw my friend's hat."])
def test_words_that_the_model_has_seldom_met_are_not_doubted(engine, text):
    assert engine.check(text) == []


def test_a_paragraph_in_capitals_is_checked(engine):
    found = engine.check("PLEASE HELP ME WITH THE COVID-19 WERK AT SKOOL TODAY")
    assert [(each.word, each.corrections[0]) for each in found] == [
        ("WERK", "WORK"),
        ("SKOOL", "SCHOOL"),
    ]


def test_a_plural_gets_no_second_s(engine):
    assert "friends's" not in engine.check("I saw my freind's hat.")[0].corrections
