"""Builds a pack's spelling tables. Run it after the pack's lexicon, whose word numbers they use.

uv run --group recipes resources/recipes/spelling.py en
"""

import argparse
import tomllib
from collections.abc import Mapping

import numpy as np
from alignment import align
from confusions import confusion_arrays
from pack_groups import save_group
from pronunciations import Pronunciation, from_cmu, from_espeak
from sound_tables import Hearing, sound_tables
from unlisted_words import english_arrays, name_hashes

from keyboard_app.languages.lexicon import Flag, pack
from keyboard_app.languages.pack import Pack
from keyboard_app.spelling.index import Entry, describe
from keyboard_app.spelling.letter_pairs import LetterPairs
from keyboard_app.spelling.sounds import Sounds
from keyboard_app.spelling.tables import OPENINGS, Tables
from keyboard_app.storage.arrays import Array
from keyboard_app.text.symbols import FIRST_WORD

READ_ALOUD = 20_000  # words; eSpeak is slow, and what these teach serves for the rest
VOWELS = "aeiouɑæʌɔɛɜɪʊəɨɚ"
# Without a pronunciation, these say nothing of the first sound: hour, unit, one, euro, x-ray.
UNCLEAR_STARTS = ("h", "u", "on", "ou", "eu", "ew", "x", "y")
EITHER_ARTICLE = ("histor", "hotel", "horrend", "horrif", "habitu", "heroi", "hypothe")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("code", help="the pack's: en, es, fr or de")
    language = Pack(parser.parse_args().code)
    arrays, said = index_arrays(language)
    tables = Tables(language, arrays)
    arrays |= confusion_arrays(language, tables, said)
    arrays["names"] = name_hashes(language)
    if language.code == "en":  # the other packs' lexicons bring their own rare words
        arrays |= english_arrays(language, tables)
    if not (language.folder / "lexicon").is_dir():  # a small pack works these out when opened
        del arrays["letters"], arrays["lengths"]
    save_group(language, "spelling", arrays)
    print(f"{len(arrays['spellings'])} spellings, {len(arrays['confusion_codes'])} confusions")


def index_arrays(language: Pack) -> tuple[dict[str, Array], dict[str, list[Pronunciation]]]:
    """All that finding and pricing candidates needs; and the words' pronunciations."""
    lexicon, about = language.lexicon, (language.folder / "pack.toml").read_text("utf-8")
    hearing = Hearing(**tomllib.loads(about)["hearing"])
    words = [lexicon.words[number] for number in range(FIRST_WORD, len(lexicon))]
    frequency = dict(zip(words, lexicon.frequency[FIRST_WORD:].tolist(), strict=True))
    commonest = sorted(words, key=frequency.__getitem__)[-READ_ALOUD:]
    said = from_espeak(commonest, hearing.voice) if hearing.voice else from_cmu(words)
    arrays, by_letter = sound_tables(align(said), frequency, hearing)
    sounds = Sounds(arrays)
    arrays |= describe([Entry.of(word, sounds, by_letter.get(word, b"")) for word in words])
    listed = np.flatnonzero(lexicon.flags[FIRST_WORD:] & Flag.DICTIONARY)
    pairs = LetterPairs.of(words[at] for at in listed).counts
    arrays["pairs"] = np.array(sorted(pairs))
    arrays["pair_counts"] = np.array([pairs[pair] for pair in sorted(pairs)], np.uint32)
    arrays["fingerprint"] = pack([lexicon.fingerprint])
    if language.spelling.articles:
        openings = [None] * FIRST_WORD + [opens_with_vowel(w, language, said) for w in words]
        arrays["openings"] = np.array(list(map(OPENINGS.index, openings)), np.uint8)
    return arrays, said


def opens_with_vowel(
    word: str, language: Pack, said: Mapping[str, list[Pronunciation]]
) -> bool | None:
    form = language.lexicon.capital_forms[language.lexicon.words.find(word) or 0]
    if len(word) < 2 or form[:2].isupper() or word.startswith(EITHER_ARTICLE):
        return None  # letters may be spelt out, or not: an SQL query
    if word in said:
        ways = {sounds[0][0] in VOWELS for sounds in said[word]}
        return ways.pop() if len(ways) == 1 else None
    is_clear = not word.startswith(UNCLEAR_STARTS) and len(word) > 4 and word.isascii()
    return word[0] in VOWELS if is_clear else None


if __name__ == "__main__":
    main()
