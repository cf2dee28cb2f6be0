"""Judges words by what follows the caret too."""

import numpy as np

from keyboard_app.models.best import best
from keyboard_app.models.followers import Context
from keyboard_app.models.mixture import likelihood
from keyboard_app.models.personal import PersonalModel
from keyboard_app.storage.arrays import Array
from keyboard_app.text.caret import head
from keyboard_app.text.symbols import FIRST_WORD, FULL_STOP

_ONE_WORD_GAP = 0.9  # otherwise several words are being put in, and the next one tells nothing
_CLOSELY_JUDGED = 12  # from each side


def words_after(model: PersonalModel, after: str) -> Context:
    """The next word or two of the same sentence, or its full stop."""
    line = head(after, 200).partition("\n")[0]
    symbols = model.reader.symbols(line)[1:3].tolist() if line.strip() else []
    for at, symbol in enumerate(symbols):
        if symbol < FIRST_WORD:
            return tuple(symbols[: at + (symbol == FULL_STOP)])
    return tuple(symbols)


def fit_gap(model: PersonalModel, probabilities: Array, left: Context, right: Context) -> Array:
    """P(w | left, right) ∝ P(w | left) × P(right | left w)."""
    ngrams = model.ngrams
    fit = np.ones_like(probabilities)
    if ngrams.covers(right[0]):
        fit[: len(ngrams.unigram)] = ngrams.before(right[0]) / ngrams.unigram[right[0]]
    sides = probabilities, probabilities * fit
    candidates = {word for side in sides for word in best(side, _CLOSELY_JUDGED).tolist()}
    # Bigrams have judged every word; the best get trigrams and the user's own counts.
    alone = _chain(model, (), right)
    for word in candidates:
        fit[word] = _chain(model, (*left, word), right) / alone
    fit *= _ONE_WORD_GAP
    fit += 1 - _ONE_WORD_GAP
    fit *= probabilities
    fit /= fit.sum()
    return fit


def _chain(model: PersonalModel, context: Context, symbols: Context) -> float:
    probability = 1.0
    for at, symbol in enumerate(symbols):
        probability *= likelihood(model, context + symbols[:at], symbol)
    return probability
