"""How many errors are underlined and put right, and how many right words are underlined."""

import json
import random
from collections import Counter
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from keyboard_app import Engine
from tests.benchmarks.typist import WORD, percent, read


def proofread_file(path):
    """A .tsv has a misspelling and its word on each line; a .jsonl has `text` and `errors`, each
    with `start`, `end` and `right`. Any other text is taken as correct, then given random slips.
    """
    lines = [line for line in read(path).split("\n") if line.strip()]
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        if path.suffix == ".jsonl":
            return _figures(engine, map(_from_json, lines))
        if path.suffix == ".tsv":
            pairs = (line.split("\t") for line in lines)
            return _figures(engine, ((wrong, {(0, len(wrong)): right}) for wrong, right in pairs))
        clean = _figures(engine, ((line, {}) for line in lines))
        return _figures(engine, with_slips(lines)) | {"false per 1,000": clean["false per 1,000"]}


def with_slips(lines):
    """Each line with one letter of one word dropped, added, changed or swapped."""
    chance = random.Random(0)
    for line in lines:
        if words := [word for word in WORD.finditer(line) if len(word[0]) > 3]:
            word = chance.choice(words)
            at, letter = chance.randrange(1, len(word[0]) - 1), chance.choice(ascii_lowercase)
            a, b = word[0][at : at + 2]
            wrong = word[0][:at] + chance.choice([b, letter + a + b, letter + b, b + a])
            wrong += word[0][at + 2 :]
            if wrong != word[0]:
                text = line[: word.start()] + wrong + line[word.end() :]
                yield text, {(word.start(), word.start() + len(wrong)): word[0]}


def _from_json(line):
    case = json.loads(line)
    return case["text"], {(each["start"], each["end"]): each["right"] for each in case["errors"]}


def _figures(engine, cases):
    tally = Counter()
    for text, errors in cases:
        tally["errors"] += len(errors)
        tally["right words"] += len(WORD.findall(text)) - len(errors)
        for found in engine.check(text):
            right = errors.get((found.start, found.end))
            tally["false" if right is None else "found"] += 1
            if right and found.corrections:
                tally["fixed"] += found.corrections[0].lower() == right.lower()
    return {
        "errors": tally["errors"],
        "underlined %": percent(tally["found"], tally["errors"]),
        "fixed first %": percent(tally["fixed"], tally["errors"]),
        "false per 1,000": percent(10 * tally["false"], tally["right words"]),
    }
