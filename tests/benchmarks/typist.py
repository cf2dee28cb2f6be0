"""A simulated typist, who takes the right word for one key as soon as it is among five."""

import re
from collections import Counter
from tempfile import TemporaryDirectory
from time import perf_counter

from keyboard_app import Engine

# Not our tokenizer, so that a change to it cannot move the measure.
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
SENTENCE_END = re.compile(r"[.!?]+[\"')]*\s+|\n")


def read(path):
    return path.read_text(encoding="utf-8").replace("’", "'")


def percent(part, whole):
    return round(100 * part / whole, 1) if whole else 0


def sentences(text, words):
    """Each sentence's document, start and end. A blank line starts a new document."""
    for document in (part + "\n" for part in text.split("\n\n") if part.strip()):
        start = 0
        for ending in SENTENCE_END.finditer(document):
            if words <= 0:
                return
            yield document, start, ending.end()
            words -= len(WORD.findall(document, start, ending.end()))
            start = ending.end()


def type_word(suggest, document, word, seconds):
    """The letters typed until it was on offer, and that list; or None. Notes each call's time."""
    for letters in range(len(word[0])):
        before = document[: word.start() + letters]
        start = perf_counter()
        offered = suggest(before)
        seconds.append(perf_counter() - start)
        if word[0].lower() in map(str.lower, offered):
            return letters, offered
    return None


def suggester(engine):
    return lambda before: [each.text for each in engine.suggest(before)]


def type_file(path, words, assist):
    tally, history = Counter(), path.with_suffix(".history")
    with TemporaryDirectory() as profile, Engine(profile, assist) as engine:
        if history.exists():
            engine.import_corpus(history)
        for document, start, end in sentences(read(path), words):
            tally["keys"] += end - start
            in_phrase_until = 0
            for word in WORD.finditer(document, start, end):
                letters = _count_word(engine, document, word, tally)
                if word.start() < in_phrase_until:
                    tally["saved by phrases"] += min(letters + 1, len(word[0]))
                else:
                    in_phrase_until = _count_phrases(engine, document, word, letters, tally)
            engine.learn(document[start:end])
    return {
        "words": tally["words"],
        "keys saved %": percent(tally["saved"], tally["keys"]),
        "first guess %": percent(tally["first guesses"], tally["words"]),
        "right case %": percent(tally["right case"], tally["taken"]),
        "phrases shown": tally["phrases"],
        "right to their end %": percent(tally["right phrases"], tally["phrases"]),
        "more keys saved by them": tally["saved by phrases"],
    }


def _count_word(engine, document, word, tally):
    """Returns how many of its letters were typed."""
    tally["words"] += 1
    taken = type_word(suggester(engine), document, word, [])
    if taken is None:
        return len(word[0])
    letters, offered = taken
    free_space = document[word.end()] == " "
    tally["saved"] += len(word[0]) + free_space - letters - 1
    tally["taken"] += 1
    tally["right case"] += word[0] in offered
    tally["first guesses"] += letters == 0 and offered[0].lower() == word[0].lower()
    return letters


def _count_phrases(engine, document, word, letters, tally):
    """Counts each different phrase shown while the word was typed. Returns a right one's end."""
    carets = range(word.start(), min(word.start() + letters + 1, word.end()))
    for phrase in filter(None, dict.fromkeys(engine.phrase(document[:at]) for at in carets)):
        tally["phrases"] += 1
        end = word.start() + len(phrase)
        if document[word.start() : end].lower() == phrase.lower() and not document[end].isalpha():
            tally["right phrases"] += 1
            return end
    return 0
