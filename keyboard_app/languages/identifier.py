"""Which language a paragraph is in, by character trigram models; and what one word says."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from keyboard_app.languages.lexicon import WordList, pack
from keyboard_app.storage.arrays import Array, load_arrays, shipped


@dataclass(frozen=True)
class Language:
    code: str  # ISO 639-1
    name: str


ENGLISH = Language("en", "English")
# One column of the shipped table each, in this order.
LANGUAGES = (
    ENGLISH,
    Language("ar", "Arabic"),
    Language("cs", "Czech"),
    Language("da", "Danish"),
    Language("de", "German"),
    Language("el", "Greek"),
    Language("es", "Spanish"),
    Language("fa", "Persian"),
    Language("fi", "Finnish"),
    Language("fr", "French"),
    Language("he", "Hebrew"),
    Language("hi", "Hindi"),
    Language("hu", "Hungarian"),
    Language("id", "Indonesian"),
    Language("it", "Italian"),
    Language("ja", "Japanese"),
    Language("ko", "Korean"),
    Language("nb", "Norwegian"),
    Language("nl", "Dutch"),
    Language("pl", "Polish"),
    Language("pt", "Portuguese"),
    Language("ro", "Romanian"),
    Language("ru", "Russian"),
    Language("sv", "Swedish"),
    Language("tr", "Turkish"),
    Language("uk", "Ukrainian"),
    Language("vi", "Vietnamese"),
    Language("zh", "Chinese"),
)
BY_CODE = {language.code: language for language in LANGUAGES}
COLUMN = {code: column for column, code in enumerate(BY_CODE)}

LETTERS = re.compile(r"[^\W\d_]+")
STEPS_PER_NAT = 10  # the table holds -log P(letter | the two before) in single bytes
BITS_PER_LETTER = 21  # any code point

NOT_PROSE = re.compile(r"[\d@/\\_=]|\w\.\w")
_LATIN = re.compile(r"[A-Za-z]")
_SAMPLE = 150  # characters read at the start, the middle and the end of a long paragraph

# Evidence is in nats, against English. It takes more than two misspellings to be foreign.
WORD_LIMIT = 6.0  # so that no single name or misspelling decides
_NAME_WEIGHT = 0.3  # English text is full of foreign names
_LETTERS_WEIGHT = 0.5  # against a word's frequencies: it may be a misspelling
_ENOUGH = 8.0
_ENOUGH_PER_WORD = 0.5


def gram_keys(letters: str) -> NDArray[np.int64]:
    """The table key of each trigram in `letters`. A lone letter's key is its code point."""
    codes = np.frombuffer(letters.encode("utf-32-le"), "<u4").astype(np.int64)
    return (codes[:-2] << BITS_PER_LETTER | codes[1:-1]) << BITS_PER_LETTER | codes[2:]


def padded(word: str) -> str:
    """`word` as the models see it: folded, and with its edges marked."""
    return f"  {word.casefold()} "


class LanguageIdentifier:
    """Compares how well each language's letter sequences explain the words of a text."""

    def identify(self, text: str) -> Language | None:
        """The language, or None when it is unclear. Any doubt counts against a foreign answer."""
        words = _sample_words(text)
        if not words:
            return None
        scores = self._scores(words)
        rival = 1 + int(scores[:, 1:].sum(axis=0).argmax())
        lead = (scores[:, rival] - scores[:, 0]).clip(-WORD_LIMIT, WORD_LIMIT)
        if not _LATIN.search("".join(words)):  # another script needs no second word
            return LANGUAGES[rival] if lead.sum() >= WORD_LIMIT else None
        weights = [1.0] + [1.0 if word.islower() else _NAME_WEIGHT for word in words[1:]]
        evidence = float(lead @ weights)
        if evidence >= _ENOUGH + _ENOUGH_PER_WORD * sum(weights):
            return LANGUAGES[rival]
        return ENGLISH if evidence <= -_ENOUGH else None

    def best_guess(self, text: str) -> Language | None:
        """The likeliest language however slight its lead; None when no letter is known."""
        if (clear := self.identify(text)) or not (words := _sample_words(text)):
            return clear
        totals = self._scores(words).sum(axis=0)
        return LANGUAGES[int(totals.argmax())] if totals.max() > totals.min() else None

    def evidence(self, words: Sequence[str], by_letters: bool = True) -> tuple[Array, Array]:
        """A row for each folded word, from 0 for its likeliest language down to −WORD_LIMIT; and
        whether it is a common word, not a name. Those are judged by their frequencies.
        """
        arrays = self._arrays
        rows = WordList(arrays["words"]).find_all(pack(words))
        scores = arrays["word_costs"][rows] / np.float32(-STEPS_PER_NAT)
        unlisted = np.flatnonzero(rows < 0)
        scores[unlisted] = 0
        if by_letters and len(unlisted):
            scores[unlisted] = self._by_letters([words[at] for at in unlisted.tolist()])
        return scores, (rows >= 0) & ~arrays["names"][rows]

    def evidence_of(self, word: str) -> tuple[Array, bool]:
        """The same for one word, and several times quicker."""
        arrays = self._arrays
        if (row := WordList(arrays["words"]).find(word)) is None:
            return self._by_letters([word])[0], False
        return arrays["word_costs"][row] / np.float32(-STEPS_PER_NAT), not arrays["names"].item(row)

    def _by_letters(self, words: Sequence[str]) -> Array:
        scores = self._scores(words)
        leads = (scores - scores.max(axis=1, keepdims=True)) * _LETTERS_WEIGHT
        return np.asarray(np.maximum(leads, -WORD_LIMIT), np.float32)

    @cached_property
    def _arrays(self) -> dict[str, Array]:
        return load_arrays(shipped("languages"))

    def _scores(self, words: Sequence[str]) -> NDArray[np.float64]:
        """log P(word | language): a row for each word, a column for each language."""
        keys, costs = self._arrays["keys"], self._arrays["costs"]
        pieces = [padded(word) for word in words]
        grams = gram_keys("".join(pieces))
        rows = keys.searchsorted(grams, "right") - 1
        unseen = np.flatnonzero(keys[rows] != grams)
        # An unlisted trigram is judged by its last letter; an unlisted letter costs nothing
        # (row 0), and nor do the trigrams that span two words, which end in a space.
        letters = grams[unseen] & (1 << BITS_PER_LETTER) - 1
        letter_rows = keys.searchsorted(letters, "right") - 1
        rows[unseen] = letter_rows * (keys[letter_rows] == letters)
        starts = np.cumsum([0] + [len(piece) for piece in pieces[:-1]])
        totals = np.add.reduceat(costs.take(rows, axis=0), starts, dtype=np.int32)
        return totals / -STEPS_PER_NAT


def _sample_words(text: str) -> list[str]:
    """The words of a bounded sample of `text`, without addresses, numbers and code."""
    if len(text) > 3 * _SAMPLE:
        middle = (len(text) - _SAMPLE) // 2
        text = f"{text[:_SAMPLE]} {text[middle : middle + _SAMPLE]} {text[-_SAMPLE:]}"
    if NOT_PROSE.search(text):
        text = " ".join(chunk for chunk in text.split() if not NOT_PROSE.search(chunk))
    return LETTERS.findall(unicodedata.normalize("NFC", text))
