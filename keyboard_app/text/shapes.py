"""What is not prose: addresses, paths, code and secrets, told by their shape or their label."""

import re

MAX_WORD = 40  # letters; the longest everyday words have about 20
HIDDEN = "\ufffc"

_ADDRESS_OR_CODE = re.compile(
    r"""\w@ | @\w | :// | \\ | :: | \w_+\w | \ufffc
      | ^(?:~|\.\.?)?/\w | /.*/.*/ | ^--\w | `        # paths, options, quoted code
      | [^\W\d_]\.\w | \w\.[^\W\d_]                   # domains, file names, e.g.
      | \w[=<>{}|^]+\w | \w\(\) | </?\w+>
      | [^\W\d_][\#$%*+!~]+\w | \w[\#$%*+!~]+[^\W\d_]  # Xk#mP
      | (?:[a-z][A-Z].*?){3}                          # xKqPzLm, getElementById
    """,
    re.VERBOSE,
)
_RUN = re.compile(r"[^\W_]+")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d+(?:x\d+|[^\W\d_]{0,3})")  # 21st, 80MB, 4x4
_SHORT_NAME = 4  # B2B and MP3 are words; Tulip42 is likelier a password
_LABELLED_SECRET = re.compile(
    r"""[pPkKtTsS](?<![^\W_].)(?i:
          (?<=p)assphrase (?:\s*[:=]|\ is\b:?) \s* (?P<line>[^\n]+)
        | (?: (?<=p)(?:ass(?:word|wd|code)|wd?) (?:\s*[:=]|\ (?:is|was|-)(?=[\s:]):?)
            | (?: (?<=p)in | (?<=api\ k)ey | (?<=t)oken | (?<=s)ecret ) \ ?[:=]
          ) \s* (?P<word>\S+)
    )""",
    re.VERBOSE,
)


def is_opaque(chunk: str) -> bool:
    """Whether a run of non-space characters must be neither checked nor learned."""
    if _ADDRESS_OR_CODE.search(chunk):
        return True
    runs = _RUN.findall(chunk)
    if any(len(run) > MAX_WORD for run in runs):
        return True
    if not _DIGIT.search(chunk):
        return False
    mixed = [run for run in runs if not run.isalpha() and not _NUMBER.fullmatch(run)]
    if mixed:
        return len(mixed) > 1 or len(mixed[0]) > _SHORT_NAME or len(runs) > 2
    # A licence key, ABCD-1234-EFGH; but not 8-year-old.
    return len(runs) > 2 and any(run.isalpha() and run.isupper() for run in runs)


def hide_labelled_secrets(text: str) -> str:
    """Blank out what follows a label such as "password:", keeping every offset."""
    return _LABELLED_SECRET.sub(_hide, text)


def _hide(match: re.Match[str]) -> str:
    length = len(match["line"] or match["word"])
    return match[0][:-length] + HIDDEN * length
