import pytest

GREEK = "Άννα… καλημέρα σας, ευχαριστώ πολύ για το γράμμα σας."


def test_a_guess_is_told_until_it_is_settled(person, writer, letter):
    letter.write_bytes(GREEK.encode("cp1253"))
    window = writer.window
    window.files.start(letter)
    notices = window.pane.notices
    assert "Windows-1253, which is a guess" in notices.label.text()
    assert window.files.status.text().startswith("Windows-1253 (guessed)")
    window.files.convert_action.trigger()
    assert letter.read_bytes() == GREEK.encode()
    assert notices.isHidden()
    assert not window.files.convert_action.isEnabled()


def test_reopening_in_another_encoding_is_remembered(make_window, person, letter):
    letter.write_bytes("ąž".encode("cp775"))
    window = make_window(letter)
    assert window.text() != "ąž"
    person.will("Baltic (CP775)")
    window.files.reopen_action.trigger()
    assert (window.text(), person.seen) == ("ąž", ["ąž"])
    again = make_window(letter)
    assert (again.text(), again.warnings) == ("ąž", [])
    letter.write_bytes("Changed: né".encode())
    assert make_window(letter).text() == "Changed: né"


def test_reopening_asks_about_unsaved_text(make_window, person, letter):
    window = make_window(letter)
    window.editor.insertPlainText("New ")
    person.will("Western (Windows-1252)", "Cancel")
    window.files.reopen_action.trigger()
    assert window.text() == "New Old text\n"


def test_a_mixture_is_explained_and_can_be_mended(make_window, person, letter):
    letter.write_bytes("It’s here.\n".encode() + "It’s a café.".encode("cp1252"))
    person.will("Choose an encoding…", "Unicode (UTF-8 mixed with Windows-1252)")
    window = make_window(letter)
    assert "line 2 is not UTF-8" in person.seen[0]
    assert window.files.save()
    assert letter.read_bytes() == "It’s here.\nIt’s a café.".encode()


@pytest.mark.parametrize(
    "text",
    [
        *("\x1b[31mred\x1b[0m", "a\0b\0c\0d\0e\0f\0", "\0\1\2", "%PDF-1.4", '\x1b$B$"\x1b(B'),
        *("a\ufffeb", "a\ufdd0b\ufdd1c", "a\uffffb", "NESTLɮ"),
    ],
    ids=ascii,
)
def test_what_was_saved_is_opened(make_window, person, tmp_path, text):
    window = make_window(path := tmp_path / "new.txt")
    window.editor.insertPlainText(text)
    assert window.files.save()
    assert make_window(path).text() == window.text()


def test_an_edit_does_not_change_the_guess(make_window, letter):
    letter.write_bytes(GREEK.encode("cp1253"))
    window = make_window(letter)
    window.editor.selectAll()
    window.editor.insertPlainText("Plain words, and one ω")
    assert window.files.save()
    assert make_window(letter).text() == "Plain words, and one ω"
