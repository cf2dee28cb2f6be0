"""Rich Text Format."""

import re

from striprtf.striprtf import rtf_to_text

# striprtf knows nothing of tracked deletions, but it skips the rest of a group after \*.
_DELETED = re.compile(r"(?<!\\)\\deleted(?![a-z0])")
# It would also print a link's address after its text.
_LINK = re.compile(r"\bHYPERLINK\b")


def rtf_text(data: bytes) -> str:
    source = _DELETED.sub(r"\\*", data.decode("cp1252", errors="replace"))
    text: str = rtf_to_text(_LINK.sub("", source), errors="replace")
    # RTF writes an emoji as two halves, and striprtf ends a table cell with a bar.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text.replace("|", "\n")
