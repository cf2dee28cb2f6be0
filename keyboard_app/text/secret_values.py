"""What a label such as "password" points to, even where that is made of ordinary words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from keyboard_app.text.chunks import ENDERS

Span = tuple[int, int]
Chunks = list[re.Match[str]]

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")

_LONGEST_LEAD = 8  # words between a label and its sign: "password for the drive at work:"
_PHRASE = 4  # so many words without a small one are no prose, and so go on past one
_CHUNK = re.compile(r"\S+")
_STOP = re.compile(rf"[{ENDERS}]\W*?(?=\s|$)")
_SIGN = re.compile(r"[:=](?!//|\d\d\b)|\t| [-–—>]+ |→|(?<= )[\"“‘']")
# Not to a full stop after a digit: the words of a recovery phrase are often numbered.
_VALUE = re.compile(rf"\s*(\S.*?)(?=(?<!\d)[{ENDERS}]\W*?(?:\s|$)|$)", re.MULTILINE)
_SENTENCE = re.compile(r"\s*[A-Z]\w*(?:[^\w\s]| +\S)")
_NEW_PARAGRAPH = re.compile(r"\n\n+[A-Z]")
_NEXT_ITEM = re.compile(r" \w+[,;]")
_MARKS = ".,;:!?\"'“”‘’()[]*"


@dataclass(frozen=True)
class ValueFinder:
    links: frozenset[str]  # "is"
    loose_links: frozenset[str]  # "to", which more often leads to something else
    small_words: frozenset[str]

    def find(self, text: str, start: int, end: int) -> Iterator[Span]:
        """For the label from `start` to `end`."""
        stop = _STOP.search(text, end)
        sentence_end = min(stop.end() if stop else len(text), line_end(text, end) + 1)
        sign = _SIGN.search(text, end, sentence_end)
        if sign and len(WORD.findall(text, end, sign.start())) <= _LONGEST_LEAD:
            yield from self._after_sign(text, sign.end(), is_sure=True)
        # The line below may be the value, unless one sentence has ended and another begins.
        below = line_end(text, end) + 1
        if not _STOP.search(text, end, below) or not _SENTENCE.match(text, below):
            yield from self._after_sign(text, below, is_sure=False)
        yield from self._after_links(text, end, sentence_end)
        yield from self._before_link(text, start)

    def _after_sign(self, text: str, at: int, is_sure: bool) -> Iterator[Span]:
        """The rest of the sentence, and the list that may go on below it."""
        while value := _VALUE.match(text, at):
            words = WORD.findall(value[1])
            is_prose = 3 * sum(map(self._is_small, words)) > max(len(words), 1)
            if is_prose and not is_sure:
                return
            yield value.span(1)
            is_list = "\n" in value[0] or text[at - 1] == "\n" or len(words) >= _PHRASE
            at, is_sure = value.end(), False
            if not (is_list and text.startswith("\n", at)) or _NEW_PARAGRAPH.match(text, at):
                return

    def _after_links(self, text: str, end: int, sentence_end: int) -> Iterator[Span]:
        """The words after a link in this sentence, or that close this sentence or the next."""
        stop = _STOP.search(text, sentence_end + 1)
        chunks = list(_CHUNK.finditer(text, end, stop.end() if stop else len(text)))
        if chunks and chunks[0].start() == end and not self._is_link(chunks[0][0]):
            del chunks[0]  # the label's own comma or bracket
        reached = 0
        for at, chunk in enumerate(chunks):
            is_linked = at > 0 and self._is_link(chunks[at - 1][0])
            if (at and not is_linked) or chunk.start() < reached:
                continue
            is_firm = is_linked and _key(chunks[at - 1][0]) in self.links
            run = self._run(text, chunks[at:])
            # "password is the red fox", but not "password to the shed"
            if at == 1 and is_firm and not run and not self._is_link(chunk[0]):
                run = [chunk, *([] if _closes(text, chunk) else self._run(text, chunks[2:]))]
            if not run:
                continue
            in_sentence, last = chunk.start() < sentence_end, run[-1]
            closes = _closes(text, last) or last[0][-1] in ",)"
            if (is_linked or closes) if in_sentence else (is_firm and closes):
                reached = last.start() + len(last[0].rstrip(_MARKS) or last[0])
                yield chunk.start(), reached

    def _before_link(self, text: str, start: int) -> Iterator[Span]:
        """As in "tulip is my wifi password"."""
        chunks = list(_CHUNK.finditer(text, text.rfind("\n", 0, start) + 1, start))[::-1]
        chunks = list(takewhile(lambda chunk: chunk[0][-1] not in ENDERS, chunks))
        for at, chunk in enumerate(chunks[:_PHRASE]):
            if at and _key(chunk[0]) in self.links:
                words = takewhile(lambda each: not self._is_small(each[0]), chunks[at + 1 :])
                yield from (word.span() for word in words)

    def _run(self, text: str, chunks: Chunks) -> Chunks:
        """Up to a small word, or the end of the clause."""
        run: Chunks = []
        for chunk in chunks:
            if len(run) < _PHRASE and self._is_small(chunk[0]):
                break
            run.append(chunk)
            ends_clause = chunk[0][-1] in ",;" and not _NEXT_ITEM.match(text, chunk.end())
            if _closes(text, chunk) or (ends_clause and len(run) == 1):
                break
        return run

    def _is_link(self, word: str) -> bool:
        return _key(word) in self.links or _key(word) in self.loose_links

    def _is_small(self, word: str) -> bool:
        return _key(word) in self.small_words


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def _closes(text: str, chunk: re.Match[str]) -> bool:
    """Whether its sentence or line ends with it."""
    return (
        bool(_STOP.search(chunk[0])) or not text[chunk.end() : line_end(text, chunk.end())].strip()
    )


def _key(word: str) -> str:
    return word.strip(_MARKS).lower().replace("’", "'")
