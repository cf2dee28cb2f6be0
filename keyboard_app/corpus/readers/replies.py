"""Separating what the sender of a message wrote from what they quoted."""

import re
from collections.abc import Iterator
from itertools import takewhile

from keyboard_app.corpus.readers import headings

_QUOTED = re.compile(r"[>＞]|[A-Z]\w{0,10}>+(?: |$)")  # some programs put initials first
_MAY_BE_HEADING = re.compile(r"[:：@]|^[-=_*—─]{2}")
_DIRECTION_MARKS = re.compile(r"[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
# Left by mail programs: inline pictures, a link's target, rules, and the phone's advertisement.
_INSERTED = re.compile(r"\[(?:cid|image):[^\]\n]{0,200}\]|<(?:mailto|https?):[^<>\s]*>")
_FURNITURE = re.compile(r"(?i)[-_=]{2,}|(?:sent from my|get outlook for) .{0,30}")
_WRAPPED = 55  # characters; a shorter line was ended by its writer
_MOST_HEADERS = 8  # lines
_MOST_LINES = 3  # of an attribution


def own_text(body: str, subject: str = "") -> str:
    """Answers between marked lines are kept. Below any other heading, nothing is."""
    body = _INSERTED.sub("", body if body.isascii() else _DIRECTION_MARKS.sub("", body))
    lines: list[str] = []
    for line in map(str.strip, body.splitlines()):
        is_doubtful = not _QUOTED.match(line) and ("@" in line or "--" in line or "\u2010" in line)
        lines += map(str.strip, headings.set_apart(line)) if is_doubtful else [line]
    del lines[_first_unmarked_quote(lines, headings.topic(subject)) :]
    for at in list(_quoted_lines(lines)):
        lines[at] = ""
    return "\n".join("" if _FURNITURE.fullmatch(line) else line for line in lines)


def _first_unmarked_quote(lines: list[str], subject: str) -> int:
    fields_end = 0
    for at, line in enumerate(lines):
        if not _MAY_BE_HEADING.search(line):
            continue
        if _QUOTED.match(line) and not line.endswith(" >>>"):  # GroupWise's heading
            if not (at and _QUOTED.match(lines[at - 1])) and _marks_only_headers(lines, at):
                return at
            continue
        following = lines[below] if (below := _neighbour(lines, at, 1)) is not None else ""
        if headings.is_banner(line, following):
            return at
        if at >= fields_end and headings.is_labelled(line):
            fields, fields_end = headings.read_fields(lines, at)
            sender = _sender_above(lines, at) if len(fields) > 1 else None
            if sender is not None:
                return sender
            if headings.are_headers(fields, subject):
                return _lead_in(lines, at)
        if not _QUOTED.match(following):
            for start in _starts(lines, at):
                if headings.is_attribution(" ".join(lines[start : at + 1])):
                    # What is left of a wrapped one stands between it and its marked quote.
                    after = _neighbour(lines, at + 1, 1) if below == at + 1 else None
                    if after is None or line[-1] in ":：" or not _QUOTED.match(lines[after]):
                        return start
    return len(lines)


def _marks_only_headers(lines: list[str], start: int) -> bool:
    """Some webmail marks the headers, and leaves the message below them unmarked."""
    marked = takewhile(_QUOTED.match, lines[start : start + _MOST_HEADERS + 1])
    inside = [line.lstrip("> ") for line in marked]
    if not 2 < len(inside) <= _MOST_HEADERS or not headings.is_labelled(inside[1]):
        return False
    fields, end = headings.read_fields(inside, 1)
    return not any(inside[end:]) and headings.are_headers(fields, headings.topic(""))


def _quoted_lines(lines: list[str]) -> Iterator[int]:
    """The marked lines, their attributions, and the ends that wrapping left without a mark."""
    marked = [bool(_QUOTED.match(line)) for line in lines] + [False]
    for at, line in enumerate(lines):
        if marked[at]:
            yield at
        elif not line:
            continue
        elif marked[at - 1] and marked[at + 1] and _runs_on(lines[at - 1]):
            yield at
        elif (below := _neighbour(lines, at, 1)) is not None and marked[below]:
            forwards = line[-1] in ":：" and headings.is_labelled(lines[below].lstrip("> "))
            for start in _starts(lines, at):
                if forwards or headings.introduces_quote(" ".join(lines[start : at + 1])):
                    yield from range(start, at + 1)
                    break


def _starts(lines: list[str], end: int) -> range:
    """Where an attribution that ends on this line may start, the earliest first."""
    start = end
    while end - start + 1 < _MOST_LINES and start and lines[start - 1]:
        above = lines[start - 1]
        is_part = headings.has_facts(above) or above[-1] == "<" or lines[start][0] == "<"
        if not is_part or _QUOTED.match(above) or (above[-1] in ".!?" and "@" not in lines[start]):
            break
        start -= 1
    return range(start, end + 1)


def _sender_above(lines: list[str], at: int) -> int | None:
    above = _neighbour(lines, at, -1)
    if above is None or not headings.is_sender_line(lines[above]):
        return None
    has_name_above = above and lines[above - 1] and lines[above][0].isdigit()
    return above - 1 if has_name_above else above


def _lead_in(lines: list[str], at: int) -> int:
    """Takes in a line such as "Begin forwarded message:"."""
    above = _neighbour(lines, at, -1)
    if above is None:
        return at
    line = lines[above]
    is_lead_in = line[-1] in ":：" and len(line.split()) <= 5
    return above if is_lead_in or (line[0] == line[-1] and line[0] in "-=_*—─") else at


def _neighbour(lines: list[str], at: int, step: int) -> int | None:
    """The nearest line with text, above or below."""
    places = range(at + step, len(lines) if step > 0 else -1, step)
    return next((place for place in places if lines[place]), None)


def _runs_on(line: str) -> bool:
    return len(line) >= _WRAPPED and line[-1] not in ".!?:"
