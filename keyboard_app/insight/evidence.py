"""Puts the counts behind a prediction into plain words."""

from dataclasses import dataclass

from keyboard_app.models.followers import Context, Source
from keyboard_app.models.mixture import Distribution, Layer
from keyboard_app.models.personal import PersonalModel
from keyboard_app.text.symbols import FIRST_WORD, NUMBER, OTHER_MARK, START
from keyboard_app.text.wording import counted

_VERBS = {
    Source.TYPED: "you wrote",
    Source.CORPORA: "your corpora have",
    Source.DOCUMENT: "this document has",
}
_SIGN_NAMES = {NUMBER: "[a number]", OTHER_MARK: "[a mark]", START: "[a new sentence]"}


@dataclass(frozen=True)
class Evidence:
    source: Source
    context: str  # empty where only the word's own frequency speaks
    count: int
    total: int
    sentence: str


def evidence(
    model: PersonalModel, distribution: Distribution, word: int, text: str
) -> list[Evidence]:
    """For each source that knows the word, the longest context in which it has it."""
    found = (_best(model, distribution, source, word, text) for source in _VERBS)
    return [each for each in found if each]


def _best(
    model: PersonalModel, distribution: Distribution, source: Source, word: int, text: str
) -> Evidence | None:
    layers = [
        (layer, at)
        for layer in distribution.layers
        if layer.source is source and (at := layer.followers.place(word)) is not None
    ]
    if layers:
        layer, at = max(layers, key=lambda pair: _readability(pair[0]))
        count = int(layer.followers.counts[at])
        total = int(layer.followers.counts.sum()) + layer.followers.omitted
        times = counted(count, "time")
        context = _spell(model, layer.context)
        where = "At the start of a sentence" if layer.context == (START,) else f'After "{context}"'
        sentence = f'{where} {_VERBS[source]} "{text}" {times} out of {total:,}.'
        return Evidence(source, context, count, total, sentence)
    if source is Source.CORPORA:
        count, total = model.times_imported(word), int(model.imported.unigrams.sum())
    else:
        uses = model.typed.unigrams if source is Source.TYPED else distribution.document.recent
        place = uses.place(word)
        count, total = 0 if place is None else int(uses.counts[place]), int(uses.counts.sum())
    times = counted(count, "time")
    sentence = f'{_VERBS[source].capitalize()} "{text}" {times} in {total:,} words.'
    return Evidence(source, "", count, total, sentence) if count else None


def _readability(layer: Layer) -> tuple[bool, int]:
    """A context within the sentence reads better than a longer one that leaves it."""
    return START not in layer.context or len(layer.context) == 1, len(layer.context)


def _spell(model: PersonalModel, context: Context) -> str:
    text = ""
    for symbol in context:
        attaches = symbol < FIRST_WORD and symbol not in _SIGN_NAMES
        text += " " * (not attaches) + _SIGN_NAMES.get(symbol, model.vocabulary[symbol])
    return text.strip()
