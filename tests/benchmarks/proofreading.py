"""How many errors are underlined and put right, and how many right words are underlined."""

import json
import random
from collections import Counter
from functools import partial
from string import ascii_lowercase
from tempfile import TemporaryDirectory

from keyboard_app import Engine
from keyboard_app.text.tokens import unaccented
from tests.benchmarks.peers import hunspell_findings
from tests.benchmarks.typist import WORD, percent, read


def proofread_file(path, dictionary=None):
    """A .tsv has a misspelling and its word on each line; a .jsonl has `text` and `errors`, each
    with `start`, `end` and `right`. Any other text is taken as correct, then given random slips.

    With the name of a Hunspell `dictionary`, it measures Hunspell.
    """
    lines = [line for line in read(path).split("\n") if line.strip()]
    with TemporaryDirectory() as profile, Engine(profile) as engine:
        check = partial(hunspell_findings, dictionary) if dictionary else partial(_findings, engine)
        if path.suffix == ".jsonl":
            return _figures(check, map(_from_json, lines))
        if path.suffix == ".tsv":
            pairs = (line.split("\t") for line in lines)
            return _figures(check, ((wrong, {(0, len(wrong)): right}) for wrong, right in pairs))
        clean = _figures(check, ((line, {}) for line in lines))
        figures = _figures(check, with_slips(lines)) | {"false per 1,000": clean["false per 1,000"]}
        if bare := list(without_accents(lines)):
            figures["dropped accents fixed first %"] = _figures(check, bare)["fixed first %"]
        return figures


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


def without_accents(lines):
    """Each line with the accents of one word left out."""
    chance = random.Random(0)
    for line in lines:
        if words := [word for word in WORD.finditer(line) if unaccented(word[0]) != word[0]]:
            word = chance.choice(words)
            wrong = unaccented(word[0])
            text = line[: word.start()] + wrong + line[word.end() :]
            yield text, {(word.start(), word.start() + len(wrong)): word[0]}


def _findings(engine, texts):
    return ([(m.start, m.end, m.corrections) for m in engine.check(text)] for text in texts)


def _from_json(line):
    case = json.loads(line)
    return case["text"], {(each["start"], each["end"]): each["right"] for each in case["errors"]}


def _figures(check, cases):
    tally = Counter()
    cases = list(cases)
    for (text, errors), findings in zip(cases, check([text for text, _ in cases]), strict=True):
        tally["errors"] += len(errors)
        tally["right words"] += len(WORD.findall(text)) - len(errors)
        for start, end, corrections in findings:
            right = errors.get((start, end))
            tally["false" if right is None else "found"] += 1
            if right and corrections:
                tally["fixed"] += corrections[0].lower() == right.lower()
    return {
        "errors": tally["errors"],
        "underlined %": percent(tally["found"], tally["errors"]),
        "fixed first %": percent(tally["fixed"], tally["errors"]),
        "false per 1,000": percent(10 * tally["false"], tally["right words"]),
    }
