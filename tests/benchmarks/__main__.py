"""Times every feature beside a baseline, and measures prediction and spelling on given texts.

python -m tests.benchmarks speed PROSE CORPUS [--only GROUP...]
python -m tests.benchmarks typing FILE...
python -m tests.benchmarks spelling FILE...
"""

import argparse
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import keyboard_app

GROUPS = ("engine", "calls", "scale", "commands", "window", "large", "memory", "floating", "speech")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    tasks = parser.add_subparsers(required=True)
    speed = tasks.add_parser("speed", help="ratios to baselines, through each interface")
    speed.add_argument("prose", type=Path, help="UTF-8 English prose, a million words or more")
    speed.add_argument("corpus", type=Path, help="a UTF-8 text of five million words")
    speed.add_argument("--only", nargs="+", choices=GROUPS, default=GROUPS)
    speed.add_argument("--languages", nargs="+", type=Path, default=[], help="texts such as fr.txt")
    speed.set_defaults(run=time_groups)
    typing = tasks.add_parser("typing", help="keys saved; NAME.history is imported first")
    typing.add_argument("files", type=Path, nargs="+")
    typing.add_argument("--words", type=int, default=5000, help="words to type from each file")
    typing.add_argument("--assist", action="store_true")
    typing.add_argument("--pointer", action="store_true", help="on the on-screen keyboard")
    typing.set_defaults(run=measure_typing)
    spelling = tasks.add_parser("spelling", help="plain text, or errors marked in .tsv or .jsonl")
    spelling.add_argument("files", type=Path, nargs="+")
    spelling.add_argument("--hunspell", metavar="DICTIONARY", help="measure it instead: fr_FR")
    spelling.set_defaults(run=measure_spelling)
    options = parser.parse_args()
    options.run(options)


def time_groups(options):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program has its bytecode
    prose = options.prose.read_text(encoding="utf-8")
    print(f"{'':<58}{'ours':>10}{'baseline':>10}{'ratio':>8}")
    with TemporaryDirectory() as scratch:
        for group in options.only:
            for name, ours, baseline in rows(group, prose, options, Path(scratch) / group):
                against = f"{baseline:>10.4g}{ours / baseline:>8.2f}" if baseline else ""
                print(f"{name:<58}{ours:>10.4g}{against}", flush=True)
            shutil.rmtree(Path(scratch) / group, ignore_errors=True)


def rows(group, prose, options, scratch):
    from tests.benchmarks import commands, engine

    scratch.mkdir()
    if group == "engine":
        yield from engine.suggesting(prose)
        for path in options.languages:
            yield from engine.suggesting(path.read_text(encoding="utf-8"), path.stem)
        yield from engine.correcting(prose)
        yield from engine.importing(options.prose, options.corpus, scratch)
    elif group == "calls":
        yield from engine.other_calls(prose)
        yield from engine.phrases(prose, scratch)
    elif group == "scale":
        yield from engine.large_profiles(prose, options.corpus, scratch)
    elif group == "commands":
        yield from commands.whole_processes(prose, scratch)
        yield from commands.large_import(options.corpus, scratch)
    elif group == "speech":
        from tests.benchmarks import speech

        yield from speech.hearing(scratch / "fresh", prose)
    elif group == "floating":
        from tests.benchmarks import floating

        yield from floating.clicks(scratch, prose)
    elif group == "memory":
        from tests.benchmarks import window

        yield from window.memory(prose)
    else:
        from tests.benchmarks import window

        with keyboard_app.Engine(scratch / "large") as large:
            large.import_corpus(options.corpus)
        if group == "window":
            yield from window.key_to_paint(scratch / "large", prose)
            yield from window.launch(scratch / "large")
        else:
            yield from window.under_strain(scratch / "large", prose, options.prose)
            yield from window.awkward_text(scratch / "fresh")
            yield from window.opening(scratch / "fresh", prose)


def measure_typing(options):
    from tests.benchmarks.pointer import click_file
    from tests.benchmarks.typist import type_file

    for path in options.files:
        if options.pointer:
            show(path, click_file(path, options.words))
        else:
            show(path, type_file(path, options.words, options.assist))


def measure_spelling(options):
    from tests.benchmarks.proofreading import proofread_file

    for path in options.files:
        show(path, proofread_file(path, options.hunspell))


def show(path, figures):
    print(f"{path.name}: " + ", ".join(f"{name} {value:g}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
