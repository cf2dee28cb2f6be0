import pytest
from font_source_sans_pro import font_files_ttf
from PySide6.QtCore import QEvent, QStandardPaths, Qt
from PySide6.QtGui import QFont, QFontDatabase, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu

from tests.typist import let_time_pass


class Writer:
    """Someone at a real window, pressing keys. In their texts, | stands for the caret."""

    def __init__(self, qtbot, engine):
        from keyboard_app.ui.window import MainWindow

        self.qtbot = qtbot
        self.engine = engine
        self.window = MainWindow(engine)
        self.pane = self.window.pane
        self.editor = self.window.editor
        self.window.show()
        self.window.activateWindow()
        qtbot.waitUntil(self.editor.hasFocus)

    def close(self):
        self.editor.document().setModified(False)
        self.window.close()

    def open(self, text):
        before, _, after = text.partition("|")
        self.editor.setPlainText(before + after)
        position = len(before.encode("utf-16-le")) // 2
        self.editor.select(position, position)
        self.editor.session.catch_up()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def type(self, text):
        for character in text:
            if character in "\n\t\b":
                self.press({"\n": "Return", "\t": "Tab", "\b": "Backspace"}[character])
            else:
                self.send(Qt.Key.Key_unknown, text=character)

    def send(self, key, held=Qt.KeyboardModifier.NoModifier, text="", place=0, repeat=False):
        event = QKeyEvent(QEvent.Type.KeyPress, key, held, place, 0, 0, text, repeat)
        QApplication.sendEvent(QApplication.focusWidget() or self.editor, event)

    def press(self, *keys):
        for key in keys:
            chord = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or QApplication.focusWidget()
            QTest.keyClick(target, chord.key(), chord.keyboardModifiers())

    def take(self, word):
        assert word in self.offers
        self.press(f"Ctrl+{self.offers.index(word) + 1}")

    def choose(self, text):
        """Click an entry of the open context menu, or else of the menu bar."""
        popup = QApplication.activePopupWidget()
        menus = [popup] if popup else self.window.menuBar().findChildren(QMenu)
        actions = [action for menu in menus for action in menu.actions()]
        (action,) = [each for each in actions if each.iconText().rstrip("…") == text]
        if popup:
            QTest.mouseClick(
                popup, Qt.MouseButton.LeftButton, pos=popup.actionGeometry(action).center()
            )
            self.window.activateWindow()
            self.qtbot.waitUntil(self.editor.hasFocus)
        else:
            action.trigger()

    def leave_alone(self):
        """Let the seconds pass after which a finished sentence is learned."""
        let_time_pass(self.pane.session.agenda)

    @property
    def text(self):
        at = self.editor.textCursor().position()
        return f"{self.editor.read(0, at)}|{self.editor.read(at, self.editor.length())}"

    @property
    def offers(self):
        return [slot.accessibleName() for slot in self.pane.strip.slots if slot.candidate]

    @property
    def grey(self):
        return self.pane.grey.text

    @property
    def marks(self):
        self.qtbot.waitUntil(lambda: self.pane.session.proofreader.is_idle)
        return self.pane.session.proofreader.marks

    @property
    def underlined(self):
        return [self.editor.read(mark.start, mark.end) for mark in self.marks]


@pytest.fixture(scope="session", autouse=True)
def one_font(qapp):
    """So that sizes and line breaks are the same on every machine."""
    font = QFontDatabase.addApplicationFont(font_files_ttf["SourceSansPro"])
    qapp.setFont(QFont(QFontDatabase.applicationFontFamilies(font), 11))


@pytest.fixture(autouse=True)
def documents_folder(user_data_dir, monkeypatch):
    """Windows finds the real one whatever the environment says."""
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(user_data_dir.parent))


@pytest.fixture
def open_window(qtbot, engine):
    """Opens another window, on the test's engine unless given one."""
    writers = []

    def open_window(on=engine):
        writers.append(Writer(qtbot, on))
        return writers[-1]

    yield open_window
    for writer in writers:
        if writer.window.isVisible():
            writer.close()
        writer.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()


@pytest.fixture
def writer(open_window):
    return open_window()
