"""Builds the English words of blame and praise from VADER's sentiment lexicon.

uv run --group recipes resources/recipes/sentiment.py
"""

import textwrap
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

DATA = Path(__file__).parents[1] / "keyboard_app_data"
# Valence runs from -4 to 4. Nearer to 0 than this, its raters mostly disagree about the sign.
DEMEANING, PRAISE = -0.5, 1.0


def main() -> None:
    lines = (files("vaderSentiment") / "vader_lexicon.txt").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    valence = {w: float(mean) for w, mean, *_ in rows if w.isalpha() and w.islower() and len(w) > 2}
    sections = {
        "demeaning": [word for word, mean in valence.items() if mean <= DEMEANING],
        "praise": [word for word, mean in valence.items() if mean >= PRAISE],
    }
    text = (
        "# From VADER, by C.J. Hutto and Eric Gilbert. Built by resources/recipes/sentiment.py.\n"
    )
    for name, words in sections.items():
        text += f"\n[{name}]\n{textwrap.fill(' '.join(sorted(words)), 100)}\n"
    (DATA / "packs/en/wordlists/sentiment.txt").write_text(text, "utf-8")
    licence = distribution("vaderSentiment").read_text("LICENSE.txt") or ""
    (DATA / "licences/vader.txt").write_text(licence, "utf-8")
    print({name: len(words) for name, words in sections.items()})


if __name__ == "__main__":
    main()
