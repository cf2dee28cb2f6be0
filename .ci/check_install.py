"""Run by an installed copy's own Python: opens the window, and uses all that starts a process.

An installer leaves out much of Qt and of the standard library, so this needs only the product.
With a file's name as its argument, it leaves a picture of the window there.
"""

import os
import pkgutil
import sys
import time
import traceback
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

import keyboard_app
from keyboard_app.session.assist import AssistState
from keyboard_app.ui.assist.controller import controller_for
from keyboard_app.ui.window import MainWindow

TESTS = Path(__file__).resolve().parents[1] / "tests"
PATIENCE = 180  # seconds
SENTENCE = "We saw the {0} by the river, and then we fed the {0} some bread."
PDF = """%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 900 800]/Contents 4 0 R
/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>> endobj
4 0 obj <<>> stream
BT /F 10 Tf 50 750 Td (TEXT) Tj ET
endstream endobj
trailer <</Root 1 0 R>>
"""
DOCUMENTS = {  # each needs another library; the word is one that only it can teach
    "quillowbeak.txt": "TEXT The café was closed.",
    "quillowfin.html": "<p>TEXT</p>",
    "quillowmane.md": "# Notes\n\nTEXT",
    "quillowpaw.pdf": PDF,
    "quillowtail.rtf": r"{\rtf1 TEXT}",
}


def import_every_module():
    others = ("speech.sapi",) if sys.platform == "linux" else ("ibus", "x11", "speech.dispatcher")
    for module in pkgutil.walk_packages(keyboard_app.__path__, "keyboard_app."):
        if not module.name.removeprefix("keyboard_app.desktop.").startswith(others):
            import_module(module.name)
    import_module("PySide6.QtPrintSupport")  # which waits for File > Print


def wait_for(is_done):
    give_up = time.monotonic() + PATIENCE
    while not is_done():
        assert time.monotonic() < give_up, "it took too long"
        QApplication.processEvents()
        time.sleep(0.01)


def type_into(window, text):
    for character in text:
        key = Qt.Key.Key_Tab if character == "\t" else Qt.Key.Key_unknown
        event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, character)
        QApplication.sendEvent(window.editor, event)


def use(window, folder):
    engine, tools = window.pane.engine, window.profile_tools
    assert not window.windowIcon().pixmap(32).isNull(), "the icon cannot be drawn"
    type_into(window, "How are \t")
    assert window.editor.toPlainText() == "How are you ", window.editor.toPlainText()

    def known():
        offered = {each.text for each in engine.suggest("We saw the quillow", 9)}
        return offered & {Path(name).stem for name in DOCUMENTS}

    (letters := folder / "letters").mkdir()
    for name, form in DOCUMENTS.items():
        text = form.replace("TEXT", SENTENCE.format(Path(name).stem))
        (letters / name).write_bytes(text.encode("cp1252"))
    tools.importer.add([letters])
    wait_for(lambda: not tools.importer.busy)
    assert len(known()) == len(DOCUMENTS), f"the import taught only {known()}"

    window.pane.word_actions.forget("quillowpaw")
    wait_for(lambda: not tools.runner.busy)
    assert len(known()) == len(DOCUMENTS) - 1, f"after forgetting, {known()} are known"

    assist = controller_for(window.pane).driver
    assist.switch_on()
    wait_for(lambda: assist.state in (AssistState.ON, AssistState.OFF))
    assert assist.state is AssistState.ON, "the assist did not start"
    if len(sys.argv) > 1:
        type_into(window, "today? We saw teh quillow")
        shown_by = time.monotonic() + 3
        wait_for(lambda: time.monotonic() > shown_by)
        window.grab().save(sys.argv[1])
    assist.close()


def open_the_window(folder):
    show = MainWindow.show

    def use_and_close(window):
        try:
            use(window, folder)
        except BaseException:
            traceback.print_exc()
            sys.stderr.flush()
            os._exit(1)  # or the product would catch it, and carry on
        QApplication.exit()

    def show_and_use(window):
        show(window)
        QTimer.singleShot(0, lambda: use_and_close(window))

    MainWindow.show = show_and_use
    start = entry_points(group="gui_scripts")["keyboard-app-window"].load()
    assert start(["--profile", str(folder / "profile")]) == 0


def main():
    assert TESTS.parent not in Path(keyboard_app.__file__).parents[:2], "not an installed copy"
    import_every_module()
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        model = run_path(TESTS / "assist/tiny_model.py")["build"](folder / "model")
        with run_path(TESTS / "assist/stand_in_hub.py")["serving"](model) as hub:
            os.environ |= {"HF_ENDPOINT": hub.address, "HF_HUB_OFFLINE": "0", "NO_PROXY": "*"}
            os.environ |= {"HF_HOME": name, "XDG_CACHE_HOME": name}
            open_the_window(folder)
    print("The installed copy suggests, imports, forgets and switches on the assist.")


main()
