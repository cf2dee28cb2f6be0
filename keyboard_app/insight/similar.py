"""The words that are used like a given one."""

from collections.abc import Iterator
from dataclasses import dataclass

from keyboard_app.models.best import best_first
from keyboard_app.models.personal import PersonalModel
from keyboard_app.text.harm import Sentence, harm_lists

_LEAST_SIMILARITY = 0.3


@dataclass(frozen=True)
class SimilarWord:
    text: str
    similarity: float  # a cosine, so at most 1


def similar_words(model: PersonalModel, word: str) -> Iterator[SimilarWord]:
    """The most similar first, of those that might be suggested. `word` is folded."""
    vectors, number = model.pack.vectors, model.lexicon.words.find(word)
    if vectors is None or number is None or (cosines := vectors.cosines(number)) is None:
        return
    lists = harm_lists(model.pack.code)
    for other, cosine in best_first(vectors.words, cosines, 40):
        if cosine < _LEAST_SIMILARITY:
            return
        if other == number or not model.unigrams.offerable[other]:
            continue
        # To call two words alike is to say each of the other, so neither may demean a group.
        text = model.lexicon.words[other]
        beside_word, beside_other = Sentence(lists, f"{word} "), Sentence(lists, f"{text} ")
        if beside_word.is_harmful(text) or (
            beside_other.is_about_group and beside_other.is_harmful(word)
        ):
            continue
        yield SimilarWord(model.usual_form(other), min(cosine, 1.0))
