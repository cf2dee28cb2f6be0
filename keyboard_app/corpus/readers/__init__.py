"""Finding the files that a user means, and reading the prose in them."""

from keyboard_app.corpus.readers.finding import find_files
from keyboard_app.corpus.readers.formats import read_documents
from keyboard_app.corpus.readers.refusals import Unreadable

__all__ = ["Unreadable", "find_files", "read_documents"]
