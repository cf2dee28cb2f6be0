"""The profile command's actions."""

import sys
from argparse import Namespace
from functools import partial

from keyboard_app.cli.console import open_engine, report
from keyboard_app.cli.importing import run_import
from keyboard_app.errors import KeyboardError
from keyboard_app.text.tokens import fold


def show(options: Namespace) -> None:
    with open_engine(options) as engine:
        words = engine.words
        facts = {
            "folder": engine.profile.folder,
            "learning": "paused" if engine.profile.paused else "on",
            "words_typed": words.typed_total(),
            "words_imported": sum(corpus.words for corpus in engine.corpora.list()),
            "corpora": len(engine.corpora.list()),
            "dictionary": len(words.dictionary()),
            "blocked": len(words.blocked()),
            "review": len(words.review()),
            "keystrokes_saved": engine.profile.keys_saved()[1],
        }
    report(options, facts, (f"{name.replace('_', ' ')}: {value}" for name, value in facts.items()))


def words(options: Namespace) -> None:
    with open_engine(options) as engine:
        if options.list == "learned":
            learned = engine.words.learned(options.search, limit=sys.maxsize)
            report(options, learned, (f"{w.typed + w.imported}\t{w.text}" for w in learned))
        else:
            listed = getattr(engine.words, options.list)()
            found = [word for word in listed if options.search.lower() in word.lower()]
            report(options, found, found)


def edit_words(options: Namespace) -> None:
    with open_engine(options) as engine:
        words = engine.words
        if listed := {"remove": words.dictionary, "unblock": words.blocked}.get(options.action):
            for absent in set(map(fold, options.words)) - set(map(fold, listed())):
                raise KeyboardError(f"“{absent}” is not on that list, so nothing was changed.")
        for word in options.words:
            getattr(words, options.action)(word)


def forget(options: Namespace) -> None:
    with open_engine(options) as engine:
        held = engine.words.forget(*options.words)
    line = "Forgotten." if held else "That had not been learned, so there was nothing to forget."
    report(options, {"forgotten": held}, [line])


def corpus(options: Namespace) -> int:
    if options.name is None and options.change != "list":
        raise KeyboardError(f"Name the corpus: profile corpus {options.change} NAME.")
    with open_engine(options) as engine:
        if options.change == "refresh":
            return run_import(options, partial(engine.corpora.refresh, options.name))
        if options.change == "remove":
            engine.corpora.remove(options.name)
        elif options.change != "list":
            engine.corpora.switch(options.name, options.change == "on")
        else:
            corpora = engine.corpora.list()
            lines = (
                f"{c.name}\t{'on' if c.enabled else 'off'}\t{c.words:,} words\t{c.imported}"
                for c in corpora
            )
            report(options, corpora, lines)
    return 0


def pause(options: Namespace) -> None:
    with open_engine(options) as engine:
        engine.profile.paused = options.action == "pause"


def export(options: Namespace) -> None:
    with open_engine(options) as engine:
        engine.profile.export(options.file)


def restore(options: Namespace) -> None:
    with open_engine(options) as engine:
        words = engine.words
        held = words.dictionary() or words.blocked() or words.abbreviations()
        if held or words.typed_total() or engine.corpora.list():
            _confirm(options, f"This replaces everything in {engine.profile.folder}.")
        engine.profile.restore(options.file)


def erase(options: Namespace) -> None:
    with open_engine(options) as engine:
        _confirm(options, f"This erases everything learned in {engine.profile.folder}.")
        engine.profile.erase()


def _confirm(options: Namespace, warning: str) -> None:
    if options.yes:
        return
    answer = ""
    if sys.stdin and sys.stdin.isatty():  # on Windows, NUL passes for a terminal
        print(f"{warning} Go ahead? [y/N] ", end="", flush=True)
        answer = sys.stdin.readline()
    if not answer:
        raise KeyboardError(f"{warning} Add --yes to go ahead.")
    if answer.strip().lower() not in ("y", "yes"):
        raise KeyboardError("Nothing was changed.")
