"""Text for the network to read before the page, so that a short page is not all it has to go on."""

import numpy as np

from keyboard_app.corpus.stream import Stream
from keyboard_app.text.symbols import FIRST_WORD, HYPHEN, SIGNS, START

SYMBOLS = 300  # read once and cached, and out of the window by the time the page is long

PAGE_BREAK = "\n\n---\n\n"

# Left to itself, the network expects a page to be a web article.
EVERYDAY = (
    "Thanks for getting back to me. I'll look at it today and let you know.\n\n---\n\n"
    "We went there last week and had a really good time.\n\n---\n\n"
)


def sample_of(corpus: Stream | None) -> str:
    """The end of the user's corpus, as near as its symbols tell, or else some everyday writing."""
    if corpus is None:
        return EVERYDAY
    first = max(len(corpus.symbols) - SYMBOLS, 0)
    ends = set(np.cumsum([part.length for part in corpus.parts]).tolist())
    text, space = "", ""
    for at, symbol in enumerate(corpus.symbols[first:].tolist(), first):
        if symbol >= FIRST_WORD:
            text, space = text + space + corpus.forms[symbol], " "
        elif at in ends:
            space = "\n\n"
        elif symbol == START and space == " " and text[-1] not in ".!?":
            space = "\n"
        elif len(SIGNS[symbol]) == 1 and text[-1:].isalpha():
            text, space = text + SIGNS[symbol], "" if symbol == HYPHEN else " "
    return text.lstrip() + "\n\n" if text else EVERYDAY
