"""Builds the lexicon and n-grams of each language in packs.toml, or of those named.

Needs Debian's hunspell and tesseract-ocr packages, and npm. It fetches the rest into build/.

uv run --group recipes resources/recipes/pack.py [CODE...]
"""

import hashlib
import sys
import tomllib
import zlib
from collections.abc import Hashable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from packing import classes, counts, sources
from packing.capitals import Capitals
from packing.evidence import Evidence, everyday_text, gather, split_elision
from packing.ngrams import Constants, Estimator, all_pairs
from packing.words import Words

from keyboard_app.languages.lexicon import Flag, pack
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD, SIGNS
from keyboard_app.text.tokens import fold

PACKS = Path(__file__).parents[1] / "keyboard_app_data" / "packs"
EVERYDAY_WEIGHT = 1.5


def build(code: str) -> None:
    folder = PACKS / code
    about = tomllib.loads((folder / "pack.toml").read_text("utf-8"))
    elisions = list(about["writing"].get("elisions", ()))
    evidence = with_everyday_text(gather(code), code)
    lexicon = lexicon_arrays(evidence, elisions)
    ngrams = Estimator(*statistics(evidence, lexicon, elisions), Constants()).arrays()
    save(folder, lexicon=lexicon, ngrams=ngrams)


def with_everyday_text(evidence: Evidence, code: str) -> Evidence:
    """Its spelling is trusted like a dictionary's."""
    text = everyday_text(code, EVERYDAY_WEIGHT)
    known = set(map(fold, evidence.listed))
    new = {form for form in text.forms if form.isalnum() and fold(form) not in known}
    return replace(evidence, listed=evidence.listed | new, texts=[*evidence.texts, text])


def lexicon_arrays(evidence: Evidence, elisions: Sequence[str]) -> dict[str, Array]:
    capitals = Capitals(evidence, elisions)
    chooser = Words(evidence, capitals, elisions)
    suggested, accepted = chooser.choose()
    words = sorted(suggested, key=str.encode)
    frequency = np.array([0] * FIRST_WORD + [suggested[word] for word in words])
    frequency = coarse(frequency)
    listed = np.array([split_elision(word, elisions)[1] in chooser.listed for word in words])
    shares = list(map(capitals.share, words))
    packed = pack([*SIGNS, *words])
    return {
        "words": packed,
        "capital_forms": pack([*SIGNS, *map(capitals.form, words)]),
        "capital_share": np.pad(shares, (FIRST_WORD, 0)).astype(np.float32),
        "flags": np.pad(listed, (FIRST_WORD, 0)).astype(np.uint8) | np.uint8(~Flag.DICTIONARY),
        "frequency": (frequency / frequency.sum()).astype(np.float32),
        "rare_words": np.unique([zlib.crc32(word.encode()) for word in accepted]).astype(np.uint32),
        "fingerprint": pack([hashlib.sha256(packed).hexdigest()[:12]]),
    }


def statistics(evidence: Evidence, lexicon: dict[str, Array], elisions: Sequence[str]) -> tuple:
    """What an Estimator needs."""
    words = [word.decode() for word in lexicon["words"]]
    numbers = {word: number for number, word in enumerate(words)}
    frequency, capitalised = lexicon["frequency"].astype(np.float64), lexicon["capital_share"] > 0.5
    streams = [counts.stream(text, numbers, text is evidence.texts[-1]) for text in evidence.texts]
    web = counts.web_pairs(evidence.pairs, numbers, capitalised)
    forms = [f.decode() for f in np.where(capitalised, lexicon["capital_forms"], lexicon["words"])]
    kinds = list(zip(capitalised.tolist(), lexicon["flags"].tolist(), strict=True))
    heads = [split_elision(word, elisions)[0] for word in words]
    traits: list[Sequence[Hashable]] = [kinds, kinds, heads, heads]  # twice weighs double
    traits += [[(w[-n:], k) for w, k in zip(words, kinds, strict=True)] for n in (1, 2, 3, 4)]
    traits += [[evidence.clusters.get(form) for form in forms]] * 3
    return frequency, classes.induce(all_pairs(web, streams), traits, frequency), web, streams


def coarse(values: Array) -> Array:
    """Within 3%. Few distinct values compress well."""
    mantissa, exponent = np.frexp(values)
    return np.ldexp(np.round(mantissa * 32) / 32, exponent)


def save(folder: Path, **groups: dict[str, Array]) -> None:
    for name, arrays in groups.items():
        np.savez_compressed(folder / f"{name}.npz", **arrays)
        print(f"{folder.name}/{name}: {(folder / f'{name}.npz').stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    for each in sys.argv[1:] or sources.ENTRIES["languages"]:
        build(each)
