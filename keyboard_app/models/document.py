"""The open document as a model: its recent words, and what followed each context in it."""

from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache

import numpy as np

from keyboard_app.languages.everyday import LINE, PAGE
from keyboard_app.models.followers import Context, Followers, endings
from keyboard_app.models.vocabulary import Vocabulary
from keyboard_app.storage.arrays import Array
from keyboard_app.text.caret import REACH_AFTER, REACH_BEFORE, ends_in_mark, head, tail
from keyboard_app.text.secrets import has_label, hide_secrets
from keyboard_app.text.symbols import FIRST_WORD, GAP, MARKS, ORDER, START, Encoder, inside_sentence
from keyboard_app.text.tokens import fold, normalise

_WORD_BITS = 24  # a written symbol is a word's number, and above it which of its forms this is
_WORD_MASK = (1 << _WORD_BITS) - 1
_MAX_FORMS = 127
_PARAGRAPH_REACH = 4000  # the one being typed in is read again at each word
_MAX_CHUNKS = 2500

# By distance from the caret, in symbols: a word's weight, and an n-gram's.
_DISTANCES = np.arange(REACH_BEFORE, dtype=np.float32)
_WORD_WEIGHTS = np.maximum(np.exp(-_DISTANCES / 500), 0.15)
_NGRAM_WEIGHTS = 1 + np.exp(-_DISTANCES / 200)


class DocumentReader:
    def __init__(self, vocabulary: Vocabulary, is_foreign: Callable[[str], bool]) -> None:
        self._vocabulary, self._is_foreign = vocabulary, is_foreign
        self._capital_forms: dict[int, list[str]] = {}
        self._encoder = Encoder(self._number)
        self._paragraph = lru_cache(maxsize=1024)(self._read_paragraph)
        self._has_label = lru_cache(maxsize=1024)(has_label)

    def read(self, before: str, after: str = "") -> "Document | None":
        """The text around a word's place. None inside a number, an address or a secret."""
        spacer = " " if before.endswith((".", "!", "?")) and ends_in_mark(before) else ""
        before, after = f"{before}{spacer}a", head(after, REACH_AFTER)
        earlier, later = before.split("\n"), after.split("\n") if after else []
        # Paragraphs are read one by one, but a label hides words in those around it too.
        if any(map(self._has_label, earlier + later)):
            hidden = hide_secrets(f"{before} {after}")
            earlier, later = (
                hidden[: len(before)].split("\n"),
                hidden[len(before) + 1 :].split("\n"),
            )
        written = self._encode(tail(earlier.pop(), _PARAGRAPH_REACH))
        if not len(written) or written[-1] != self._number("a"):
            return None
        left = [self._paragraph(tail(paragraph, _PARAGRAPH_REACH)) for paragraph in earlier]
        left.append(written[:-1].tobytes())
        right = [self._paragraph(head(paragraph, _PARAGRAPH_REACH)) for paragraph in later]
        return Document(left, right, self)

    def symbols(self, text: str) -> Array:
        return self._encode(text) & _WORD_MASK

    def form(self, written: int) -> str:
        word, form = written & _WORD_MASK, written >> _WORD_BITS
        return self._capital_forms[word][form - 1] if form else self._vocabulary[word]

    def _read_paragraph(self, text: str) -> bytes:
        written = self._encode(text)
        if self._is_foreign(text):  # only its names are of use
            is_name = (written > _WORD_MASK) & inside_sentence(written)
            written = np.where(is_name, written, np.int32(GAP))
        return written.tobytes()

    def _encode(self, text: str) -> Array:
        if len(self._encoder) > _MAX_CHUNKS:
            self._encoder = Encoder(self._number)
        return self._encoder.encode(text)

    def _number(self, form: str) -> int:
        form, folded = normalise(form), fold(form)
        word = self._vocabulary.add(folded)
        if form == folded:
            return word
        forms = self._capital_forms.setdefault(word, [])
        if form not in forms and len(forms) < _MAX_FORMS:
            forms.append(form)
        return word | (forms.index(form) + 1 if form in forms else 0) << _WORD_BITS


class Document:
    """What lies within reach of the caret, as symbols."""

    def __init__(self, earlier: list[bytes], later: list[bytes], reader: DocumentReader) -> None:
        """The written symbols of each line on either side of the caret."""
        self._reader, self._lines = reader, earlier
        before, after = (np.frombuffer(b"".join(lines), np.int32) for lines in (earlier, later))
        before = before[-REACH_BEFORE:]
        self._written = np.concatenate([before, after[:REACH_AFTER]])
        self._symbols = (self._written & _WORD_MASK).astype(np.intp)
        self._caret = caret = len(before)
        self.context: Context = tuple(self._symbols[max(caret - 2 * ORDER, 0) : caret].tolist())
        self.opens_sentence = not self._is_inside(caret)

    @cached_property
    def recent(self) -> Followers:
        """Every word, weighted by its nearness."""
        places = (self._symbols >= FIRST_WORD).nonzero()[0]
        return self._tally(places, _WORD_WEIGHTS)

    def followers(self, context: Context, order: int = ORDER) -> Iterator[Followers]:
        """What followed each of the context's endings, shortest first, until nothing did."""
        places = None
        for ending in endings(context, order):
            if places is None:
                places = (self._symbols[:-1] == ending[0]).nonzero()[0] + 1
                places = places[places != self._caret]
            else:
                earlier = places - len(ending)
                places = places[
                    (self._symbols.take(earlier, mode="wrap") == ending[0]) & (earlier >= 0)
                ]
            if not len(places):
                return
            yield self._tally(places, _NGRAM_WEIGHTS)

    def leading(self, count: int) -> Array:
        """The last symbols before the caret."""
        return self._symbols[max(self._caret - count, 0) : self._caret]

    def last_symbols(self, count: int) -> list[tuple[int, bool]]:
        """At least as many, with each LINE and the PAGE among them, and which have a capital."""
        found: list[tuple[int, bool]] = []
        for line in filter(None, reversed(self._lines)):
            written = memoryview(line).cast("i")
            found[:0] = [(each & _WORD_MASK, each > _WORD_MASK) for each in written[-count:]]
            if len(written) <= count:
                found.insert(0, (LINE, False))
            if len(found) >= count:
                return found
        return [(PAGE, False), *found]

    def holds(self, word: int) -> bool:
        return self.recent.place(word) is not None

    @cached_property
    def capitalised(self) -> set[int]:
        """The words that have a capital somewhere, other than right at a sentence's start."""
        places = (self._written > _WORD_MASK).nonzero()[0]
        return set(self._symbols[places[self._symbols[places - 1] != START]].tolist())

    def forms(self, word: int) -> list[tuple[str, bool, bool]]:
        """The word's latest uses: the form, if inside a sentence, if after the same word as now."""
        if not self.holds(word):
            return []
        return [
            (self._form(at), self._is_inside(at), self._symbols.item(at - 1) == self.context[-1])
            for at in (self._symbols == word).nonzero()[0][-4:].tolist()
        ]

    @cached_property
    def after_title_word(self) -> bool:
        """Whether the word before the caret has a capital first letter, inside a sentence."""
        at = self._caret - 1
        return (
            self._written.item(at) > _WORD_MASK and self._is_inside(at) and self._form(at).istitle()
        )

    @cached_property
    def is_shouted(self) -> bool:
        """Whether the last three words, or the only two, are all in capitals."""
        start = max(self._caret - 2 * ORDER, 0)
        recent = [w for w in self._written[start : self._caret].tolist() if w >= FIRST_WORD][-3:]
        return len(recent) > 1 and all(
            written > _WORD_MASK and self._reader.form(written).isupper() for written in recent
        )

    def _form(self, at: int) -> str:
        return self._reader.form(self._written.item(at))

    def _is_inside(self, at: int) -> bool:
        before = reversed(self._symbols[max(at - ORDER, 0) : at].tolist())
        return next((symbol for symbol in before if symbol not in MARKS), START) != START

    def _tally(self, places: Array, weight_by_distance: Array) -> Followers:
        # Sorting symbol and distance as one number is several times faster than np.unique.
        keys = self._symbols[places] << 32 | np.abs(places - (self._caret - 1))
        keys.sort()
        symbols = keys >> 32
        bounds = np.empty(len(keys) + 1, np.bool_)
        bounds[0] = bounds[-1] = True
        np.not_equal(symbols[1:], symbols[:-1], out=bounds[1:-1])
        edges = bounds.nonzero()[0]
        weights = weight_by_distance.take(keys.astype(np.int32), mode="clip")
        return Followers(
            symbols[edges[:-1]], edges[1:] - edges[:-1], np.add.reduceat(weights, edges[:-1])
        )
