"""What comes by itself on the on-screen keyboard: a space after punctuation, and a capital.

Only later keys show that a full stop was inside a number or an address. The spaces that we added
are therefore remembered, and taken out again when that turns out to be so.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from keyboard_app.session.field import Caret, Edit, TextField
from keyboard_app.session.offsets import units
from keyboard_app.session.spans import Change, Origin, Spans
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.sentences import opens_sentence
from keyboard_app.text.shapes import is_opaque

_SPACED_MARKS = ".,;:!?"
_BEFORE_A_WORD = re.compile(r"""(?:^|\s)[("'“‘„«¿¡]*\Z""")
_INITIAL = re.compile(r"(?:^|[\s(.])(?!I\.)[^\W\d_][.:]\Z")  # e.g., a.m., C:
_IN_A_NUMBER = re.compile(r"\d[.,:] \d\Z")
_MAY_GO_ON = "com|org|net|gov|edu|info|txt|pdf|docx?|xlsx?|odt|jpe?g|png|html?"  # into "Come"
_ADDRESS = re.compile(
    rf"""(?:^www\. | ^[a-z]+:/ | \w@ | \w\.\w+/ | \w\.(?:co|ac)\. | \w\.(?:uk|io|eu|fr|ie|au|nz)\W
         | \w\.(?P<ending>{_MAY_GO_ON})
        )\Z""",
    re.VERBOSE | re.IGNORECASE,
)


def wants_capital(caret: Caret) -> bool:
    return bool(_BEFORE_A_WORD.search(caret.before[-8:])) and opens_sentence(caret.before)


class Clicking:
    def __init__(self, field: TextField, typing: Callable[[Caret, str], Edit]) -> None:
        self._field, self._typing = field, typing
        self._spaces = Spans()  # ours, in the run of text at the caret
        self._joined = ("", "")  # an address whose ending may yet become a word, and as it stood

    def follow(self, change: Change, _origin: Origin) -> None:
        self._spaces = self._spaces.after(change)

    def edit_for(self, caret: Caret, text: str) -> Edit:
        (address, apart), self._joined = self._joined, ("", "")
        if address and text.isalpha() and caret.before.endswith(address):
            if _ADDRESS.search(address + text):
                self._joined = address + text, apart + text
                return Edit(text)
            return Edit(apart + text, before=len(address))
        run = self._run(caret)
        if " " in run and _IN_A_NUMBER.search(run + text):
            return Edit(text, before=1)
        run = re.split(r"[,;!?] ", run)[-1]
        joined = run.replace(" ", "") + text
        if not re.search("[@/]", run) and (found := _ADDRESS.search(joined)):
            first, *rest = run.split(" ")
            if opens_sentence(caret.before.removesuffix(run)):
                first = _without_capital(first)
            address = first + "".join(map(_without_capital, rest)) + text
            self._joined = (address, run + text) if found["ending"] else ("", "")
            return (
                Edit(address, before=len(run))
                if address != run + text
                else self._typing(caret, text)
            )
        return _with_space(caret, self._typing(caret, text))

    def note(self, edit: Edit, text: str) -> None:
        """After an edit has been made: any space in it that was not clicked is ours."""
        end = self._field.selection()[1]
        self._spaces = self._spaces.minus(0, max(end - MAX_CHUNK, 0))
        for space in () if text.isspace() else re.finditer(r"(?<=\S) ", edit.text):
            start = end - units(edit.text[space.start() :])
            self._spaces = self._spaces.plus(start, start + 1)

    def _run(self, caret: Caret) -> str:
        """The text before the caret, back to a space that is the user's or an accepted word's."""
        text, end = caret.before[-MAX_CHUNK:], self._field.selection()[0]
        for space in reversed(list(re.finditer(r"\s", text))):
            start = end - units(text[space.start() :])
            is_due_back = caret.spaced and space.end() == len(text)
            if not (is_due_back or self._spaces.covers(start, start + 1)):
                return text[space.end() :]
        return text


def _with_space(caret: Caret, edit: Edit) -> Edit:
    line = caret.before[: len(caret.before) - edit.before][-MAX_CHUNK:] + edit.text
    mark, chunk = line[-1], re.split(r"\s", line)[-1]
    closes = caret.spaced and edit.before and mark in ')]"”»'
    if not caret.at_line_end or not (closes or mark in _SPACED_MARKS):
        return edit
    if len(chunk) < 2 and not caret.spaced:  # as in .5 or :)
        return edit
    goes_on = _INITIAL.search(line) or "@" in chunk or is_opaque(chunk[:-1])
    if mark in ".:?!" and goes_on:
        return edit
    return replace(edit, text=edit.text + " ", spaced=True, attached="")


def _without_capital(word: str) -> str:
    return word[:1].lower() + word[1:] if word[1:] == word[1:].lower() else word
