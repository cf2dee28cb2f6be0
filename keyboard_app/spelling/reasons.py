"""Why a word is underlined, in plain words."""

from keyboard_app.models.base import BaseModel, Flag
from keyboard_app.models.characters import EDGE, LetterPairs
from keyboard_app.spelling.verdicts import stem_of
from keyboard_app.text.tokens import fold


def why_wrong(form: str, base: BaseModel, pairs: LetterPairs, finished: bool) -> str:
    word = fold(stem_of(form))
    if (number := base.words.find(word)) is not None:
        variety = "American" if base.flags[number] & Flag.AMERICAN else "British"
        return f"“{form}” is the {variety} spelling."
    if not (odd := pairs.implausible(word, finished)):
        return f"“{form}” is not in the dictionary."
    if odd[0].endswith(EDGE):
        return f"Very few English words end in “{word[-1]}”."
    return f"“{odd[0]}” is very rare in English; “{pairs.likelier(odd[0], word)}” is likelier."


def why_misplaced(form: str, better: str) -> str:
    return f"“{form}” is a word, but “{better}” fits better here."
