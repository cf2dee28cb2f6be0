from PySide6.QtWidgets import QCheckBox

from keyboard_app.ui.dialogs.preferences import PreferencesDialog


def shown(writer):
    writer.qtbot.waitUntil(lambda: writer.pane.session.proofreader.is_idle)
    return writer.window.status.language.text().removesuffix(" ▾")


def test_the_status_bar_follows_the_writing(writer):
    writer.type("Thank you for the letter.\n")
    assert shown(writer) == "English"
    writer.type("Je voudrais vous parler de l'ecol\t")
    assert shown(writer) == "French"
    assert writer.editor.toPlainText().endswith("de l'école ")


def test_the_status_bar_can_fix_the_language(writer):
    writer.open("I would like a ")
    actions = {each.iconText(): each for each in writer.window.status.language.menu().actions()}
    actions["Always German"].trigger()
    writer.type("Wohn")
    assert shown(writer) == "Always German"
    assert "Wohnung" in writer.offers
    actions["Follow my writing"].trigger()
    assert shown(writer) == "English"


def test_preferences_limit_the_languages_but_keep_one(writer):
    writer.open("Je voudrais vous parler de mon ")
    dialog = PreferencesDialog(writer.pane, "Writing")
    boxes = {box.text(): box for box in dialog.findChildren(QCheckBox)}
    for name in ("French", "German", "Spanish", "English"):
        boxes[name].click()
    assert boxes["English"].isChecked()
    assert shown(writer) == "English"
    dialog.close()
