"""Finds which letters of each word stand for which of its sounds: th-ough-t, h-o-pe, t-a-x.

P(letters | sound) is learned by expectation-maximisation, from words and pronunciations alone.
Silent letters join a neighbour, and one letter may stand for two sounds.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping

from pronunciations import Pronunciation

MOST_LETTERS = 5
SAMPLE, ROUNDS = 6000, 7
PER_LETTER = 0.1  # the first guess: each further letter makes a spelling this much less likely
TWO_SOUNDS = 0.004  # against "x" for /ks/, or any letter would take its neighbour's sound too
UNSEEN = 1e-4  # beside the first guess

Unit = tuple[str, str]  # letters, and their sound; two sounds have a space between them
Chance = Callable[[Unit], float]
State = tuple[int, int]  # letters and sounds used


def align(pronunciations: Mapping[str, list[Pronunciation]]) -> dict[str, list[Unit]]:
    """Each word as it is said closest to its spelling. A few, such as "Mr", have no alignment."""
    sample = random.Random(0).sample(sorted(pronunciations), min(SAMPLE, len(pronunciations)))
    chance: Chance = _first_guess
    for _ in range(ROUNDS):
        counts: Counter[Unit] = Counter()
        for word in sample:
            _expect(word, pronunciations[word][0], chance, counts)
        chance = _Chances(counts).__getitem__
    aligned = {
        word: max(_likeliest(word, sounds, chance) for sounds in variants)[1]
        for word, variants in pronunciations.items()
    }
    return {word: units for word, units in aligned.items() if units}


def _first_guess(unit: Unit) -> float:
    return PER_LETTER ** len(unit[0]) * (TWO_SOUNDS if " " in unit[1] else 1)


class _Chances(dict[Unit, float]):
    def __init__(self, counts: Counter[Unit]) -> None:
        totals: Counter[str] = Counter()
        for (_, sound), count in counts.items():
            totals[sound] += count
        for (letters, sound), count in counts.items():
            share = count / (totals[sound] + 1) * (TWO_SOUNDS if " " in sound else 1)
            self[letters, sound] = share + UNSEEN * _first_guess((letters, sound))

    def __missing__(self, unit: Unit) -> float:
        return UNSEEN * _first_guess(unit)


def _steps(word: str, sounds: Pronunciation, state: State) -> Iterator[tuple[State, Unit]]:
    at, heard = state
    for end in range(at + 1, min(at + MOST_LETTERS, len(word)) + 1):
        yield (end, heard + 1), (word[at:end], sounds[heard])
    if at < len(word) and heard + 1 < len(sounds):
        yield (at + 1, heard + 2), (word[at], f"{sounds[heard]} {sounds[heard + 1]}")


def _lattice(
    word: str, sounds: Pronunciation, chance: Chance, reached: Mapping[State, float]
) -> Iterator[tuple[State, State, Unit, float]]:
    """The steps in order, from the states that the caller finds within reach of the best."""
    for heard in range(len(sounds)):
        row = {(at, heard): reached.get((at, heard), 0) for at in range(len(word))}
        least = max(row.values()) * 1e-7
        for state in (state for state, value in row.items() if value > least):
            for following, unit in _steps(word, sounds, state):
                yield state, following, unit, chance(unit)


def _expect(word: str, sounds: Pronunciation, chance: Chance, counts: Counter[Unit]) -> None:
    forward: dict[State, float] = defaultdict(float, {(0, 0): 1.0})
    steps = []
    for step in _lattice(word, sounds, chance, forward):
        state, following, _, likely = step
        forward[following] += forward[state] * likely
        steps.append(step)
    if not (total := forward[len(word), len(sounds)]):
        return
    backward: dict[State, float] = defaultdict(float, {(len(word), len(sounds)): 1 / total})
    for state, following, unit, likely in reversed(steps):
        if onward := likely * backward[following]:
            backward[state] += onward
            counts[unit] += forward[state] * onward


def _likeliest(word: str, sounds: Pronunciation, chance: Chance) -> tuple[float, list[Unit]]:
    best: dict[State, float] = {(0, 0): 1.0}
    paths: dict[State, tuple[Unit, ...]] = {(0, 0): ()}
    for state, following, unit, likely in _lattice(word, sounds, chance, best):
        if best[state] * likely > best.get(following, 0):
            best[following], paths[following] = best[state] * likely, (*paths[state], unit)
    end = len(word), len(sounds)
    return best.get(end, 0), list(paths.get(end, ()))
