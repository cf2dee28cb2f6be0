"""A simulated pointer on the on-screen keyboard. Every click counts, Shift and Backspace too.

It takes a word as soon as it is offered in the right case, and types to the exact text.
"""

from itertools import chain

from keyboard_app.session.layouts import ACCENTS, SHIFT, SYMBOLS
from keyboard_app.session.preferences import Preferences
from keyboard_app.session.screen_keys import ScreenKeys
from tests.benchmarks.typist import percent, type_documents

_ELSEWHERE = 2  # more clicks for a character that no page has


def click_file(path, words):
    tally = type_documents(path, words, False, _click_character, Preferences().for_pointer())
    kinds = ("keys", "words taken", "Shift and pages", "Backspace")
    return {
        f"{kind} for 100 characters": percent(tally[kind], tally["characters"]) for kind in kinds
    }


def _click_character(typist, character, tally):
    """By the fewest clicks, found by trying them on the real keys."""
    for turns in ([], [SHIFT], [SYMBOLS], [ACCENTS], [ACCENTS, SHIFT]):
        keys = ScreenKeys(typist)
        for turn in turns:
            keys.click(turn)
        if cap := next((cap for cap in chain(*keys.rows()) if cap.text == character), None):
            keys.click(cap)
            tally.update({"keys": len(turns), "Shift and pages": len(turns)})
            return
    typist.session.type_text(character)
    tally["keys"] += _ELSEWHERE
