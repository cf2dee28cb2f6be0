import pytest

PHRASE = "regards,\nPriya Raman\nHolloway House"


@pytest.mark.parametrize(
    ("page", "lines"),
    [
        ("Kind |", PHRASE.split("\n")),
        ("Kind |\n\nP.S.", ["regards,", "Priya Raman ↵ Holloway House"]),
        ("Kind |\nP.S.", ["regards, ↵ Priya Raman ↵ Holloway House"]),
    ],
)
def test_a_phrase_is_painted_only_on_lines_that_are_free(writer, page, lines):
    writer.open(page)
    writer.pane.grey.show(PHRASE)
    assert writer.pane.grey.lines() == lines


def test_a_long_phrase_wraps_between_words(writer):
    writer.open("We |")
    writer.pane.grey.show(phrase := "will answer your letter soon " * 8)
    lines = writer.pane.grey.lines()
    assert len(lines) > 1
    assert "".join(lines) == phrase


def test_the_key_of_a_phrase_that_fills_its_line_is_named_on_the_next(writer):
    writer.open("We |")
    grey, page, phrase = writer.pane.grey, writer.editor.viewport(), "will"
    room = page.width() - writer.editor.cursorRect().left()
    while writer.editor.fontMetrics().horizontalAdvance(phrase + "  l") < room:
        phrase += "l"
    grey.show(phrase)
    unnamed = page.grab().toImage()
    grey.show(phrase, "Ctrl+Enter")
    assert (grey.lines(), page.grab().toImage() != unnamed) == ([phrase], True)


def test_a_mark_is_painted_without_the_old_grey_text_and_its_own_follows(writer, qtbot):
    writer.type("Thank yo")
    grey = writer.window.pane.grey
    assert grey.text == "u"
    writer.type(",")
    assert grey.text == ""
    qtbot.waitUntil(lambda: grey.text.startswith(" "))
