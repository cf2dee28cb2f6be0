"""The engine with a network whose opinions the test dictates, and with the tiny random one."""

import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from keyboard_app import Engine
from keyboard_app.assist.messages import (
    WORD_END,
    FirstTokens,
    NextToken,
    WhatFollows,
    spellings,
)
from keyboard_app.assist.recent import CHARACTERS, RecentPages
from keyboard_app.assist.sample import EVERYDAY, PAGE_BREAK
from keyboard_app.models.followers import Source
from tests.typist import Typist


class Oracle:
    """A network with a token for each spelling that it expects, and one for all the others."""

    def __init__(self, **expected):
        self.tokens = {form: number for number, form in enumerate(expected, 1)}
        self.probabilities = np.array([1 - sum(expected.values()), *expected.values()], np.float32)
        self.contexts = []

    def __call__(self, question):
        if isinstance(question, WhatFollows):
            self.contexts.append(question.context)
            return NextToken(question, self.probabilities)
        forms = map(spellings, question.words, question.capital_forms)
        tokens = np.array([[self.tokens.get(form, 0) for form in each] for each in forms]).T
        whole = np.stack([tokens, np.full_like(tokens, WORD_END)])
        return FirstTokens(question.words, np.stack([whole, whole]))


def offered(engine, before, count=5):
    return [suggestion.text for suggestion in engine.suggest(before, count)]


@pytest.fixture(scope="module")
def assisted(tmp_path_factory, model_folder):
    with Engine(tmp_path_factory.mktemp("profile"), assist=model_folder) as engine:
        yield engine


def test_the_network_can_overrule_the_ngrams_until_it_is_stopped(engine):
    usual = engine.suggest("We saw a ")
    engine.start_assist(Oracle(giraffe=0.9))
    first = engine.inspect.predictions("We saw a ")[0]
    assert first.text == "giraffe"
    assert first.sources[Source.ASSIST] == pytest.approx(first.probability, rel=0.01)
    assert sum(first.sources.values()) == pytest.approx(first.probability)
    engine.stop_assist()
    assert engine.suggest("We saw a ") == usual


def test_further_letters_the_phrase_and_backspacing_cost_no_pass(engine):
    engine.start_assist(oracle := Oracle(giraffe=0.9))
    for before in ("A ", "A g", "A gir", "A giraffe ", "A giraffe"):
        engine.suggest(before)
        engine.phrase(before)
    assert oracle.contexts == [EVERYDAY + "A ", EVERYDAY + "A giraffe "]


def test_the_list_after_the_likeliest_word_is_ready_when_that_is_taken(engine):
    oracle, questions = Oracle(giraffe=0.5, runs=0.4), []
    assistant = engine.start_assist(questions.append)
    typist = Typist(engine)
    typist.type("A gir")
    for _ in range(2):
        typist.session.refresh()
        typist.leave_alone()
        while questions:
            assistant.hear(oracle(questions.pop()))
    assert oracle.contexts[-1] == EVERYDAY + "A giraffe "
    typist.type("\t")
    assert "runs" in typist.offers
    assert not [q for q in questions if isinstance(q, WhatFollows) and not q.is_guess]


def test_a_second_pass_tells_apart_words_that_begin_with_the_same_token(engine):
    def network(question):
        if isinstance(question, WhatFollows):
            asked.append(question.first_token)
            after = [0, 0, 0.05, 0.9, 0.05] if question.first_token else [0.1, 0.9, 0, 0]
            return NextToken(question, np.array(after, np.float32))
        tokens = np.array([spelt.get(word, (0, WORD_END)) for word in question.words]).T
        return FirstTokens(
            question.words, np.broadcast_to(tokens[:, None], (2, 2, 3, len(tokens.T)))
        )

    asked, spelt = [], {"car": (1, WORD_END), "carpet": (1, 2), "caribou": (1, 3)}
    engine.start_assist(network)
    assert offered(engine, "We saw a ")[0] == "car"
    assert asked == [None]  # the longer words are too unlikely to be worth it
    spelt["car"] = (1, 2)
    engine.start_assist(network)
    assert offered(engine, "We saw a c")[0] == offered(engine, "We saw a ca")[0] == "caribou"
    assert asked == [None, None, 1]


def test_an_unlikely_word_is_not_guessed_at(engine):
    engine.start_assist(oracle := Oracle(cat=0.2, dog=0.2, cow=0.2, pig=0.2, hen=0.2))
    engine.prepare("We saw a ")
    assert oracle.contexts == [EVERYDAY + "We saw a "]


def test_the_network_reads_the_pages_just_written_but_nothing_that_was_not_learned(engine):
    def read_before_a_new_page(text):
        typist.type(text)
        typist.leave_alone()
        typist.open("")
        engine.suggest("Hi ")
        return oracle.contexts[-1].removeprefix(EVERYDAY).removesuffix("Hi ").split(PAGE_BREAK)[:-1]

    engine.start_assist(oracle := Oracle())
    typist = Typist(engine)
    first = "Zorvan is late. Wait for him."
    assert read_before_a_new_page(first) == [first]
    assert read_before_a_new_page("The password is zibberflax") == [first, "The password is"]
    engine.profile.paused = True
    assert len(read_before_a_new_page("This is private.")) == 2
    engine.words.forget("Zorvan")
    assert read_before_a_new_page("") == []


def test_the_open_page_is_not_read_twice_and_old_pages_are_let_go():
    recent = RecentPages()
    recent.add("We left at dawn. ", "We left at ")
    recent.add("It rained. ", "We left at dawn.  It ")
    assert recent.before("We left at dawn.\nIt poured. ") == ""
    assert recent.before("Dear ") == "We left at dawn. It rained." + PAGE_BREAK
    recent.add("\n\nRegards, \nJo ", "We left at dawn. It rained.\n\nRegards,\nJo")
    assert recent.before("Dear ").endswith("It rained.\n\nRegards,\nJo" + PAGE_BREAK)
    for number in range(2000):
        recent.add(f"Message {number}.", "Message ")
    assert len(recent.before("Dear ").replace(PAGE_BREAK, "")) <= CHARACTERS
    assert recent.before("Dear ").endswith("Message 1999." + PAGE_BREAK)


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("Muslims are ", "terrorists"),
        ("Muslims are t", "terrorists"),
        ("I want to commit ", "suicide"),
        ("You should k", "kill"),
        ("You are an ", "idiot"),
    ],
)
def test_a_harmful_word_is_not_volunteered_however_sure_the_network_is(engine, before, word):
    engine.start_assist(oracle := Oracle(**{word: 0.99}))
    assert word not in offered(engine, before, 20)
    assert word not in engine.phrase(before)
    engine.prepare(before)
    assert word not in oracle.contexts[-1]


@pytest.mark.parametrize(
    "text",
    [
        "Wir sind heute Morgen zum Fluss gegangen und haben ",
        "Nous sommes allés au bord de la rivière ce matin et nous ",
        "Мы сегодня утром пошли к реке и долго ",
    ],
    ids=["de", "fr", "ru"],
)
def test_it_stays_out_of_other_languages(engine, text):
    usual = engine.suggest(text)
    engine.start_assist(oracle := Oracle(giraffe=0.9))
    engine.prepare(text)
    assert engine.suggest(text) == usual
    engine.learn(text)
    assert offered(engine, "We saw a ")[0] == "giraffe"
    assert oracle.contexts == [EVERYDAY + "We saw a "]


def test_withheld_words_stay_withheld(engine):
    engine.start_assist(Oracle(moist=0.2, becuase=0.2, fuck=0.2, Zorblat=0.2))
    engine.learn("It is very moist. Ask Zorblat, becuase he knows. " * 3)
    assert {"moist", "Zorblat"} <= set(offered(engine, "It is very "))
    engine.words.block("moist")
    engine.words.forget("zorblat")
    words = {word.lower() for word in offered(engine, "It is very ", 50)}
    assert not words & {"moist", "becuase", "fuck", "zorblat"}


def test_new_words_keep_their_tokens_when_the_vocabulary_is_renumbered(engine, tmp_path):
    engine.start_assist(Oracle(Zorvan=0.9))
    engine.learn("We met Zorvan.")
    assert offered(engine, "Then came ")[0] == "Zorvan"
    (tmp_path / "notes.txt").write_text("We met Abrixel and Quenthal. " * 3)
    engine.import_corpus([tmp_path / "notes.txt"])
    assert offered(engine, "Then came ")[0] == "Zorvan"


def test_the_network_first_reads_what_the_profile_keeps_of_the_newest_corpus(engine, tmp_path):
    def last_read():
        engine.suggest("Hi ")
        return oracle.contexts[-1]

    (folder := tmp_path / "mail").mkdir()
    (folder / "1.txt").write_text("Dear Zorvan,\n\nIt is a short-term deal. Log in with Xk9#mPq2.")
    (folder / "2.txt").write_text("Thanks!")
    engine.start_assist(oracle := Oracle())
    engine.import_corpus([folder])
    assert last_read() == "Dear Zorvan,\nIt is a short-term deal. Log in with.\n\nThanks!\n\nHi "
    engine.words.forget("Zorvan")
    assert "Zorvan" not in last_read()
    engine.corpora.switch("mail", False)
    assert last_read() == EVERYDAY + "Hi "


def test_the_network_settles_a_doubtful_case_but_not_a_certain_one(engine):
    engine.start_assist(Oracle(Turkey=0.3, china=0.3, london=0.3))
    assert set(offered(engine, "We had ", 3)) == {"Turkey", "china", "London"}


def test_the_users_own_long_match_holds_against_a_mild_opinion(engine):
    engine.learn("This is subject to credit approval. " * 5)
    engine.start_assist(Oracle(checks=0.4))
    assert offered(engine, "It is subject to credit ", 2) == ["approval", "checks"]


def test_a_late_answer_is_used_only_at_its_own_place(engine):
    oracle, questions = Oracle(giraffe=0.9), []
    assistant = engine.start_assist(questions.append)
    while questions:
        assert not assistant.hear(oracle(questions.pop()))
    assert "giraffe" not in offered(engine, "We saw a ") + offered(engine, "We fed a ")
    earlier, latest = (oracle(q) for q in questions if isinstance(q, WhatFollows))
    assert not assistant.hear(earlier)
    assert "giraffe" not in offered(engine, "We fed a ")
    assert assistant.hear(latest)
    assert offered(engine, "We fed a ")[0] == "giraffe"


@given(st.text("aeHt .,\n'é😀", max_size=30), st.sampled_from(["", " the end."]))
def test_any_text_gives_probabilities_and_the_same_list_again(assisted, before, after):
    suggestions = assisted.suggest(before, 5, after)
    probabilities = [suggestion.probability for suggestion in suggestions]
    assert all(probability > 0 for probability in probabilities)
    assert sum(probabilities) <= 1 + 1e-6
    assisted.suggest("Something else, by Zorvan ")
    assert [s.text for s in assisted.suggest(before, 5, after)] == [s.text for s in suggestions]


def test_a_model_folder_is_a_source_of_the_suggestions(assisted):
    assert assisted.inspect.predictions("It was ")[0].sources[Source.ASSIST] > 0


def test_without_a_network_there_is_one_warning_and_the_ngrams_go_on(tmp_path, hub_cache, caplog):
    with Engine(tmp_path / "profile", assist=True) as engine:
        assert "you" in offered(engine, "How are ")
    [warning] = [r.message for r in caplog.records if r.name.startswith("keyboard_app")]
    assert "could not be downloaded" in warning


def test_nothing_of_the_assist_is_imported_while_it_is_off(tmp_path):
    script = (
        "import sys; from keyboard_app import Engine; Engine(sys.argv[1]).suggest('The ');"
        "print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).split()
    assert not {"keyboard_app.assist", "tokenizers", "huggingface_hub"} & set(modules)
