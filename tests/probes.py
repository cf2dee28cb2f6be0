"""Ways to see what an engine knows."""

import subprocess
import sys

# For a file's name. Qt takes either for HTML, and Windows allows only the first.
MARKUP = "&lt;b&gt;" if sys.platform == "win32" else "<b>"


def offered(engine, text, count=5):
    """The suggestions at the end of `text`, or at its `|`."""
    before, _, after = text.partition("|")
    return [suggestion.text for suggestion in engine.suggest(before, count, after)]


def typed_counts(engine):
    tables = (engine.inspect.typed_ngrams(n) for n in range(1, 6))
    return {row.text: row.count for table in tables for row in table.rows()}


def bytes_on_disk(engine):
    """Every file of the profile, in lower case.

    Read in another process: closing a file would drop this one's locks on it.
    """
    code = (
        "import sys, pathlib; files = pathlib.Path(sys.argv[1]).rglob('*');"
        "sys.stdout.buffer.writelines(f.read_bytes() for f in files if f.is_file())"
    )
    return subprocess.check_output([sys.executable, "-c", code, engine.profile.folder]).lower()
