"""The headings that mail programs put over a quoted message, told by shape in any language.

There are three kinds: a banner ("----- Original Message -----"), labelled lines ("From: …"), and
an attribution ("On 3 May 2024 at 10:12, Kim wrote:"). A writer's own lists and sentences look
much the same, but seldom join a sender to a full date and time, as a program does.
"""

import re
from collections.abc import Sequence

_ADDRESS = re.compile(r"[\w.+-]@[\w-]+[.>]\w*")
_NAMED_ADDRESS = re.compile(r"[<\[(]\s?(?:mailto:)?[^\s<>@]{1,64}@[^\s<>@]{1,100}\s?[>\])]")
_TIME = re.compile(r"(?<![\d.:])[012]?\d(?:[:：.h]|[時时시] ?)[0-5]\d(?!\d|\.\d{4})")
# A year, in the Western, Thai or Persian calendar, or three numbers.
_DATE = re.compile(r"(?<!\d)(?:(?:19|20|25|14)\d\d|\d\d?([/.-])\d\d?\1(?:\d\d){1,2})(?!\d)")
_WORD = re.compile(r"[^\W\d_]+")
_OF_THE_CLOCK = re.compile(r"\b(?:[AaPp]\.? ?[Mm]\b\.?|Uhr\b|[A-Z]{1,3}T\b|UTC\b)")
_BANNER = re.compile(r"([-=_*—─]{2,}) ?([^-=_*—─\s].{1,200}?) ?[-=_*—─]{2,}")
_LABELLED = re.compile(r"\*{0,2}([^\W\d_][^\d:：,;!?<>@*\t]{0,24}?)\*{0,2}\s?[:：](?!//)\**\s*(.*)")
_BANNER_IN_A_LINE = re.compile(r"(-----(?<!------)-{0,9} ?[^-\n]{3,40}-{5,14})(?= ?\w{1,20} ?:)")
_TEXT_AFTER_SENDER = re.compile(
    r"(@[\w.-]{3,80}> [^\s\d:]{1,12}(?: [^\s\d:]{1,12})? ?:) ?(?=[^\s>])"
)
_SENTENCE_END = re.compile(r"[a-z]{5}[.!?] [A-Z]")
_LONGEST = 300  # characters in an attribution
_MOST_FIELD_LINES = 40


def set_apart(line: str) -> list[str]:
    """Some phones run a heading into the text around it. This gives it a line of its own."""
    line = _BANNER_IN_A_LINE.sub(r"\n\1\n", line.replace("\u2010", "-"))
    return _TEXT_AFTER_SENDER.sub(r"\1\n", line).split("\n")


def is_banner(line: str, following: str) -> bool:
    banner = _BANNER.fullmatch(line) if len(line) <= _LONGEST else None
    if not banner:
        return False
    rule, title = banner.groups()
    if _ADDRESS.search(title) or _is_stamp(title):
        return True
    # Writers rule off their own titles too, but with other signs or fewer.
    words = len(title.split())
    return (rule.startswith("----") and words > 2) or (
        rule.startswith("-----") and (words > 1 or is_labelled(following))
    )


def is_labelled(line: str) -> bool:
    return _LABELLED.match(line) is not None


def read_fields(lines: Sequence[str], start: int) -> tuple[list[tuple[str, str]], int]:
    """The labels and values from `start` on, and the line after the last label."""
    fields: list[tuple[str, str]] = []
    end, loose = start, list[str]()
    for at in range(start, min(start + _MOST_FIELD_LINES, len(lines))):
        if field := _LABELLED.match(lines[at]):
            if fields:
                fields[-1] = fields[-1][0], " ".join([fields[-1][1], *loose]).strip()
            fields.append((field[1].strip().lower(), field[2]))
            end, loose = at + 1, []
        elif lines[at]:
            # A long value is wrapped, and a table puts each value below its label.
            is_value = lines[at - 1] or not (loose or fields[-1][1])
            if not is_value or (len(loose) >= 2 and not _ADDRESS.search(lines[at])):
                break
            loose.append(lines[at])
    return fields, end


def are_headers(fields: Sequence[tuple[str, str]], subject: str) -> bool:
    """Whether labelled lines are a message's headers, and not an invitation or a contact card."""
    labels = {label for label, _ in fields}
    values = [value for _, value in fields if value]
    if len(labels) < 2 or len(values) < 2:
        return False
    addressed = [bool(_ADDRESS.search(value)) for value in values]
    # Many programs leave the standard's own field names untranslated.
    if "from" in labels and (labels & {"sent", "subject"} or addressed[0]):
        return True
    named = any(map(_NAMED_ADDRESS.search, values))
    from_and_to = addressed[0] and sum(addressed) > 1
    if len(values) > 2 and not all(addressed) and (named or from_and_to):
        return True
    dated = [bool(_DATE.search(value)) for value in values]
    if any(dated) and (named or sum(addressed) > 1 or (addressed[0] and len(values) > 3)):
        return True
    repeats_subject = len(values) > 2 and subject in (_topic(value) for value in values[1:])
    people = sum(map(_is_name, values)) + sum(addressed)  # a sender and a recipient
    if not any(map(_is_stamp, values)):
        in_outlooks_order = len(values) > 3 and dated[1] and people > 2
        return _is_name(values[0]) and (repeats_subject or in_outlooks_order)
    if repeats_subject or addressed[0] or (len(values) > 3 and _is_stamp(values[1])):
        return True
    return people > 1 and len(values) > 2 + dated[0]


def is_sender_line(line: str) -> bool:
    """A name or address with the time and nothing more, which Lotus Notes puts above the labels."""
    return len(line) < _LONGEST and _is_stamp(line) and _small_words(line) <= 1


def is_attribution(line: str) -> bool:
    """Whether it is surely a program's, even though no line below it is marked as quoted."""
    if len(line) > _LONGEST or _holds_a_sentence(line):
        return False
    introduces = line.endswith((":", "：", ">>>"))
    dated = _DATE.search(line) or _TIME.search(line)
    if _NAMED_ADDRESS.search(line):
        if _is_stamp(line):
            return line[-1] not in ".!?"
        if dated and not _small_words(line):
            return True
        return introduces and _small_words(line) <= (7 if dated else 2)
    if not introduces:
        return False
    if _ADDRESS.search(line) and not _is_stamp(line):
        return _small_words(line) <= (2 if dated else 1)
    names_a_day = _DATE.search(line) and len(re.findall(r"\d+", line)) > 1
    return bool(names_a_day or _TIME.search(line)) and _names_a_sender(line)


def _names_a_sender(line: str) -> bool:
    """As "…10:12, Kim wrote:" and "Kim wrote on 3/5/24 10:12:" do, but not "…my doctor wrote:"."""
    head, *_, tail = re.split(r"\d+", _OF_THE_CLOCK.sub("", re.sub(r"\S+@\S+", "Name", line)))
    last_words = _WORD.findall(tail)
    named_last = not all(map(str.islower, last_words))
    set_off = tail.lstrip().startswith(",")
    if not _is_stamp(line):
        return named_last and set_off and _small_words(head + tail) <= 2
    if not last_words:  # so the verb, which is no "for" or "on", comes first
        has_verb = any(word.islower() and len(word) > 3 for word in head.split())
        return has_verb and _small_words(head) <= 2
    most = 3 if named_last else 2 if set_off else 1
    return _small_words(head) <= 2 and _small_words(tail) <= most


def introduces_quote(line: str) -> bool:
    """Whether it is a program's, given that a marked quote follows."""
    if len(line) > _LONGEST or _holds_a_sentence(line):
        return False
    if line.endswith((":", "：")):
        facts = _ADDRESS.search(line) or _DATE.search(line) or _TIME.search(line)
        return bool(facts) or _small_words(line) <= 2
    return bool(_NAMED_ADDRESS.search(line) or _is_stamp(line)) and _small_words(line) <= 3


def has_facts(line: str) -> bool:
    return bool(_DATE.search(line) or _TIME.search(line) or _NAMED_ADDRESS.search(line))


def topic(subject: str) -> str:
    """A subject without its "Re:" or "Fwd:", or something that matches nothing."""
    return _topic(subject) or "\n"


def _topic(subject: str) -> str:
    return re.split("[:：]", subject)[-1].strip().casefold()


def _holds_a_sentence(line: str) -> bool:
    """Whether the writer's own sentence stands in it, and nothing that only a program writes."""
    return bool(_SENTENCE_END.search(line)) and not (
        _NAMED_ADDRESS.search(line) and _is_stamp(line)
    )


def _is_stamp(text: str) -> bool:
    """Whether it holds both a date and a time."""
    return bool(_DATE.search(text) and _TIME.search(_DATE.sub(" ", text)))


def _is_name(value: str) -> bool:
    particles = sum(len(word) > 3 for word in _WORD.findall(value) if word.islower())
    return not value[0].islower() and not particles and not re.search(r"[\d@]", value)


def _small_words(text: str) -> int:
    """How many words are in lower case, leaving out addresses."""
    words = (word for word in re.split(r"[\s,]+", text) if "@" not in word)
    return sum(word.islower() and word[0].isalpha() for word in words)
