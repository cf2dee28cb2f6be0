"""Changes the typed counts in the profile. Every function here runs inside a transaction."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

import numpy as np

from keyboard_app.models import history
from keyboard_app.models.followers import Context, endings
from keyboard_app.models.recency import ENTRY, add_uses, remove_uses
from keyboard_app.storage import soundness
from keyboard_app.storage.database import Database
from keyboard_app.text.caret import tail
from keyboard_app.text.chunks import ENDERS
from keyboard_app.text.details import NEW_LINE, DetailedEncoder, plain_numbers, without_number_runs
from keyboard_app.text.secrets import hide_secrets, secret_spans
from keyboard_app.text.symbols import FIRST_WORD, GAP, ORDER, Forms, inside_sentence
from keyboard_app.text.tokens import Kind, fold, normalise, scan

UNIGRAMS = b""
CAPITALS = b"^"  # not a context: the words written with a capital inside a sentence
_LEAD = 1000  # characters, enough for the symbols of any context


def context_key(context: Context) -> bytes:
    return struct.pack(f"<{len(context)}I", *context)


@dataclass(frozen=True)
class Passage:
    """Text to count, with the few symbols that come before it."""

    forms: list[str]  # by symbol
    symbols: list[int]
    inside: list[bool]
    first: int  # counting starts here
    detailed: list[str]  # the symbols' forms, for the history

    @classmethod
    def of(cls, text: str, before: str) -> "Passage":
        forms, lead = Forms(), tail(before, _LEAD)
        encoder = DetailedEncoder(forms)
        # The text may show that a word before it is a secret. That is no change to count.
        hidden_lead = hide_secrets(lead + text)[: len(lead)]
        old, detailed = encoder.encode(hidden_lead), encoder.encode(lead + text)
        written = [normalise(form) for form in forms]
        old, symbols = map(plain_numbers(written).take, (old, detailed))
        shared = min(len(old), len(symbols))
        changed = np.flatnonzero(old[:shared] != symbols[:shared])
        first = int(changed[0]) if len(changed) else shared
        start = max(first - (ORDER - 1), 0)
        detailed = without_number_runs(detailed, symbols)[start:]
        # A line that is given alone, and is no sentence, may be one of several: "Best wishes,".
        is_open = not before and text.partition("\n")[1:] == ("\n", "")
        is_open = is_open and not text.rstrip().endswith(tuple(ENDERS))
        return cls(
            written,
            symbols[start:].tolist(),
            inside_sentence(symbols)[start:].tolist(),
            first - start,
            [written[symbol] for symbol in detailed.tolist()] + [NEW_LINE] * is_open,
        )

    def halves(self) -> tuple[list[str], list[str]]:
        """The detailed forms that come before it, and its own."""
        return self.detailed[: self.first], self.detailed[self.first :]

    def written(self) -> Counter[tuple[str, bool]]:
        """How often each form is counted, inside a sentence or at its start."""
        pairs = zip(self.symbols[self.first :], self.inside[self.first :], strict=True)
        return Counter((self.forms[s], inside) for s, inside in pairs if s >= FIRST_WORD)


def exposed_by(text: str, before: str) -> set[str]:
    """The words of `before` that only `text` shows to be secrets: "tulip" + " is my password"."""
    lead = tail(before, _LEAD)
    spans = [span for span in secret_spans(lead + text) if span[0] < len(lead)]
    return {
        fold(token.text)
        for token in (scan(lead) if spans else ())
        if token.kind is Kind.WORD and any(start <= token.start < end for start, end in spans)
    }


def count(database: Database, passage: Passage, is_listed: Callable[[str], bool]) -> None:
    # An unusual word that only stands before the text may have been pasted, or forgotten. It
    # gets no number, and so breaks the context as a secret does.
    leading = {fold(passage.forms[s]) for s in passage.symbols[: passage.first] if s >= FIRST_WORD}
    words = {(word,) for word in leading if is_listed(word)}
    words |= {(fold(form),) for form, _ in passage.written()}
    database.query_many(
        "INSERT INTO words (word) SELECT ?1 WHERE ?1 NOT IN (SELECT word FROM words)", sorted(words)
    )
    for key, uses in _uses(database, passage).items():
        _store(database, key, add_uses(read_entries(database, key), uses))
    _count_forms(database, passage, +1)
    if passage.symbols[passage.first :]:
        history.record(database, *passage.halves())


def uncount(database: Database, passage: Passage) -> list[str]:
    """Returns the words that have no uses left."""
    for key, uses in _uses(database, passage).items():
        _store(database, key, remove_uses(read_entries(database, key), uses))
    _count_forms(database, passage, -1)
    history.retract(database, *passage.halves())
    words = {fold(form) for form, _ in passage.written()}
    numbers = _numbers(database, words)
    still_used = set(np.frombuffer(read_entries(database, UNIGRAMS), ENTRY)["symbol"].tolist())
    unused = [word for word, number in numbers.items() if number not in still_used]
    _delete_words(database, unused)
    history.forget(database, unused)
    database.query_many(
        "DELETE FROM forms WHERE word = ? AND inside + first = 0", ((word,) for word in words)
    )
    return unused


def forget(database: Database, words: Collection[str]) -> bool:
    """Remove the words, and every n-gram that holds one. False if none had been typed."""
    numbers = _numbers(database, words)
    for number in numbers.values():
        holding = (
            "SELECT context, entries FROM followers WHERE instr(context, ?1) OR instr(entries, ?1)"
        )
        for key, packed in database.query(holding, context_key((number,))):
            entries = np.frombuffer(packed, ENTRY)
            in_context = key != CAPITALS and number in np.frombuffer(key, "<u4")
            _store(
                database, key, b"" if in_context else entries[entries["symbol"] != number].tobytes()
            )
    _delete_words(database, words)
    return history.forget(database, words) or bool(numbers)


def read_entries(database: Database, key: bytes) -> bytes:
    rows = database.query(
        "SELECT entries FROM followers WHERE context = ?", key, check=soundness.entries
    )
    return rows[0][0] if rows else b""


def _uses(database: Database, passage: Passage) -> dict[bytes, list[int]]:
    """For each context, what follows it in the passage, in the profile's numbers."""
    words = {s: fold(passage.forms[s]) for s in set(passage.symbols) if s >= FIRST_WORD}
    numbers = _numbers(database, set(words.values()))
    symbols = tuple(numbers.get(words[s], GAP) if s in words else s for s in passage.symbols)
    uses = defaultdict(list)
    for at in range(passage.first, len(symbols)):
        symbol = symbols[at]
        for context in endings(symbols[max(at - ORDER, 0) : at]):
            uses[context_key(context)].append(symbol)
        if symbol >= FIRST_WORD:
            uses[UNIGRAMS].append(symbol)
            written = passage.symbols[at]
            if passage.inside[at] and passage.forms[written] != words[written]:
                uses[CAPITALS].append(symbol)
    return uses


def _numbers(database: Database, words: Iterable[str]) -> dict[str, int]:
    return {
        word: FIRST_WORD + row
        for word in words
        for (row,) in database.query("SELECT id FROM words WHERE word = ?", word)
    }


def _store(database: Database, key: bytes, entries: bytes) -> None:
    if entries:
        database.query(
            "INSERT INTO followers VALUES (?1, ?2) ON CONFLICT DO UPDATE SET entries = ?2",
            key,
            entries,
        )
    else:
        database.query("DELETE FROM followers WHERE context = ?", key)


def _count_forms(database: Database, passage: Passage, sign: int) -> None:
    database.query_many(
        """INSERT INTO forms VALUES (?1, ?2, max(?3, 0), max(?4, 0)) ON CONFLICT
           DO UPDATE SET inside = max(inside + ?3, 0), first = max(first + ?4, 0)""",
        (
            (fold(form), form, sign * times * inside, sign * times * (not inside))
            for (form, inside), times in passage.written().items()
        ),
    )


def _delete_words(database: Database, words: Iterable[str]) -> None:
    for word in words:
        database.query("DELETE FROM words WHERE word = ?", word)
        database.query("DELETE FROM forms WHERE word = ?", word)
        database.query("DELETE FROM lists WHERE list = 'review' AND word = ?", word)
