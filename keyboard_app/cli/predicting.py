"""The suggest, score, generate and similar commands."""

from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from keyboard_app.cli.console import open_engine, report
from keyboard_app.errors import KeyboardError

if TYPE_CHECKING:
    from keyboard_app.api.inspect import Explanation, Prediction


def suggest(options: Namespace) -> None:
    with open_engine(options) as engine:
        if not options.explain:
            found = engine.suggest(options.text, options.count, options.after)
            report(options, found, (f"{each.text}\t{each.probability:.4f}" for each in found))
            return
        explained = [
            (each, engine.inspect.explain(each.text, options.text, options.after))
            for each in engine.inspect.predictions(options.text, options.count, options.after)
        ]
        report(
            options,
            [vars(prediction) | vars(explanation) for prediction, explanation in explained],
            (line for pair in explained for line in _explained(*pair)),
        )


def score(options: Namespace) -> None:
    with open_engine(options) as engine:
        result = engine.inspect.score(options.text)
        if not result.words:
            raise KeyboardError("The text has no words to score.")
        lines = [f"{word}\t{probability:.3g}" for word, probability in result.words]
        lines.append(f"log10 probability: {result.log10_probability:.2f}")
        lines.append(f"perplexity: {result.perplexity:.1f}")
        words = [{"text": word, "probability": probability} for word, probability in result.words]
        report(options, vars(result) | {"words": words}, lines)


def generate(options: Namespace) -> None:
    with open_engine(options) as engine:
        rest = engine.inspect.generate(options.text, options.order, options.seed, options.personal)
        report(options, {"text": options.text + rest}, [options.text + rest])


def similar(options: Namespace) -> None:
    with open_engine(options) as engine:
        found = engine.inspect.similar(options.word, options.count)
        if not found:
            raise KeyboardError(f"Too little is known of how “{options.word[:60]}” is used.")
        report(options, found, (f"{each.text}\t{each.similarity:.3f}" for each in found))


def _explained(prediction: "Prediction", explanation: "Explanation") -> Iterator[str]:
    yield f"{prediction.text}\t{prediction.probability:.4f}"
    shares = {source: part / prediction.probability for source, part in prediction.sources.items()}
    yield "  From: " + ", ".join(
        f"{s} {share:.0%}" for s, share in shares.items() if share >= 0.005
    )
    yield from (f"  {each.sentence}" for each in explanation.evidence)
    yield "  By order: " + ", ".join(
        f"{n}-gram {p:.3g}" for n, p in enumerate(explanation.orders, 1)
    )
