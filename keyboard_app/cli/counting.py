"""The ngrams command."""

from argparse import Namespace

from keyboard_app.cli.console import open_engine, read_text, report
from keyboard_app.cli.wildcards import expand
from keyboard_app.errors import KeyboardError
from keyboard_app.insight.tables import FrequencyTable


def ngrams(options: Namespace) -> None:
    if options.chars and (options.file is None or options.around):
        raise KeyboardError(
            "--chars counts the characters of a FILE, and does not go with --around."
        )
    if options.around:
        found = _table(options, 2).neighbours(options.around, options.top)
        lines = (
            f"{side}\t{row.count}\t{row.share:.2f}\t{row.text}"
            for side, rows in vars(found).items()
            for row in rows
        )
        report(options, found, lines)
        return
    table = _table(options, options.n)
    rows = table.rows(options.search, options.sort, options.top)
    summary = {"total": table.total, "distinct": len(table), "rows": rows}
    report(options, summary, (f"{row.count}\t{row.text}" for row in rows))


def _table(options: Namespace, n: int) -> FrequencyTable:
    with open_engine(options) as engine:
        if options.file is not None:
            text = "\n".join(read_text(name, options.encoding) for name in expand([options.file]))
            return engine.inspect.ngrams(text, n, options.chars)
        if options.typed:
            return engine.inspect.typed_ngrams(n)
        return engine.inspect.corpus_ngrams(options.corpus, n)
