"""The programs that we are timed against, where Debian's packages of them are installed."""

import importlib
import re
import shutil
import subprocess
import sys
from pathlib import Path

HUNSPELL = ["hunspell", "-a", "-i", "utf-8", "-d", "en_US"] if shutil.which("hunspell") else None

_ONBOARD_CODE = Path("/usr/lib/python3/dist-packages/Onboard")
_ONBOARD_MODELS = Path("/usr/share/onboard/models")


def hunspell_findings(dictionary, texts):
    """For each text: the start, end and corrections of each word that Hunspell rejects."""
    found = [list(re.finditer(r"[^\W\d_]+(?:'[^\W\d_]+)*", text)) for text in texts]
    words = sorted({word[0] for each in found for word in each})
    lines = "".join(f"^{word}\n" for word in words)
    output = subprocess.check_output([*HUNSPELL[:-1], dictionary], input=lines, encoding="utf-8")
    # After its banner, Hunspell ends the answer to each line with an empty one.
    answers = re.findall(r"((?:.+\n)*)\n", output.partition("\n")[2])
    rejected = {
        word: wrong[1].partition(": ")[2].split(", ")
        for word, answer in zip(words, answers, strict=True)
        if (wrong := re.search(r"(?m)^[&#] (.*)", answer))
    }
    return ([(*w.span(), rejected[w[0]]) for w in each if w[0] in rejected] for each in found)


class Onboard:
    """Onboard's predictor, with its keyboard's smoothing and recency settings."""

    @classmethod
    def if_installed(cls, language="en"):
        sys.path.append(str(_ONBOARD_CODE))
        try:
            return cls(importlib.import_module("pypredict"), language)
        except ImportError:
            return None

    def __init__(self, library, language):
        self._library = library
        general, self._personal = library.DynamicModel(), library.CachedDynamicModel()
        region = "US" if language == "en" else language.upper()
        general.load(str(_ONBOARD_MODELS / f"{language}_{region}.lm"))
        general.smoothing = "abs-disc"
        for name, value in {
            "smoothing": "abs-disc",
            "recency_smoothing": "jelinek-mercer",
            "recency_halflife": 96,
            "recency_ratio": 0.811,
            "recency_lambdas": [0.404, 0.831, 0.444],
        }.items():
            setattr(self._personal, name, value)
        self._both = library.overlay([general, self._personal])

    def suggest(self, before):
        tokens, _ = self._library.tokenize_context(before[-256:])
        options = self._library.LanguageModel.CASE_INSENSITIVE_SMART
        return self._both.predict(["<s>", *tokens], 5, options=options)

    def learn(self, text):
        tokens, _ = self._library.tokenize_text(text)
        self._personal.learn_tokens(tokens)
