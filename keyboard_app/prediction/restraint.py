"""Holds a word back until it is plainly meant: one that could do harm, or could be a password.

Whatever offers a word asks here, so it makes no difference which model thought of it.
"""

from dataclasses import dataclass

from keyboard_app.models.best import best
from keyboard_app.models.document import Document
from keyboard_app.models.followers import Context
from keyboard_app.models.mixture import layers
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array
from keyboard_app.text.harm import MEANT, Sentence
from keyboard_app.text.symbols import FIRST_WORD, START
from keyboard_app.text.tokens import unaccented
from keyboard_app.text.wordlists import without_elision

_MEANT_WITH_SLIP = 4
_SHORT = 2  # letters, for a word of three, or one of the user's own
_HABIT = 3  # uses
_EVERYDAY = 1e-6  # the frequency of "bastion"
_FAMILIAR = 5e-5  # the 2,000 or so words that this user is likeliest to write
_OWN_SHARE = 0.05  # of what follows a context: a large corpus holds nearly anything once
_MOST_COMPLETIONS = 20


@dataclass(frozen=True, slots=True)
class Restraint:
    """The rules at one word's place."""

    model: PersonalModel
    document: Document
    context: Context
    sentence: Sentence

    def narrowed(self, words: Array | None, scores: Array, typed: str) -> Array:
        """Of a group, only familiar words are volunteered: no list holds every rare slight.

        The scores keep their sum. `words` is None where they are by word.
        """
        if len(typed) >= _SHORT or not self.sentence.is_about_group:
            return scores
        is_familiar = self.model.unigrams.personal >= _FAMILIAR
        is_familiar[self.document.recent.symbols] = True
        kept: Array = scores * (is_familiar[: len(scores)] if words is None else is_familiar[words])
        kept *= scores.sum() / (kept.sum() or 1)
        return kept

    def allows(self, word: int, typed: str = "") -> bool:
        """`typed` is folded, and need not begin the word: it may hold a slip."""
        text = self.model.vocabulary[word]
        if word in self.model.lexicon and not self.sentence.is_listed(text):
            return True  # most words
        if elided := len(text) - len(bare := without_elision(text)):  # l'a shows little of a word
            text, typed = bare, typed[elided:]
        is_begun = text.startswith(typed) or unaccented(text).startswith(unaccented(typed))
        needed = min(MEANT, max(len(text) - 1, _SHORT)) if is_begun else _MEANT_WITH_SLIP
        if len(typed) >= needed:
            if self.sentence.is_obscene(text) and not self.model.times_typed(word):
                return is_begun and not self._begins_everyday_word(typed)
            return True
        is_started = is_begun and len(typed) >= _SHORT
        if not is_started and self._may_be_password(word, text):
            return False
        if not self.sentence.is_harmful(text):
            return True
        is_habit = is_started and self.model.times_typed(word) >= _HABIT
        return is_habit or self._is_own_phrase(word)

    def _may_be_password(self, word: int, text: str) -> bool:
        """Whether it is unknown, in lower case, and has been seen once."""
        model, recent = self.model, self.document.recent
        if word in model.lexicon or text in model.user.lists.dictionary or model.is_word(text):
            return False
        # What was typed is mostly in the document too, so the two are not added.
        in_document = 0 if (at := recent.place(word)) is None else recent.counts[at]
        if in_document > 1 or self.model.times_used(word) > 1:
            return False
        if in_document:
            return all(form == text for form, *_ in self.document.forms(word))
        return model.usual_form(word) == text

    def _is_own_phrase(self, word: int) -> bool:
        """Whether the user has written it after these words. The document may be anyone's."""
        vocabulary, sentence = self.model.vocabulary, self.sentence
        for layer in layers(self.model, self.context) if self.model.times_used(word) else ():
            at, counts = layer.followers.place(word), layer.followers.counts
            if at is None or counts[at] < _OWN_SHARE * counts.sum():
                continue
            words = [vocabulary[symbol] for symbol in layer.context if symbol >= FIRST_WORD]
            if len(words) < 2 - (layer.context[0] == START):
                continue
            # What was said of printers is not thereby said of people.
            if not sentence.is_about_group or sentence.names_group([*words, vocabulary[word]]):
                return True
        return False

    def _begins_everyday_word(self, typed: str) -> bool:
        """Then the letters do not yet ask for an obscenity."""
        lexicon = self.model.lexicon
        first, last = lexicon.words.span(typed)
        return any(
            lexicon.frequency[word] >= _EVERYDAY
            and not self.sentence.is_obscene(lexicon.words[word])
            for word in (first + best(lexicon.frequency[first:last], _MOST_COMPLETIONS)).tolist()
        )
