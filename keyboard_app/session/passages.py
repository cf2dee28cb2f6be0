"""Long paragraphs: checking the part of one that is in view, and wrapping one without spaces."""

from keyboard_app.text.sentences import sentence_spans

PASSAGE = 700  # characters: enough to tell the language, and checked in a few milliseconds
_SEARCH = 300
_UNBROKEN = 2_000


def passages(paragraph: str, start: int, end: int) -> list[tuple[int, int]]:
    """The passages that hold the given indices.

    They are cut at the first sentence start after fixed marks, so that typing in one mostly
    leaves the text of the others as it was, and their results can be reused.
    """
    count = max(1, len(paragraph) // PASSAGE)
    first = min(max(start - _SEARCH, 0) // PASSAGE, count - 1)
    last = min(end // PASSAGE, count - 1)

    def edge(number: int) -> int:
        if number == count:
            return len(paragraph)
        return _cut_after(paragraph, number * PASSAGE) if number else 0

    spans = [(edge(number), edge(number + 1)) for number in range(first, last + 1)]
    return [(low, high) for low, high in spans if high >= start and low <= end]


def has_unbroken_run(text: str) -> bool:
    """Whether thousands of characters follow each other without a space."""
    return any(
        text.find(" ", at, at + _UNBROKEN) < 0 and text.find("\n", at, at + _UNBROKEN) < 0
        for at in range(0, len(text) - _UNBROKEN, _UNBROKEN)
    )


def _cut_after(paragraph: str, index: int) -> int:
    text = paragraph[index : index + _SEARCH]
    sentences = sentence_spans(text)
    return index + (sentences[1][0] if len(sentences) > 1 else text.find(" ") + 1)
