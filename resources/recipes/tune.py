"""Fits a pack's constants on given texts, and stores them in its tuning.json.

    uv run resources/recipes/tune.py en models.unigrams.Interpolation letters.txt chat.txt
    uv run resources/recipes/tune.py en spelling.channel.SlipCosts errors.jsonl

The class is any dataclass of numbers that the engine reads with `Pack.tuned`. A .txt file is typed
on a fresh profile, after the .history file of the same name has been imported, if there is one.
Each line of a .jsonl file is {"text": ..., "errors": [{"start": ..., "end": ..., "right": ...}]}.
"""

import argparse
import json
import shutil
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from keyboard_app import Engine
from keyboard_app.languages.pack import Pack
from keyboard_app.prediction.continuation import PhraseWeights
from keyboard_app.text.sentences import sentence_spans
from keyboard_app.text.tokens import Kind, fold, scan

FIRST_GUESS = 0.25  # the worth, in keys, of a word that is first before any letter is typed
WRONG_PHRASE = 0.5  # the cost of reading one, in words
FALSE_UNDERLINE = 1.0  # the cost of one, where a right first correction is worth 1
LEAST_GAIN = 0.01  # points; less is noise, which would only make the constants wander

Values = dict[str, Any]


def keys_saved(engine: Engine, path: Path, words: int) -> float:
    """The percentage saved by a typist who takes a word as soon as it is among five."""
    _import_history(engine, path)
    saved, keys = 0.0, 0
    for document in path.read_text("utf-8").split("\n\n"):
        for start, end in sentence_spans(document):
            for word in (each for each in scan(document[start:end]) if each.kind is Kind.WORD):
                words -= 1
                for typed in range(len(word.text)):
                    before = document[: start + word.start + typed]
                    offered = [fold(each.text) for each in engine.suggest(before)]
                    if fold(word.text) in offered:
                        is_first = not typed and offered[0] == fold(word.text)
                        saved += len(word.text) - typed + FIRST_GUESS * is_first
                        break
            engine.learn(document[start:end], document[:start])
            keys += end - start
            if words <= 0:
                return 100 * saved / keys
    return 100 * saved / keys


def phrases_saved(engine: Engine, path: Path, words: int) -> float:
    """Words spared by phrases that are right to their end, less a cost for each that is not."""
    _import_history(engine, path)
    spared, asked = 0.0, 0
    for document in path.read_text("utf-8").split("\n\n"):
        written = 0
        for start, end in sentence_spans(document):
            for word in (each for each in scan(document[start:end]) if each.kind is Kind.WORD):
                asked, at = asked + 1, start + word.start
                if at >= written and (phrase := engine.phrase(document[:at])):
                    is_right = document.startswith(phrase, at)
                    spared += len(phrase.split()) - 1 if is_right else -WRONG_PHRASE
                    written = at + len(phrase) * is_right
            engine.learn(document[start:end], document[:start])
        if asked >= words:
            break
    return 100 * spared / asked


def _import_history(engine: Engine, path: Path) -> None:
    if (history := path.with_suffix(".history")).exists():
        engine.import_corpus(shutil.copy(history, engine.profile.folder.parent / "history.txt"))


def errors_fixed(engine: Engine, path: Path) -> float:
    """Right first corrections less false underlines, for each hundred texts."""
    scores = []
    for case in map(json.loads, path.read_text("utf-8").splitlines()):
        right = {(each["start"], each["end"]): fold(each["right"]) for each in case["errors"]}
        found = {(each.start, each.end): each for each in engine.check(case["text"])}
        fixed = sum(
            right[span] in map(fold, found[span].corrections[:1]) for span in found.keys() & right
        )
        scores.append(fixed - FALSE_UNDERLINE * len(found.keys() - right))
    return 100 * fmean(scores)


def coordinate_search(
    values: Values, score: Callable[[Values], float], steps: list[float]
) -> Values:
    """Scales one constant at a time by each step, for as long as that raises the score."""
    best = score(values)
    print(f"{best:.3f} at the start", flush=True)
    for step in steps:
        for name, at in _coordinates(values):
            for factor in (step, 1 / step):
                start = best
                while (
                    reached := score(trial := _scaled(values, name, at, factor))
                ) > best + LEAST_GAIN:
                    values, best = trial, reached
                    print(f"{best:.3f} with {name} = {values[name]}", flush=True)
                if best > start:
                    break
    return values


def _coordinates(values: Values) -> Iterator[tuple[str, int | None]]:
    for name, value in values.items():
        places = range(len(value)) if isinstance(value, list | tuple) else [None]
        yield from ((name, at) for at in places)


def _scaled(values: Values, name: str, at: int | None, factor: float) -> Values:
    def scale(value: float) -> float:
        return float(f"{value * factor:.3g}")

    if at is None:
        return values | {name: scale(values[name])}
    return values | {name: [scale(v) if i == at else v for i, v in enumerate(values[name])]}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("code")
    parser.add_argument("constants", type=lambda name: resolve_name(f"keyboard_app.{name}"))
    parser.add_argument("texts", type=Path, nargs="+")
    parser.add_argument("--words", type=int, default=3000, help="to type from each text")
    parser.add_argument("--steps", type=float, nargs="+", default=[1.5, 1.15])
    parser.add_argument("--only", nargs="+", help="the constants to fit; the others are kept")
    options = parser.parse_args()
    pack = Pack(options.code)
    file = pack.folder / "tuning.json"
    stored, current = pack.tuning, asdict(pack.tuned(options.constants))

    def store(values: Values) -> None:
        tuning = stored | {options.constants.__name__: current | values}
        file.write_text(json.dumps(tuning, indent=2) + "\n", "utf-8")

    def measure(path: Path) -> float:
        with TemporaryDirectory() as folder, Engine(Path(folder, "profile")) as engine:
            engine.profile.set_setting("language", options.code)
            if path.suffix == ".jsonl":
                return errors_fixed(engine, path)
            if options.constants is PhraseWeights:
                return phrases_saved(engine, path, options.words)
            return keys_saved(engine, path, options.words)

    def score(values: Values) -> float:
        store(values)  # each engine reads the pack afresh
        return fmean(map(measure, options.texts))

    best = {name: current[name] for name in options.only or current}
    try:
        best = coordinate_search(best, score, options.steps)
    finally:
        store(best)


if __name__ == "__main__":
    main()
