"""A simulated typist, who takes the right word for one key as soon as it is among five.

It types through the session, so every key that it counts is one that a person would press.
"""

import re
from collections import Counter
from tempfile import TemporaryDirectory
from time import perf_counter

from keyboard_app import Engine
from keyboard_app.session.field import Traits
from keyboard_app.session.preferences import Preferences
from tests.typist import Typist

# Not our tokenizer, so that a change to it cannot move the measure.
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
SENTENCE_END = re.compile(r"[.!?]+[\"')]*\s+|\n")
SECONDS_A_KEY = 0.5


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


def type_documents(path, words, assist, enter, preferences):
    """`enter` puts one character in, and adds what it costs beyond one key to the tally."""
    tally, history = Counter(), path.with_suffix(".history")
    ends = {document: end for document, _, end in sentences(read(path), words)}
    with TemporaryDirectory() as profile, Engine(profile, assist) as engine:
        if history.exists():
            engine.import_corpus(history)
        typist = Typist(engine)
        typist.session.preferences = preferences
        typist.field.traits = Traits(underlined=False)
        typist.session.agenda.clock = lambda: tally["keys"] * SECONDS_A_KEY
        for document, end in ends.items():
            typist.open("")
            _type_document(typist, document[:end], enter, tally)
    return tally


def type_file(path, words, assist):
    tally = type_documents(
        path, words, assist, lambda typist, key, _: typist.session.type_text(key), Preferences()
    )
    return {
        "words": tally["words"],
        "keys saved %": percent(tally["characters"] - tally["keys"], tally["characters"]),
        "first guess %": percent(tally["first guesses"], tally["words"]),
        "phrases shown": tally["phrases"],
        "right to their end %": percent(tally["right phrases"], tally["phrases"]),
    }


def _type_document(typist, document, enter, tally):
    session, field = typist.session, typist.field
    word_at = {at: word for word in WORD.finditer(document) for at in range(*word.span())}
    tally.update(characters=len(document), words=len(WORD.findall(document)))
    at, phrases = 0, set()
    while at < len(document):
        while session.agenda.wait() == 0:
            session.agenda.run()
        word, phrase = word_at.get(at), session.view.phrase
        if word and at == word.start():
            tally["first guesses"] += [o.lower() for o in typist.offers[:1]] == [word[0].lower()]
        is_right = word and phrase and _goes_on_with(document, word.start(), phrase)
        if word and phrase and (word.start(), phrase) not in phrases:
            phrases.add((word.start(), phrase))
            tally.update({"phrases": 1, "right phrases": bool(is_right)})
        if is_right:
            session.take_phrase()
            at = word.start() + len(phrase)
        elif word and word[0] in typist.offers:
            typist.take(word[0])
            tally["words taken"] += 1
            at = word.end()
        else:
            enter(typist, document[at], tally)
            at += 1
        at += document[at : at + 1] == " " and field.text == document[: at + 1]
        if field.text.removesuffix(" ") != document[:at].removesuffix(" "):
            tally.update(["keys", "Backspace"])  # it would have been needed, for an unwanted space
            session.learner.learn_everything()
            field.load(document[:at])
        session.catch_up()
        tally["keys"] += 1


def _goes_on_with(document, start, phrase):
    return document.startswith(phrase, start) and not document[start + len(phrase) :][:1].isalpha()
