"""Separating what the sender of a message wrote from what they quoted."""

import re

_LINES = re.MULTILINE | re.IGNORECASE
_FIELD = r"^[ \t*]{0,20}(?:%s) ?:"
_FROM = _FIELD % "from|von|de|van|da"
_SENT = _FIELD % "sent|date|gesendet|datum|envoyé|enviado(?: el)?|fecha|verzonden|inviato"
_SUBJECT = _FIELD % "subject|betreff|objet|asunto|onderwerp|oggetto"
_SOME_LINES = r".*\n(?:.*\n){0,8}?"

# Outlook marks no quoted lines: everything below one of these is someone else's.
_EARLIER_MESSAGE = re.compile(
    r"^[ \t]{0,20}-{2,40} ?(?:original message|forwarded (?:message|by)|ursprüngliche nachricht)"
    r"|^begin forwarded message:"
    rf"|{_FROM}(?:.*\n\s*?(?:{_SENT})|{_SOME_LINES}{_SUBJECT})",
    _LINES,
)
# "On Monday, Sam wrote:", perhaps wrapped.
_ATTRIBUTION = re.compile(
    r"^(?:(?:on|le|el|op|il) (?=.{0,200}[\d@])(?:.{0,200}(?<![.!?])\n)?.{0,200}"
    r"(?:wrote|a écrit|escribió|ha scritto|schreef.{0,200})"
    r"|am (?=.{0,200}\d).{0,200} schrieb.{0,200}"
    r"|(?=.{0,200}@).{0,200} (?:wrote|writes)"
    r"|.{1,60} (?:wrote|writes)(?=:\s*>))"
    r"\s?:[ \t]*$",
    _LINES,
)
_TIME_OR_ADDRESS = re.compile(r"\d:\d\d|@")
_QUOTED_LINE = re.compile(r"^[ \t]*>.*", _LINES)
_QUOTE_FOLLOWS = re.compile(r"\s*>")
# Left by mail programs: inline pictures, a link's target, rules, and the phone's advertisement.
_NOT_WRITTEN = re.compile(
    r"\[(?:cid|image):[^\]\n]{0,200}\]|<(?:mailto|https?):[^<>\s]*>"
    r"|^[-_=]{2,}[ \t]*$|^(?:sent from my|get outlook for) .{0,30}$",
    _LINES,
)


def own_text(body: str) -> str:
    """Answers between quoted lines are kept."""
    if earlier := _EARLIER_MESSAGE.search(body):
        body = body[: earlier.start()]
    kept, start = [], 0
    for attribution in _ATTRIBUTION.finditer(body):
        if _QUOTE_FOLLOWS.match(body, attribution.end()):
            kept.append(body[start : attribution.start()])
            start = attribution.end()
        elif _TIME_OR_ADDRESS.search(
            attribution[0]
        ):  # the quote is unmarked, so it is all the rest
            body = body[: attribution.start()]
            break
    return _NOT_WRITTEN.sub("", _QUOTED_LINE.sub("", "".join(kept) + body[start:]))
