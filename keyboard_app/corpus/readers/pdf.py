"""PDF."""

import re
from collections import Counter
from contextlib import closing

import pypdfium2

from keyboard_app.corpus.readers.refusals import PASSWORD_PROTECTED, Unreadable

_EDGE = 3  # lines at the top and at the bottom of a page that may be a header or footer
_PAGE_NUMBER = re.compile(r"\W*(?:page )?0(?: ?(?:of|/) ?0)?\W*")
_SPLIT_WORD = "\ufffe"  # PDFium's mark for a hyphen at the end of a line, which it has joined
_DROP_CAP = re.compile(r"\n(?<=^[B-HJ-Z]\n)(?=[a-z])", re.MULTILINE)  # A and I are words
_LIGATURES = {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"}


def pdf_text(data: bytes) -> str:
    pages = [_lines(page) for page in _page_texts(data)]
    if not any(pages):
        raise Unreadable(
            "It has no text, only pictures of pages. If it is a scan, run OCR on it first."
        )
    seen = Counter(shape for page in pages for shape in set(_edge_shapes(page).values()))
    # A third of the pages, as left and right pages often have different headers.
    repeated = {shape for shape, count in seen.items() if count >= max(2, len(pages) / 3)}
    kept = []
    for page in pages:
        edges = _edge_shapes(page)
        furniture = {
            number
            for number, shape in edges.items()
            if shape in repeated or _PAGE_NUMBER.fullmatch(shape)
        }
        kept += [line for number, line in enumerate(page) if number not in furniture]
    return _mend_words(_DROP_CAP.sub("", "\n".join(kept)))


def _page_texts(data: bytes) -> list[str]:
    try:
        document = pypdfium2.PdfDocument(data)
    except pypdfium2.PdfiumError as error:
        if error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD:
            raise Unreadable(PASSWORD_PROTECTED) from error
        raise
    texts = []
    with closing(document):
        for page in document:
            with closing(page):
                texts.append(page.get_textpage().get_text_range())
    return texts


def _lines(text: str) -> list[str]:
    # A split word's line is broken again after the word, or it would look twice too long.
    text = re.sub(rf"({_SPLIT_WORD}\S*) ", "\\1\n", text)
    return [line for line in map(str.strip, text.splitlines()) if line]


def _edge_shapes(page: list[str]) -> dict[int, str]:
    """The outer lines by their number, with any page number made the same."""
    depth = min(_EDGE, max(1, len(page) // 3))
    outer = (number for number in range(len(page)) if not depth <= number < len(page) - depth)
    return {number: re.sub(r"\d+", "0", page[number].lower()) for number in outer}


def _mend_words(text: str) -> str:
    for ligature, letters in _LIGATURES.items():
        text = text.replace(ligature, letters)
    # "well-known" keeps its hyphen if the document spells it so elsewhere.
    compounds = set(re.findall(r"\b\w+-\w+", text.lower()))

    def mend(split: re.Match[str]) -> str:
        compound = f"{split[1]}-{split[2]}"
        return compound if compound.lower() in compounds else split[1] + split[2]

    return re.sub(rf"\b(\w+){_SPLIT_WORD}(\w+)", mend, text).replace(_SPLIT_WORD, "-")
