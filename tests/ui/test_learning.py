"""What the window teaches the engine, and what it must not."""

import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from keyboard_app import Engine
from keyboard_app.errors import KeyboardError
from tests.typist import counts, offers_after


def stored_bytes(engine):
    files = [path for path in engine.profile.folder.rglob("*") if path.is_file()]
    return b"".join(path.read_bytes() for path in files if "recovery" not in path.parts).lower()


def test_an_undone_word_is_not_kept_and_a_redone_one_is(writer):
    writer.type("Roses bloom early.")
    writer.leave_alone()
    writer.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+C")
    assert counts(writer.engine) == {"roses": 1, "bloom": 1}


def test_only_the_words_typed_inside_pasted_text_are_counted(writer):
    writer.paste("Roses bloom here.")
    writer.press(*["Left"] * 5)
    writer.type("very early ")
    writer.close()
    assert counts(writer.engine) == {"very": 1, "early": 1}
    assert b"bloom" not in stored_bytes(writer.engine)


@pytest.mark.parametrize("how", ["open", "paste", "generate"])
def test_other_text_is_not_learned_but_its_words_are_offered(writer, how):
    insert = writer.editor.insert_unlearned if how == "generate" else getattr(writer, how)
    insert("We met Zorvan today.\n")
    writer.type("Ask Zo")
    assert "Zorvan" in writer.offers
    writer.close()
    assert "zorvan" not in counts(writer.engine)


@pytest.mark.parametrize(
    "keys", [("Ctrl+Shift+C", "Ctrl+A", "Del"), ("Ctrl+A", "Del"), ("Ctrl+A", "Ctrl+X", "Ctrl+Z")]
)
def test_a_message_that_is_copied_or_cleared_is_learned_once(writer, keys):
    writer.type("Roses bloom")
    writer.press(*keys)
    writer.close()
    assert counts(writer.engine) == {"roses": 1, "bloom": 1}


def test_saving_learns_what_was_typed(writer, tmp_path):
    writer.window.files.start(tmp_path / "note.txt")
    writer.type("Roses bloom")
    writer.press("Ctrl+S")
    assert counts(writer.engine) == {"roses": 1, "bloom": 1}


def test_no_piece_of_a_secret_is_stored(writer):
    writer.type(
        "On COVID-19 and B2B" + ", we have more to say" * 8 + ".\n"
    )  # out of a label's reach
    writer.type("login Xk9#mPq2 and 4111 1111 1111 1111\npassword:")
    writer.press("Ctrl+Shift+C")
    writer.type(" Tulip\nmail quorbin@example.org")
    writer.close()
    assert {"covid-19", "b2b"} <= counts(writer.engine).keys()
    stored = stored_bytes(writer.engine)
    assert not [
        piece for piece in (b"xk9", b"mpq2", b"4111", b"tulip", b"quorbin") if piece in stored
    ]


def test_text_typed_while_paused_is_never_learned(writer, open_window):
    writer.type("Before. ")
    writer.press("Ctrl+Shift+P")
    writer.type("Roses blom early. ")
    assert writer.window.status.paused.isVisible()
    with Engine(writer.engine.profile.folder) as restarted:
        second = open_window(restarted)
        assert second.window.status.paused.isVisible()
        second.close()
    writer.window.status.paused.click()
    assert not writer.window.status.paused.isVisible()
    writer.editor.select(16, 16)
    writer.editor.session.type_text("o")
    writer.close()
    assert counts(writer.engine) == {"before": 1}


def test_forgetting_from_a_suggestions_menu(writer):
    writer.type("We met Zorvan today.")
    writer.open("Ask Zorv")
    slot = writer.pane.strip.slots[writer.offers.index("Zorvan")]
    middle = slot.rect().center()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, middle, slot.mapToGlobal(middle))
    QApplication.sendEvent(slot, event)
    writer.choose("Forget “Zorvan”")
    assert "Zorvan" not in writer.offers
    writer.close()
    assert b"zorvan" not in stored_bytes(writer.engine)


def test_a_forgotten_word_does_not_return_as_the_next_words_context(writer, qtbot):
    writer.type("We met Zorvan ")
    writer.pane.word_actions.forget("Zorvan")
    qtbot.waitUntil(lambda: not writer.pane.word_actions.runner.busy, timeout=30_000)
    writer.type("today.")
    writer.close()
    assert counts(writer.engine) == {"we": 1, "met": 1, "today": 1}
    assert b"zorvan" not in stored_bytes(writer.engine)


def test_blocking_with_keys_alone(writer):
    writer.type("The cake is mois")
    number = writer.offers.index("moist") + 1
    writer.press("Alt+W", "B", str(number))
    assert "moist" not in writer.offers
    assert "moist" in str(writer.engine.words.blocked())


def test_a_word_forgotten_elsewhere_is_not_written_back(writer):
    writer.type("We met Zorvan at the lake.")
    writer.leave_alone()
    with Engine(writer.engine.profile.folder) as other:
        other.words.forget("Zorvan")
    writer.press("Home", "Ctrl+Right")
    writer.type("also ")
    assert "Zorvan" not in offers_after(writer, "Zorv")
    assert b"zorvan" not in stored_bytes(writer.engine)


def test_a_failure_to_learn_is_shown_once_and_typing_goes_on(writer, monkeypatch):
    def fail(text, before):
        raise KeyboardError("The disk is full.")

    monkeypatch.setattr(writer.engine, "learn", fail)
    writer.type("One. ")
    writer.leave_alone()
    notices = writer.pane.notices
    assert (notices.isVisible(), notices.label.text()) == (True, "The disk is full.")
    notices.hide()
    writer.type("Two. ")
    writer.leave_alone()
    assert (notices.isVisible(), writer.text) == (False, "One. Two. |")


def test_a_damaged_profile_is_reported(open_window, tmp_path):
    with Engine(tmp_path / "damaged") as engine:
        engine.learn("Roses bloom.")
    for database in (tmp_path / "damaged").glob("*.sqlite*"):
        database.write_bytes(b"not a database" * 500)
    with Engine(tmp_path / "damaged") as engine:
        writer = open_window(engine)
        assert writer.pane.notices.isVisible()
        assert writer.pane.notices.label.text() == engine.profile.notice
        writer.close()
