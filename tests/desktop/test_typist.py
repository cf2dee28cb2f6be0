"""What is kept, learned and deleted in another program. The program here is a string."""

from dataclasses import replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from keyboard_app.desktop.focus import OWN_PROGRAM, Focus
from keyboard_app.desktop.learning import learning_programs, set_learning
from keyboard_app.desktop.other_program import MOST_KEPT
from keyboard_app.desktop.typist import Typist
from keyboard_app.errors import KeyboardError
from keyboard_app.session.preferences import Preferences
from tests.desktop import paragraph

SENTENCE = "Marmalade suits Zorblax today. "


class Page:
    def __init__(self, text=""):
        self.text, self.focus, self.refuses = text, Focus("notes"), False

    def type(self, text):
        if self.refuses:
            raise KeyboardError("Refused.")
        self.text += text

    def press(self, key, times=1):
        if key == "Backspace":
            self.text = self.text[:-times]

    def look(self):
        return self.focus

    def disturb(self, **changes):
        self.focus = replace(self.focus, visit=self.focus.visit + 1, **changes)

    def close(self):
        pass


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def typist(engine, page):
    return Typist(engine, Preferences(), page)


def write(typist, text):
    for character in text:
        typist.take(0) if character == "\t" else typist.type_text(character)


def wait(typist, seconds):
    agenda = typist.session.agenda
    now = agenda.clock()
    for _ in range(10):
        now += seconds / 10
        agenda.clock = lambda now=now: now
        while agenda.wait() == 0:
            agenda.run()


def offered(typist):
    return [candidate.text for candidate in typist.session.view.candidates]


def test_by_default_nothing_is_stored_or_carried_to_the_next_field(engine, page, typist):
    write(typist, SENTENCE * 3 + "Zorb")
    assert "Zorblax" in offered(typist)
    wait(typist, 30)
    page.disturb()
    write(typist, "Zorb")
    assert "Zorblax" not in offered(typist)
    typist.close()
    assert engine.words.typed_total() == 0
    files = [path for path in engine.profile.folder.rglob("*") if path.is_file()]
    assert files
    assert not any(b"orblax" in path.read_bytes() for path in files)


def test_learning_is_allowed_by_name_and_from_then_on(engine, page, typist):
    write(typist, "Porridge came first. ")
    typist.allow_learning(True)
    assert (typist.learns, learning_programs(engine.profile)) == (True, ["notes"])
    write(typist, SENTENCE)
    page.disturb(program="bank")
    write(typist, "Kippers came last. ")
    typist.close()
    counts = [engine.words.times_typed(word) for word in ("porridge", "marmalade", "kippers")]
    assert counts == [0, 1, 0]


def test_a_permission_that_is_withdrawn_elsewhere_holds_at_once(engine, typist):
    typist.allow_learning(True)
    write(typist, SENTENCE)
    set_learning(engine.profile, "notes", False)
    wait(typist, 30)
    typist.close()
    assert engine.words.typed_total() == 0


@pytest.mark.parametrize(
    "focus",
    [
        Focus("notes", flagged="password"),
        Focus("konsole"),
        Focus("keepassxc"),
        Focus("notes", incognito=True),
        Focus(""),
    ],
)
def test_some_places_never_learn(engine, page, typist, focus):
    set_learning(engine.profile, focus.program, True)
    page.focus = focus
    write(typist, SENTENCE + "wonderf")
    assert bool(offered(typist)) == bool(typist.before) == (not focus.secret)
    typist.close()
    assert (page.text, engine.words.typed_total()) == (SENTENCE + "wonderf", 0)


def test_private_silences_every_program_and_drops_what_was_just_typed(engine, page, typist):
    typist.allow_learning(True)
    write(typist, "Marmalade suits ")
    typist.private = True
    page.disturb(program="mail")
    write(typist, "wonderf")
    assert (offered(typist), typist.before, typist.silence) == ([], "", "private")
    typist.private = False
    write(typist, " wonderf\t")
    assert page.text == "Marmalade suits wonderf wonderful "
    assert engine.words.typed_total() == 0


def test_the_buffer_is_short_and_does_not_outlast_a_pause(engine, typist):
    typist.allow_learning(True)
    write(typist, SENTENCE * 80)
    assert 0 < len(typist.before) <= MOST_KEPT
    wait(typist, 700)
    assert typist.before == ""
    assert engine.words.times_typed("marmalade") == 80


def test_a_suggestion_for_text_that_has_gone_is_not_taken(page, typist):
    write(typist, "wednesd")
    page.disturb()
    assert not typist.take(0)
    assert page.text == "wednesd"


def test_undo_takes_back_an_accept_but_never_counts_emoji(engine, page, typist):
    paragraph.teach(engine)
    write(typist, "on wednesd\t")
    assert typist.undo()
    assert page.text == "on wednesd"
    write(typist, " cfe\t")
    assert not typist.undo()
    assert page.text == "on wednesd café 😀 "


def test_keys_that_were_refused_are_not_believed(page, typist):
    write(typist, "wonderf")
    page.refuses = True
    with pytest.raises(KeyboardError):
        typist.take(0)
    page.refuses = False
    write(typist, ".")
    assert page.text == "wonderf."


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=30)
@given(
    st.lists(st.sampled_from([*"thewa .,'\"-\n😀", "\t", "\t", "undo", "Backspace"]), max_size=30)
)
def test_the_buffer_is_always_the_end_of_the_text_and_only_it_is_rewritten(engine, keys):
    page = Page("Theirs ")
    typist = Typist(engine, Preferences(), page)
    for key in keys:
        unknown = page.text.removesuffix(typist.before)
        if key == "Backspace":
            typist.press(key)
        else:
            typist.undo() if key == "undo" else write(typist, key)
            assert page.text.startswith(unknown)
        assert page.text.endswith(typist.before)


def test_our_own_editor_is_no_place_to_learn_since_it_learns_by_itself(engine, page, typist):
    page.disturb(program=OWN_PROGRAM)
    write(typist, "So ")
    typist.allow_learning(True)
    assert (typist.can_learn, learning_programs(engine.profile)) == (False, [])
