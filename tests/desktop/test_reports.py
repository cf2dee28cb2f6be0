"""What a program reports around its caret: how it is read, and when it is believed."""

import pytest

pytest.importorskip("jeepney", reason="IBus needs Linux")

from keyboard_app.desktop.focus import Focus
from keyboard_app.desktop.ibus import messages, reports, wire
from keyboard_app.desktop.ibus.client import Client
from keyboard_app.desktop.ibus.predictor import Predictor
from keyboard_app.desktop.rewrite import Rewrite


@pytest.fixture
def predictor(engine):
    predictor = Predictor(engine, lambda _: None, lambda: ("", False))
    predictor.answer(messages.Entered(Focus("notes")))
    return predictor


def write(predictor, text):
    """The last key's rewrite."""
    for character in text:
        names = ("Tab",) if character == "\t" else ()
        response = predictor.answer(messages.KeyEvent(names, character, held_back=True))
    return response.rewrite


def report(predictor, *texts):
    for text in texts:
        predictor.answer(messages.Reported(((text, ""),)))


@pytest.mark.parametrize(
    ("client", "offset"), [("gtk3-im:x", 3), ("QIBusInputContext", 4), ("gnome-shell", 7)]
)
def test_each_toolkit_counts_the_caret_in_its_own_way(client, offset):
    reported = Client(None, None, client).report(wire.text("é😀 ab"), offset, offset)
    assert reported.readings == (("é😀 ", "ab"),)


def test_text_that_was_not_typed_through_us_is_not_kept(predictor):
    report(predictor, "h", "hunter2")
    assert predictor.program.before == ""
    write(predictor, "x")
    report(predictor, "Dear x")
    assert predictor.program.before == "Dear x"


def test_late_reports_are_no_foreign_edits(predictor):
    write(predictor, "A")
    report(predictor, "A")
    write(predictor, " wonderf\t. Everyb\t")
    report(predictor, "A wonderful", "A wonderful ", "A wonderful", "A wonderful. E")
    assert write(predictor, ",") == Rewrite(erased=" ")


def test_an_edit_that_the_program_never_showed_is_not_erased(predictor, monkeypatch):
    write(predictor, "A wonderf")
    report(predictor, "A wonderf")
    write(predictor, "\t")
    later = reports.monotonic() + 5
    monkeypatch.setattr(reports, "monotonic", lambda: later)
    assert write(predictor, ".") is None
