"""The programs that we are timed against, where Debian's packages of them are installed."""

import importlib
import shutil
import sys
from pathlib import Path

HUNSPELL = ["hunspell", "-a", "-i", "utf-8", "-d", "en_US"] if shutil.which("hunspell") else None

_ONBOARD_CODE = Path("/usr/lib/python3/dist-packages/Onboard")
_ONBOARD_ENGLISH = Path("/usr/share/onboard/models/en_US.lm")


class Onboard:
    """Onboard's predictor, with its keyboard's smoothing and recency settings."""

    @classmethod
    def if_installed(cls):
        sys.path.append(str(_ONBOARD_CODE))
        try:
            return cls(importlib.import_module("pypredict"))
        except ImportError:
            return None

    def __init__(self, library):
        self._library = library
        english, self._personal = library.DynamicModel(), library.CachedDynamicModel()
        english.load(str(_ONBOARD_ENGLISH))
        english.smoothing = "abs-disc"
        for name, value in {
            "smoothing": "abs-disc",
            "recency_smoothing": "jelinek-mercer",
            "recency_halflife": 96,
            "recency_ratio": 0.811,
            "recency_lambdas": [0.404, 0.831, 0.444],
        }.items():
            setattr(self._personal, name, value)
        self._both = library.overlay([english, self._personal])

    def suggest(self, before):
        tokens, _ = self._library.tokenize_context(before[-256:])
        options = self._library.LanguageModel.CASE_INSENSITIVE_SMART
        return self._both.predict(["<s>", *tokens], 5, options=options)

    def learn(self, text):
        tokens, _ = self._library.tokenize_text(text)
        self._personal.learn_tokens(tokens)
