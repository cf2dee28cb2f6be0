"""The Engine's times. Each public function yields rows of name, ours, baseline (or None)."""

import subprocess
import sys
from itertools import islice
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np

from keyboard_app import Engine
from tests.benchmarks.peers import HUNSPELL, Onboard
from tests.benchmarks.proofreading import with_slips
from tests.benchmarks.typist import WORD, sentences, suggester, type_word

_START_UP = """
import sys, time
start = time.perf_counter()
from keyboard_app import Engine
Engine(sys.argv[1]).suggest("How are ")
print(time.perf_counter() - start)
"""


def seconds(action, *arguments):
    start = perf_counter()
    action(*arguments)
    return perf_counter() - start


def first_words(text, count):
    return text[: next(islice(WORD.finditer(text), count, None)).start()]


def suggesting(prose, language="en"):
    onboard = Onboard.if_installed(language)
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        ours = _suggestion_times(suggester(engine), engine.learn, prose)
    theirs = _suggestion_times(onboard.suggest, onboard.learn, prose) if onboard else [None] * 2
    yield f"a suggestion in {language}, p50, beside Onboard (ms)", ours[0], theirs[0]
    yield f"a suggestion in {language}, p99, beside Onboard (ms)", ours[1], theirs[1]


def correcting(prose):
    cases = islice(with_slips(prose[-200_000:].split("\n")), 200)
    words = [text[start:end] for text, errors in cases for start, end in errors]
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        ours = median(seconds(lambda w=w: [m.corrections for m in engine.check(w)]) for w in words)
    theirs = 1000 * median(_hunspell_times(words)) if HUNSPELL else None
    yield "a word's corrections, p50, beside Hunspell (ms)", 1000 * ours, theirs


def importing(prose_path, corpus_path, scratch):
    for path in (prose_path, corpus_path):
        text = first_words(path.read_text(encoding="utf-8"), 1_000_000)
        (scratch / "million.txt").write_text(text, encoding="utf-8")
        with TemporaryDirectory() as profile, Engine(profile) as engine:
            ours = seconds(engine.import_corpus, scratch / "million.txt")
        onboard = Onboard.if_installed()
        theirs = onboard and seconds(onboard.learn, text)
        yield f"a million words of {path.name}, beside Onboard (s)", ours, theirs


def other_calls(prose):
    page, book = first_words(prose, 500), first_words(prose, 100_000)
    sentence = "We will meet again at the end of the week. "
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        engine.learn(book)
        inspect = engine.inspect
        for name, action in {
            "learn a sentence": lambda _: engine.learn(sentence),
            "fill a gap": lambda n: engine.suggest(page + sentence[:n] + " ", after=" of it"),
            "a phrase": lambda n: engine.phrase(page + sentence[:n]),
            "similar words": lambda n: inspect.similar(WORD.findall(page)[n]),
            "recurring blocks": lambda _: inspect.blocks(),
            "check a page": lambda n: engine.check(book[3000 * n : 3000 * (n + 1)]),
            "explain a word": lambda n: inspect.explain("the", page + sentence[:n]),
            "score a sentence": lambda _: inspect.score(sentence),
            "generate a sentence": lambda n: inspect.generate(seed=n),
            "trigrams of 100,000 words": lambda _: inspect.ngrams(book, 3).rows(limit=100),
            "search learned words": lambda _: engine.words.learned("ing"),
            "forget a word": lambda n: engine.words.forget(WORD.findall(page)[n]),
        }.items():
            yield f"{name} (ms)", 1000 * median(seconds(action, n) for n in range(11)), None


def phrases(prose, scratch):
    """Beside a suggestion at the same places, with little and much imported."""
    page = first_words(prose, 600)
    places = [word.start() + 1 for word in WORD.finditer(page)]
    for words in (10_000, 1_000_000):
        (scratch / "sent.txt").write_text(first_words(prose, words), encoding="utf-8")
        with TemporaryDirectory() as profile, Engine(profile) as engine:
            engine.import_corpus(scratch / "sent.txt")
            times = [
                [seconds(call, page[:at]) for call in (engine.suggest, engine.phrase)]
                for at in places
            ]
        suggestion, phrase = 1000 * np.percentile(times, 99, axis=0)
        yield f"a phrase after {words:,} imported words, p99 (ms)", phrase, suggestion


def large_profiles(prose, corpus_path, scratch):
    """Each beside a fresh profile."""
    with Engine(scratch / "five million words imported") as engine:
        engine.import_corpus(corpus_path)
    with Engine(scratch / "20 corpora") as engine:
        for number in range(20):
            path = scratch / f"part {number}.txt"
            path.write_text(prose[number * 150_000 :][:150_000], encoding="utf-8")
            engine.import_corpus(path)
    with Engine(scratch / "a million words typed") as engine:
        typed = first_words(prose, 1_000_000)
        for start in range(0, len(typed), 500_000):
            engine.learn(typed[start : start + 500_000])
    for profile in [path for path in sorted(scratch.iterdir()) if path.is_dir()]:
        with TemporaryDirectory() as fresh:
            rows = zip(
                _start_and_suggest(profile, prose), _start_and_suggest(fresh, prose), strict=True
            )
        for name, pair in zip(("start-up", "p50", "p99"), rows, strict=True):
            yield f"{profile.name}: {name} (ms)", *pair


def _start_and_suggest(profile, prose):
    command = [sys.executable, "-c", _START_UP, profile]
    start_up = median(float(subprocess.check_output(command)) for _ in range(7))
    with Engine(profile) as engine:
        return 1000 * start_up, *_suggestion_times(suggester(engine), engine.learn, prose)


def _suggestion_times(suggest, learn, prose):
    times = []
    for document, start, end in sentences(prose[-100_000:], 3000):
        for word in WORD.finditer(document, start, end):
            type_word(suggest, document, word, times)
        learn(document[start:end])
    return 1000 * np.percentile(times, [50, 99])


def _hunspell_times(words):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(HUNSPELL, **pipes) as hunspell:

        def ask(word):
            print(f"^{word}", file=hunspell.stdin, flush=True)
            while hunspell.stdout.readline().strip():
                pass

        hunspell.stdout.readline()  # its version
        return [seconds(ask, word) for word in words]
