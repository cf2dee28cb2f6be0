"""How each word is written with capitals, and how often that is inside a sentence."""

from collections import Counter
from collections.abc import Sequence

from packing.evidence import Evidence, by_word, split_elision

RARELY, TWO_READINGS, NEARLY_ALWAYS = 0.02, 0.85, 0.97
CARELESS = 0.085  # up to this share, the other case is a slip (haus) and no word (ich frage)
OPENING = 0.15  # of an ordinary word's uses, those that open a sentence or stand in a heading
USAGE_WEIGHT = 12  # the usage table counts as this many sightings


class Capitals:
    def __init__(self, evidence: Evidence, elisions: Sequence[str]) -> None:
        self._elisions, self._listed = elisions, evidence.listed
        self._usage = by_word(evidence.usage)
        # After a word in lower case, a pair is neither a heading nor a sentence's start.
        on_the_web = Counter(right for left, right in evidence.pairs if left.islower())
        seen: Counter[str] = Counter()
        for counts in (on_the_web, *(text.counts(only_inside=True) for text in evidence.texts)):
            for form, count in counts.items():
                seen[split_elision(form, elisions)[1]] += count**0.7  # one source repeats itself
        self._seen = by_word(seen)

    def form(self, word: str) -> str:
        """Paris, USA, iPhone, l'Europe."""
        elision, word = split_elision(word, self._elisions)
        votes = self._sightings(word)
        del votes[word]
        usual = word.capitalize()
        votes[usual] = (votes[usual] + 0.1) * (4 if word in self._listed else 1)  # not SHOUTING
        return elision + votes.most_common(1)[0][0]

    def share(self, word: str) -> float:
        word = split_elision(word, self._elisions)[1]
        votes = self._sightings(word)
        if word.capitalize() in self._listed or word.upper() in self._listed:
            prior = 0.7 if word in self._listed else NEARLY_ALWAYS
        else:
            prior = RARELY if word in self._listed else 0.8
        share = (votes.total() - votes[word] + 2 * prior) / (votes.total() + 2)
        usage = self._usage.get(word)
        in_lower_case = usage[word] / usage.total() if usage else 1 - share
        is_slip = in_lower_case < CARELESS if word in self._listed else share > 0.81
        if share > 0.75 and is_slip:
            return NEARLY_ALWAYS
        return min(round(share * 20) / 20, TWO_READINGS) if share > CARELESS else RARELY

    def _sightings(self, word: str) -> Counter[str]:
        votes = Counter(self._seen.get(word))
        if usage := self._usage.get(word):
            share = 1 - usage[word] / usage.total()
            inside = max(share - OPENING, 0) / (1 - OPENING)
            votes[word] += USAGE_WEIGHT * (1 - inside)
            for form in usage.keys() - {word}:
                votes[form] += USAGE_WEIGHT * inside * usage[form] / usage.total() / share
        return votes
