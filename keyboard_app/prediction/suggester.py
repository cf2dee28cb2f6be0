"""Ranks the words for the caret. The costly part is done once for a word, not for each letter."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from keyboard_app.models.best import best, best_first
from keyboard_app.models.document import Document
from keyboard_app.models.followers import Context, Source
from keyboard_app.models.mixture import Distribution
from keyboard_app.models.personal import PersonalModel, Votes
from keyboard_app.prediction.casing import choose_form, forms_here
from keyboard_app.prediction.gap import fit_gap, words_after
from keyboard_app.prediction.joining import joinings
from keyboard_app.prediction.restraint import Restraint
from keyboard_app.spelling.speller import Speller
from keyboard_app.storage.arrays import Array
from keyboard_app.text.caret import (
    REACH_AFTER,
    REACH_BEFORE,
    ends_in_mark,
    tail,
    word_after,
    word_before,
)
from keyboard_app.text.case import match_case
from keyboard_app.text.chunks import MAX_CHUNK
from keyboard_app.text.harm import Sentence, harm_lists
from keyboard_app.text.tokens import fold, normalise

if TYPE_CHECKING:
    from keyboard_app.assist.assistant import Assistant
    from keyboard_app.assist.interpolation import AssistedDistribution

# Added to a word's share of capital, or lower-case, uses: people do break their habits.
_ODD_CAPITAL, _ODD_LOWER = 0.02, 0.3
_LEAST_JOINED = 0.01  # of the best listed word's score: nothing checks their grammar
_CALLED_FOR = 0.5
_ACCENT_SKIPPED = 0.15
_NEGLIGIBLE = 1e-3
_VETTED_AHEAD = 8  # an imported word takes a millisecond the first time
_WORTH_A_GUESS = 0.3  # a wrong guess at the word costs the assist one pass


@dataclass(frozen=True, slots=True)
class Suggestion:
    text: str
    probability: float


class Ending(NamedTuple):
    """A place where a phrase could end."""

    text: str
    confidence: float  # that all after its first word is right
    keys: int  # that it would then save
    matched: int  # symbols that led up to it in the user's own writing


@dataclass(frozen=True)
class Position:
    """A word's place in a text, whatever has been typed of it."""

    distribution: Distribution  # the n-grams', from the left alone
    probabilities: Array
    restraint: Restraint
    before: str = ""
    right: Context = ()  # the words after it
    assisted: "AssistedDistribution | None" = None
    votes: dict[int, Votes] = field(default_factory=dict)
    endings: dict[str, Ending | None] = field(default_factory=dict)  # by the phrase's first word

    @property
    def opens_sentence(self) -> bool:
        return self.distribution.document.opens_sentence

    def sources(self, words: Array) -> dict[Source, Array]:
        """What share of each word's probability came from where."""
        shares = self.distribution.sources(words)
        if not self.assisted:
            return shares
        assist = self.assisted.network_share(words)
        return {source: s * (1 - assist) for source, s in shares.items()} | {Source.ASSIST: assist}


@dataclass(frozen=True)
class Ranking:
    position: Position
    typed: str
    words: list[int]
    suggestions: list[Suggestion]


class Suggester:
    def __init__(self, model: PersonalModel) -> None:
        self.model, self.speller = model, Speller(model)
        self._located = lru_cache(maxsize=4)(self._locate)
        self._joins = bool(model.pack.writing.elisions or model.pack.writing.compound_links)
        self._assistant: Assistant | None = None
        self._refined: Position | None = None

    def consult(self, assistant: "Assistant | None") -> None:
        """From now on `rank` takes in the network, wherever it has answered."""
        self._assistant, self._refined = assistant, None

    def rank(self, before: str, count: int, after: str = "") -> Ranking | None:
        """None where no word belongs: inside a number, an address or a secret."""
        typed = word_before(before)
        position = self._position_of(typed, before, after)
        if position is None:
            return None
        if self._assistant:
            self._assistant.go_to(position.before, typed)
            position = self._refine(position, self._assistant)
        candidates, scores = self.candidates(position, typed)
        if self._assistant and position.assisted:
            scores = self._assistant.tell_apart(position.assisted, candidates, scores)
        total = 1.0 if candidates is None else float(scores.sum())
        negligible, prefix = total * _NEGLIGIBLE, fold(typed)
        chosen: list[tuple[int, str, float]] = []
        for word, score in best_first(candidates, scores, count + 2):
            if len(chosen) >= count:
                break
            if typed and score < negligible and not self.model.is_trusted(word):
                total -= score  # vetting it would take longer than all the rest
                continue
            if not self.may_offer(position, word, prefix):
                total -= score
                continue
            text = self.written(position, word, typed)
            if normalise(text) != normalise(typed):
                chosen.append((word, text, score))
            else:
                total -= score
        if typed and self._joins:
            total += self._add_joined(chosen, position, typed, count)
        total = max(total, sum(score for *_, score in chosen))  # against rounding
        suggestions = [Suggestion(text, score / total) for _, text, score in chosen]
        return Ranking(position, typed, [word for word, *_ in chosen], suggestions)

    def position(self, before: str, after: str = "") -> Position | None:
        return self._position_of(word_before(before), before, after)

    def prepare(self, before: str, after: str) -> None:
        typed = word_before(before)
        is_word = typed and self.model.vocabulary.find(fold(typed)) is not None
        if is_word or ends_in_mark(before):
            self.position(before, after)  # so that it stays cached
            if following := self.position(before + " ", after):
                for word in best(following.probabilities, _VETTED_AHEAD).tolist():
                    self.may_offer(following, word)
        if typed:
            self.speller.warm_up()
        if self._assistant and (ranking := self.rank(before, 1, after)):
            for first in ranking.suggestions:
                if first.probability >= _WORTH_A_GUESS:
                    taken = f"{before.removesuffix(typed)}{first.text} "
                    self._assistant.expect(_context_of("", taken))

    def remember(self, learned: str) -> None:
        if self._assistant:
            self._assistant.remember(learned)

    def _position_of(self, typed: str, before: str, after: str) -> Position | None:
        context = _context_of(typed, before)
        after = after[len(word_after(after)) if typed else 0 : REACH_AFTER]
        return self._located(context, after, self.model.revision)

    def candidates(self, position: Position, typed: str) -> tuple[Array | None, Array]:
        """The words that the typed letters may begin (None: all), and their scores."""
        if not typed:
            return None, position.restraint.narrowed(None, position.probabilities, typed)
        prefix = fold(typed)
        exact, accented = self.model.vocabulary.starting_with(prefix, len(position.probabilities))
        words = np.concatenate([exact, accented]) if len(accented) else exact
        scores = position.probabilities.take(words)
        if len(accented):  # the user's own words are often names, whose accents have no key
            scores[len(exact) :] *= np.where(accented < len(self.model.lexicon), _ACCENT_SKIPPED, 1)
        scores = position.restraint.narrowed(words, scores, typed)
        slips, slip_scores = self.speller.slips(prefix, position.probabilities, scores)
        if len(slips) and not (prefix[1:2] == "'" and len(prefix) <= 3):  # O'B is no slip
            is_new = (slips[:, None] != accented).all(axis=1)
            slips, slip_scores = slips[is_new], slip_scores[is_new]
            words, scores = np.concatenate([words, slips]), np.concatenate([scores, slip_scores])
        head = self.model.pack.writing.elision_of(prefix) if self._joins else ""
        if (first := typed[len(head) :][:1]) and (head or not position.opens_sentence):
            usual_share = self.model.unigrams.capital_share.take
            share = (
                position.assisted.capital_share(words) if position.assisted else usual_share(words)
            )
            scores *= share + _ODD_CAPITAL if first.isupper() else 1 + _ODD_LOWER - share
        return words, scores

    def written(self, position: Position, word: int, typed: str = "") -> str:
        # In German, the line after a greeting goes on in lower case.
        opens = position.opens_sentence and position.distribution.everyday.capital(word) >= 0
        form = choose_form(self._votes(position, word), typed, opens)
        shouts = position.distribution.document.is_shouted and typed == typed.upper()
        return form.upper() if shouts else form

    def may_offer(self, position: Position, word: int, typed: str = "") -> bool:
        """Vets what depends on the place, and the words that are too many to judge beforehand."""
        if not self.model.unigrams.offerable[word]:
            return False
        if not position.restraint.allows(word, typed):
            return False
        if not typed and self._repeats_error(position, word):
            return False
        if self.model.is_trusted(word):
            return True
        form = choose_form(self._votes(position, word), "", False)
        return not self.speller.is_probable_misspelling(form)

    def _repeats_error(self, position: Position, word: int) -> bool:
        """Typed errors are not learned, but the open document holds them until they are mended."""
        return any(
            layer.source is Source.DOCUMENT
            and len(layer.context) == 1
            and layer.followers.place(word) is not None
            and self.speller.is_wrong_after(layer.context[0], word)
            for layer in position.distribution.layers
        )

    def restraint(
        self, document: Document, context: Context, before: str, after: str = ""
    ) -> Restraint:
        return Restraint(
            self.model, document, context, Sentence(harm_lists(self.model.pack.code), before, after)
        )

    def _add_joined(
        self, chosen: list[tuple[int, str, float]], position: Position, typed: str, count: int
    ) -> float:
        """Puts elisions and compounds among the best. Gives the score that they add."""

        def after_word(word: str) -> Array | None:
            following = self._located(f"{position.before}{word} ", "", self.model.revision)
            return following.probabilities if following else None

        added, as_typed, typed = 0.0, typed, normalise(typed)
        if not (ways := [*joinings(self.model, fold(typed), position.probabilities, after_word)]):
            return added
        seen = {fold(text) for _, text, _ in chosen} | {fold(typed)}
        least = _LEAST_JOINED * max((score for *_, score in chosen), default=0)
        for each in ways:
            rest = typed[len(each.head) :]
            for word, score in islice(best_first(each.words, each.scores, count), count + 2):
                whole = each.head + self.model.vocabulary[word]
                is_new = whole not in seen and not self._is_withheld(whole) and whole.count("'") < 2
                if is_new and score >= least and self.may_offer(position, word, fold(rest)):
                    if each.keeps_capital:
                        form = each.head + choose_form(self._votes(position, word), rest, False)
                    else:
                        form = whole.capitalize()
                    chosen.append(
                        (word, match_case(form, as_typed, position.opens_sentence), score)
                    )
                    seen.add(whole)
                    added += score
        chosen[:] = sorted(chosen, key=lambda each: -each[2])[:count]
        return added

    def _is_withheld(self, word: str) -> bool:
        number = self.model.vocabulary.find(word)
        return number is not None and not self.model.unigrams.offerable[number]

    def _votes(self, position: Position, word: int) -> Votes:
        if word not in position.votes:
            votes = forms_here(self.model, word, position.distribution)
            position.votes[word] = (
                position.assisted.weigh(word, votes) if position.assisted else votes
            )
        return position.votes[word]

    def _locate(self, context: str, after: str, _revision: int) -> Position | None:
        model = self.model
        document = model.reader.read(context, after)
        if document is None:
            return None
        right = words_after(model, after)
        distribution = Distribution(model, document)
        probabilities = self._fit(self._after_mark(distribution, context), distribution, right)
        restraint = self.restraint(document, document.context, context, after)
        return Position(distribution, probabilities, restraint, context, right)

    def _after_mark(self, distribution: Distribution, context: str) -> Array:
        """To the n-grams, ¿ is a mark like any other, so the pack names the words it calls for."""
        if not (listed := self.model.pack.writing.after_marks.get(context[-1:])):
            return distribution.probabilities
        words = self.model.vocabulary.add_all(listed.split())
        shares = self.model.unigrams.offerable[words] / np.arange(3, len(words) + 3)  # Zipf's law
        probabilities: Array = distribution.probabilities * (1 - _CALLED_FOR)
        probabilities[words] += _CALLED_FOR * shares / (shares.sum() or 1)
        return probabilities

    def _refine(self, position: Position, assistant: "Assistant") -> Position:
        if self._refined is None or self._refined.distribution is not position.distribution:
            assisted = assistant.interpolate(position.distribution)
            if assisted is None:
                return position
            fitted = self._fit(assisted.probabilities, position.distribution, position.right)
            self._refined = replace(position, probabilities=fitted, assisted=assisted, votes={})
        return self._refined

    def _fit(self, probabilities: Array, left: Distribution, right: Context) -> Array:
        if not right:
            return probabilities
        return fit_gap(self.model, probabilities, left.document.context, right)


def _context_of(typed: str, before: str) -> str:
    end = len(before) - len(typed)
    # Short of the full reach, so that the window's start stays put while a word is typed.
    return tail(before[max(end - REACH_BEFORE, 0) : end], REACH_BEFORE - MAX_CHUNK)
