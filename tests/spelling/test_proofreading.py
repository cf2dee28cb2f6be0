"""Errors that are more than one misspelt word, and odd spellings that are no errors."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Engine
from keyboard_app.errors import KeyboardError


@pytest.fixture(scope="module")
def fresh(tmp_path_factory):
    with Engine(tmp_path_factory.mktemp("profile")) as engine:
        yield engine


def marked(engine, text):
    """The text with each finding as [what is written>its first correction]. A | is the caret."""
    caret, text = text.index("|") if "|" in text else None, text.replace("|", "")
    for found in reversed(engine.check(text, caret)):
        text = f"{text[: found.start]}[{found.word}>{found.corrections[0]}]{text[found.end :]}"
    return text


def as_written(expected):
    head, *rest = expected.split("[")
    return head + "".join(part.split(">")[0] + part.split("]")[1] for part in rest)


def offers(engine, before):
    return [suggestion.text for suggestion in engine.suggest(before)]


SPACES = [
    "I left [be cause>because] it rained.",
    "I did it [my self>myself].",
    "We went [with out>without] them.",
    "We went [with out>without] you today.",
    "[Some times>Sometimes] I walk to work.",
    "They hurt [them selves>themselves] on the ice.",
    "We played [foot ball>football] at school.",
    "There is [some thing>something] in the box.",
    "Thanks for [thef eedback>the feedback].",
    "I am [g oing>going] home.",
    "We can do it [to gether>together].",
    "It was a [beau tiful>beautiful] day.",
    "The cat [an dthe>and the] dog came in.",
    "I like it [alot>a lot].",
    "We sat [infront>in front] of the fire.",
    "I was [tierd>tired][.Then>. Then] I slept.",
    "Are you there[?We>? We] are waiting.",
    "It was late[.then>. Then] we left.",
    "It is __[definately>definitely]__ true.",
    "It is __very [importent>important]__ to me.",
    "It is **[definately>definitely]** true.",
]
CAPITALS = [
    "[i>I] think so",
    "You and [i>I] know that [i'm>I'm] right.",
    "So do [i>I].",
    "We went to [london>London] on [monday>Monday].",
    "She speaks [french>French] with [john>John] in [january>January].",
    "We go to [china>China] in [march>March].",
    "[THe>The] dog barked.",
    "[tHE>The] dog barked.",
    "We met on [TUesday>Tuesday].",
    "[the>The] dog barked.",
    "It rained. [then>Then] it stopped",
    "Did it rain? [yes>Yes], all day.",
    "It rained.\n[then>Then] it stopped.",
    "It rained. [becuase>Because] of that we stayed.",
]
GRAMMAR = [
    "I saw [the the>the] dog.",
    "[The the>The] dog barked.",
    "I want [to to to>to] go.",
    "Then [I I>I] left.",
    "Then [i i>I] left.",
    "She is [a>an] engineer.",
    "[A>An] apple fell.",
    "It took [a>an] hour to be [a>an] honest man.",
    "It is [an>a] university and [an>a] European one.",
    "I saw [an>a] dog in the park.",
    "You should [of>have] come.",
    "It wouldn't [of>have] worked.",
    "He must not [of>have] seen it.",
]


@pytest.mark.parametrize("expected", SPACES + CAPITALS + GRAMMAR)
def test_one_mark_and_one_fix(fresh, expected):
    assert marked(fresh, as_written(expected)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "It may be true, and every day a round of golf is on the web site.",
        "I can not go in to see any one of them.",
        "See example.it, notes.txt, os.Open and fmt.Println or call __init__ on it.",
        "Take (i) the first and (ii) the i-th, where i = 0.",
        "We may march to the china shop with a pdf, ok?",
        "The IDs of the PCs and my iPhone are on eBay.",
        "I receive a letter from my bank.",
        "a note with no full stop",
        "The line is wrapped\nand goes on here.",
        "It was sent by the U.S.\ngovernment to us.",
        "Shopping:\n- buy some milk.\n1. buy some eggs.",
        '"Why?" she asked. He waited... and left.',
        "It weighs approx. ten kilos, e.g. a dog, and takes 5 mins. to lift.",
        "He had had enough, and knew that that was very very bad.",
        "I gave her her book in Bora Bora.",
        "It was a one-off, a useful year, an honour, an FBI case and an 8 hour day.",
        "Vitamin A is good, and plan a or b is a historic choice.",
        "You should of course see the might of the army.",
        "We were runnin’ and singin' to rock'n'roll ’til dawn.",
        "I cc'd Sarah, who OK'd it, and Tom'll say we shouldn't've.",
        "Bring your child(ren) and friend(s) if (s)he likes the colo(u)r.",
        "I met Aoife, Eoin and Caoimhe there.",
        "Niamh and Oisin met Siobhan.",
    ],
)
def test_what_is_right_is_left_alone(fresh, text):
    assert marked(fresh, text) == text


def test_the_wrong_word_is_blamed_and_not_its_neighbour(fresh):
    assert marked(fresh, "I sore a dog.") in ("I [sore>saw] a dog.", "I sore a dog.")


@pytest.mark.parametrize("text", ["You should of |", "I left be cause |", "I saw the the|"])
def test_a_rule_waits_for_what_may_put_it_right(fresh, text):
    assert marked(fresh, text) == text.replace("|", "")


def test_the_line_before_shows_whether_a_sentence_starts(fresh):
    assert fresh.check("and goes on here.", before="The line is wrapped\n") == []
    assert fresh.check("and goes on here.", before="The line has ended.\n") != []


def test_a_long_text_gets_the_marks_that_its_paragraphs_get(fresh):
    paragraphs = [as_written(each) + " The end." for each in SPACES + GRAMMAR] * 20
    apart = [found.word for paragraph in paragraphs for found in fresh.check(paragraph)]
    assert [found.word for found in fresh.check("\n".join(paragraphs))] == apart


def test_a_mark_stays_when_the_misspellings_near_it_are_put_right(engine):
    text = "I saw a bare. We had some flower."

    def doubted(lead):
        return {found.word for found in engine.check(lead + text) if found.misplaced}

    alone, among_errors = doubted(""), doubted("We plaed futbal at skool. ")
    assert alone < among_errors == doubted("")


@pytest.mark.parametrize("text", ["I saw the the dog.", "I did it my self.", "I went to london."])
def test_any_finding_can_be_ignored(engine, text):
    [found] = engine.check(text)
    engine.words.ignore(found.word)
    assert engine.check(text) == []


@pytest.mark.parametrize(
    ("text", "before", "unwanted"),
    [
        ("You should of come. ", "You should ", "of"),
        ("I saw the the dog. ", "I saw the ", "the"),
        ("She is a engineer. ", "She is a ", "engineer"),
        ("I left be cause it rained. ", "I left be ", "cause"),
        ("I know their is a cat. ", "I know their ", "is"),
        ("We went to london. ", "We went to ", "london"),
        ("I saw THe dog. ", "I saw ", "THe"),
    ],
)
def test_an_error_that_we_find_is_not_learned(engine, text, before, unwanted):
    found = engine.check(text)
    for _ in range(10):
        engine.learn(text)
    assert unwanted not in offers(engine, before)
    assert engine.check(text) == found != []


def test_an_error_in_the_open_document_is_not_suggested_again(fresh):
    assert "of" not in offers(fresh, "You should of come. " * 5 + "You should ")
    assert "engineer" in offers(fresh, "She is a engineer. " * 5 + "She is a eng")


WORDS = st.lists(st.sampled_from(["the", "a", "should", "of", "be", "cause", "apple", "their"]))


@given(WORDS, st.integers(0, 6))
def test_errors_are_taken_back_however_the_text_was_cut(fresh, words, cut):
    head, rest = ("".join(word + " " for word in part) for part in (words[:cut], words[cut:]))
    fresh.learn(head + rest)
    fresh.unlearn(rest, head)
    fresh.unlearn(head)
    assert fresh._database.query("SELECT count(*) FROM followers") == [(0,)]


@pytest.mark.parametrize("name", ["Aoife", "Eoin", "Caoimhe", "Tyom", "Thay", "Whith"])
def test_a_name_that_is_typed_often_is_left_alone_and_offered(engine, name):
    for _ in range(10):
        engine.learn(f"I met {name} today. ")
    assert engine.check(f"I saw {name} there.") == []
    assert name in offers(engine, f"I met {name[:2]}")
    assert engine.words.review() == []


@pytest.mark.parametrize("text", ["I left in Febuary. ", "Becuase I said so. ", "Teh dog ran. "])
def test_a_slip_with_a_capital_stays_one(engine, text):
    for _ in range(10):
        engine.learn(text)
    assert len(engine.check(text)) == len(engine.words.review()) == 1


def test_an_added_word_may_be_inflected(engine):
    engine.words.add("flurbo")
    engine.words.add("zibby")
    text = "The flurbos and the flurbo's zibbies were flurboing, but not the flurbox."
    assert [found.word for found in engine.check(text)] == ["flurbox"]


@pytest.mark.parametrize("word", ["Node.js", "AT&T", "zorb-flax", "C++", ".NET"])
def test_an_added_word_may_hold_signs(engine, word):
    engine.words.add(word)
    assert engine.words.dictionary() == [word]
    assert engine.check(f"We use {word} here.") == []
    assert engine.words.forget(word)
    assert engine.words.dictionary() == []


def test_an_added_word_with_signs_is_offered_whole_and_vouches_for_no_part(engine):
    engine.words.add("Zorb-Flax")
    assert "Zorb-Flax" in offers(engine, "We use Zor")
    assert [found.word for found in engine.check("We use zorb here.")] == ["zorb"]
    with pytest.raises(KeyboardError):
        engine.words.add("two words")
