import pytest

from keyboard_app import Engine
from keyboard_app.text.caret import word_after, word_before
from keyboard_app.text.chunks import INVISIBLE
from keyboard_app.text.tokens import fold, scan

each_invisible = pytest.mark.parametrize("unseen", [*INVISIBLE, "\u00ad\u200b"], ids=ascii)


@each_invisible
def test_a_word_is_not_split(unseen):
    word = f"infor{unseen}ma{unseen}tion"
    assert [fold(token.text) for token in scan(f"More {word}.")] == ["more", "information", "."]
    assert word_before(f"More {word}") == word
    assert word_after(f"{unseen}tion now") == f"{unseen}tion"


@each_invisible
def test_it_is_checked_and_learned_as_one_word(tmp_path, unseen):
    with Engine(tmp_path) as engine:
        assert engine.check(f"We need more infor{unseen}mation, don{unseen}’t we?") == []
        (found,) = engine.check(f"I will defin{unseen}ately come.")
        assert (found.start, found.end) == (7, 17 + len(unseen))
        assert found.corrections[0] == "definitely"
        engine.learn(f"The wal{unseen}rus wants infor{unseen}mation.")
        learned = {word.text for word in engine.words.learned()}
        assert {"walrus", "information"} <= learned


def test_a_joiner_that_spells_is_kept():
    word = "می\u200cروم"
    assert [fold(token.text) for token in scan(word)] == [word]


def test_colour_codes_are_no_part_of_a_word():
    tokens = scan("\x1b[1;31mRed\x1b[0m sky")
    assert [(token.text, token.start) for token in tokens] == [("Red", 7), ("sky", 15)]
