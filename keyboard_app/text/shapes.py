"""What is not prose: addresses, paths, code and secrets, told by their shape."""

import re

MAX_WORD = 40  # letters; the longest everyday words have about 20
HIDDEN = "\ufffc"

# Each alternative starts at a sign, so that plain letters are passed over quickly.
_ADDRESS_OR_CODE = re.compile(
    r"""[@:\\_/`.=<>{}|^(\#$%*+!~\-\ufffc](?:
        (?<=[\\`\ufffc]) | (?<=\w@) | (?<=@)\w | (?<=:)(?://|:) | (?<=\w_)_*\w
      | (?<=^/)\w | (?<=[~.]/)\w | (?<=/).*/.*/ | (?<=^-)-\w                 # paths and options
      | (?<=[^\W\d_]\.)\w | (?<=\w\.)[^\W\d_]                                # domains, file names
      | (?<=\w[=<>{}|^])[=<>{}|^]*\w | (?<=\w\()\) | (?<=<)/?\w+>            # code
      | (?<=[^\W\d_][\#$%*+!~])[\#$%*+!~]*\w | (?<=\d[\#$%*+!~])[^\W\d_]     # Xk#mP
    )""",
    re.VERBOSE,
)
_RANDOM_CASE = re.compile(r"[A-Z](?<=[a-z].)(?:.*?[a-z][A-Z]){2}")  # xKqPzLm, getElementById
_RUN = re.compile(r"[^\W_]+")
_DIGIT = re.compile(r"\d")
_NUMBER = re.compile(r"\d+(?:x\d+|[^\W\d_]{0,3})")  # 21st, 80MB, 4x4
_SHORT_NAME = 4  # B2B and MP3 are words; Tulip42 is likelier a password


def is_opaque(chunk: str) -> bool:
    """Whether a run of non-space characters must be neither checked nor learned."""
    if _ADDRESS_OR_CODE.search(chunk) or _RANDOM_CASE.search(chunk):
        return True
    if len(chunk) <= MAX_WORD and not _DIGIT.search(chunk):
        return False
    runs = _RUN.findall(chunk)
    if any(len(run) > MAX_WORD for run in runs):
        return True
    mixed = [run for run in runs if not run.isalpha() and not _NUMBER.fullmatch(run)]
    if mixed:
        return len(mixed) > 1 or len(mixed[0]) > _SHORT_NAME or len(runs) > 2
    # A licence key, ABCD-1234-EFGH; but not 8-year-old.
    return len(runs) > 2 and any(run.isalpha() and run.isupper() for run in runs)
