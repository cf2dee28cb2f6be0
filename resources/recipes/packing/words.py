"""Chooses the words to suggest, and the rarer ones that are only accepted."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import wordfreq

from keyboard_app.text.tokens import fold, unaccented
from packing.capitals import Capitals
from packing.evidence import Evidence, by_word, is_word, split_elision

SUGGESTED, ELIDED, ACCEPTED = 95_000, 15_000, 230_000
MAX_BYTES = 32
FLOOR = 1e-8  # wordfreq's lists end here
NAME, NEW_WORD = 3e-8, 2e-7  # how frequent one must be, if no dictionary has it
SHORT_FORM = 1e-5  # kg and ca. are near many words, yet no slips
TYPO_RATIO = 30  # a slip is at least this much rarer than its word


class Words:
    def __init__(self, evidence: Evidence, capitals: Capitals, elisions: Sequence[str]) -> None:
        self._evidence, self._capitals, self._elisions = evidence, capitals, elisions
        self.listed = set(map(fold, evidence.listed))
        self._variants = set(map(fold, evidence.variants)) - self.listed
        self._run_together = {left + right for left, right in evidence.pairs}
        self._in_texts = _totals(*(text.counts() for text in evidence.texts))
        self._in_pairs = _totals(Counter(form for pair in evidence.pairs for form in pair))
        self._english = wordfreq.get_frequency_dict("en")
        self._frequency = self._frequencies()
        self._twins: dict[str, float] = defaultdict(float)
        self._near: dict[str, float] = defaultdict(float)
        for word, frequency in self._frequency.items():
            if word in self.listed:
                for twin in _plain_spellings(word):
                    self._twins[twin] = max(self._twins[twin], frequency)
                for key in _deletions(word) if frequency > 10 * FLOOR else ():
                    self._near[key] = max(self._near[key], frequency)

    def choose(self) -> tuple[dict[str, float], list[str]]:
        """The words to suggest, with their frequencies; and the others that are right."""
        ranked = sorted(self._frequency, key=lambda word: (-self._frequency[word], word))
        right = list(filter(self._is_right, ranked))
        native = filter(self._is_worth_suggesting, right)
        room = SUGGESTED - ELIDED // 3 * bool(self._elisions)
        suggested = {word: self._frequency[word] for word in list(native)[:room]}
        accepted = [word for word in right if word not in suggested]
        return self._with_elisions(suggested), accepted[:ACCEPTED]

    def _frequencies(self) -> dict[str, float]:
        """wordfreq's, with ß back, and with the words that only the other sources have."""
        usage = _totals(self._evidence.usage)
        known, spellings = self._evidence.frequency, defaultdict(list)
        for word in sorted({*known, *usage, *self._in_texts, *self._in_pairs}):
            if is_word(word) and not split_elision(word, self._elisions)[0]:
                spellings[word.casefold()].append(word)
        result = {}
        for key, words in spellings.items():
            shares = [usage[word] + FLOOR / 10 * (word in self.listed) + 1e-12 for word in words]
            total = known.get(key) or min(FLOOR, max(sum(shares) / 3, FLOOR / 10))
            for word, share in zip(words, shares, strict=True):
                if share > 0.25 * max(shares) or (word != key and word in self.listed):
                    result[word] = total * share / sum(shares)
        for elision in self._elisions:  # wordfreq counts l' as the letter
            if len(elision) > 2:
                result.pop(elision[:-1], None)
            else:
                result[elision[:-1]] = min(result[elision[:-1]] / 100, 2e-5)
        return result

    def _is_right(self, word: str) -> bool:
        frequency = self._frequency[word]
        if word in self.listed or word in self._variants:
            return True
        if any(self._twins.get(twin, 0) > frequency / 5 for twin in _plain_spellings(word)):
            return len(word) == 1
        near = max(self._near.get(key, 0) for key in _deletions(word))
        if self._capitals.share(word) > 0.75:
            return frequency >= (10 * NAME if near > TYPO_RATIO * frequency else FLOOR / 2)
        if self._english.get(word, 0) > max(3 * frequency, 3e-5):
            return True  # as in a film's title
        if len(word) <= 3 and frequency > SHORT_FORM:
            return True
        if word in self._run_together or near > TYPO_RATIO / 3 * frequency:
            return self._in_texts[word] >= 10 and near < TYPO_RATIO * frequency
        return frequency >= NEW_WORD or self._in_texts[word] >= 3

    def _is_worth_suggesting(self, word: str) -> bool:
        frequency, english = self._frequency[word], self._english.get(word, 0)
        if english > max(30 * frequency, 3e-4) or (len(word) == 1 and frequency < 3e-4):
            return False
        if word in self._variants or len(word.encode()) > MAX_BYTES:
            return False
        if word in self.listed:
            return True
        if self._capitals.share(word) > 0.75:
            return frequency >= NAME
        return frequency >= max(NEW_WORD, english / 3)

    def _with_elisions(self, words: dict[str, float]) -> dict[str, float]:
        """Moves each word's elided uses to forms of their own, such as l'homme."""
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for counts in (self._in_texts, self._in_pairs):
            for form, count in counts.items():
                elision, word = split_elision(form, self._elisions)
                if word in words and (not elision or unaccented(word)[0] in "aeiouyh"):
                    seen[word][elision] += count
        seen = {word: counts for word, counts in seen.items() if counts.keys() - {""}}
        # Our texts seldom say j'ai, so scale each elision until its total is wordfreq's.
        known = self._evidence.frequency
        scale = dict.fromkeys(["", *self._elisions], 1.0)
        for _ in range(10):
            forms, totals = {}, Counter[str]()
            for word, counts in seen.items():
                whole = 1 + sum(count * scale[elision] for elision, count in counts.items())
                for elision in counts.keys() - {""}:
                    forms[elision, word] = words[word] * counts[elision] * scale[elision] / whole
                    totals[elision] += forms[elision, word]
            for elision, total in totals.items():
                if len(elision) <= 3:  # wordfreq keeps longer ones on their word
                    scale[elision] *= 0.97 * known[elision[:-1]] / total
        result = dict(words)
        for elision, word in sorted(forms, key=lambda form: (-forms[form], form))[:ELIDED]:
            if len((elision + word).encode()) <= MAX_BYTES:
                result[elision + word] = known.get(elision + word, forms[elision, word])
                result[word] -= forms[elision, word]
        return result


def _totals(*tables: dict[str, float] | dict[str, int]) -> Counter[str]:
    return Counter({word: forms.total() for word, forms in by_word(*tables).items()})


def _plain_spellings(word: str) -> set[str]:
    """As it is typed without accents: fur and fuer for für."""
    spelt_out = word.replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")
    return {unaccented(word), unaccented(spelt_out)}


def _deletions(word: str) -> Iterator[str]:
    """Two words share one of these if they are a slip apart, accents aside."""
    yield (plain := unaccented(word))
    yield from (plain[:at] + plain[at + 1 :] for at in range(len(plain)))
