import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from keyboard_app.languages.identifier import ENGLISH, LANGUAGES, LanguageIdentifier

SENTENCES = {
    "en": "We are meeting at the station tomorrow morning.",
    "ar": "سوف نلتقي في المحطة صباح الغد.",
    "cs": "Zítra ráno se sejdeme na nádraží.",
    "da": "Jeg har ikke noget at lave, hvad med dig?",
    "de": "Wir treffen uns morgen früh am Bahnhof.",
    "el": "Θα συναντηθούμε αύριο το πρωί στον σταθμό.",
    "es": "Nos vemos mañana por la mañana en la estación.",
    "fa": "فردا صبح در ایستگاه یکدیگر را می‌بینیم.",
    "fi": "Tapaamme huomenna aamulla asemalla.",
    "fr": "On se retrouve demain matin à la gare.",
    "he": "ניפגש מחר בבוקר בתחנה.",
    "hi": "हम कल सुबह स्टेशन पर मिलेंगे।",
    "hu": "Holnap reggel találkozunk az állomáson.",
    "id": "Kita akan bertemu di stasiun besok pagi.",
    "it": "Ci vediamo domani mattina alla stazione.",
    "ja": "明日の朝、駅で会いましょう。",
    "ko": "내일 아침에 역에서 만나요.",
    "nb": "Jeg har ikke noe å gjøre, hva med deg?",
    "nl": "We zien elkaar morgenochtend op het station.",
    "pl": "Spotkamy się jutro rano na dworcu.",
    "pt": "Vamos nos encontrar amanhã de manhã na estação.",
    "ro": "Ne întâlnim mâine dimineață la gară.",
    "ru": "Мы встретимся завтра утром на вокзале.",
    "sv": "Vi träffas på stationen i morgon och äter frukost.",
    "tr": "Yarın sabah istasyonda buluşuyoruz.",
    "uk": "Ми зустрінемося завтра вранці на вокзалі.",
    "vi": "Sáng mai chúng ta sẽ gặp nhau ở nhà ga.",
    "zh": "我们明天早上在车站见面。",
}


@pytest.fixture(scope="module")
def identifier():
    return LanguageIdentifier()


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.code)
def test_one_sentence_is_enough(identifier, language):
    assert identifier.identify(SENTENCES[language.code]) == language


@pytest.mark.parametrize(
    "text",
    [
        "i wen to the shoop wiv my frend and we bort sum sweats",
        "teh qwal fonetik becuase",
        "Dear José Luis Hernández García,",
        "We had crème brûlée and a cappuccino after the show.",
        "The sign said Москва in red.",
        "see https://ejemplo.es/que/es/lo/que/quieres or la.casa@del.sol",
    ],
)
def test_bad_english_names_and_addresses_are_not_foreign(identifier, text):
    assert identifier.identify(text) in (ENGLISH, None)


@settings(derandomize=True, deadline=None)
@given(st.text("abcdefghijklmnopqrstuvwxyzéñ", min_size=1, max_size=30))
def test_a_lone_latin_word_is_too_little_to_tell(identifier, word):
    assert identifier.identify(word) is None


@pytest.mark.parametrize("text", ["", "  \n", "12:30 😀 !!!", "ᚠᚢᚦᚨᚱᚲ", "\ud83d"])
def test_text_without_known_letters_has_no_language(identifier, text):
    assert identifier.identify(text) is None
    assert identifier.best_guess(text) is None


def test_the_best_guess_answers_where_identify_holds_back(identifier):
    assert identifier.identify("Entschuldigung") is None
    assert identifier.best_guess("Entschuldigung").code == "de"
    assert identifier.best_guess("thanks") == ENGLISH


def test_capitals_and_decomposed_accents_do_not_hide_a_language(identifier):
    assert identifier.identify(SENTENCES["de"].upper()).code == "de"
    assert identifier.identify(unicodedata.normalize("NFD", SENTENCES["vi"])).code == "vi"


def test_a_long_paragraph_is_not_judged_by_its_opening(identifier):
    text = f"{SENTENCES['fr']} " * 5 + f"{SENTENCES['en']} " * 100_000
    assert identifier.identify(text) == ENGLISH


@settings(derandomize=True, deadline=None)
@given(st.text())
def test_the_best_guess_agrees_with_a_clear_answer(identifier, text):
    assert identifier.identify(text) in (None, identifier.best_guess(text))
