"""The one assist of the windows that share an engine."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication

from keyboard_app.session.assist import AssistDriver
from keyboard_app.ui.editor.pane import EditorPane
from keyboard_app.ui.widgets.courier import Courier


class AssistController(QObject):
    changed = Signal()  # for widgets, since a signal lets go of one that is deleted

    def __init__(self, pane: EditorPane) -> None:
        super().__init__(pane)
        self.driver = AssistDriver(pane.engine, Courier(self).post)
        self.driver.changed.connect(self.changed.emit)


def controller_for(pane: EditorPane) -> AssistController:
    """Made when first wanted."""
    panes = [
        each
        for window in QApplication.topLevelWidgets()
        for each in window.findChildren(EditorPane)
        if each.engine is pane.engine
    ]
    for each in panes:
        if controller := each.findChild(AssistController):
            return controller
    controller = AssistController(pane)
    for each in panes:
        controller.driver.refined.connect(each.session.refresh)
        controller.driver.failed.connect(each.notices.show_once)
    if application := QApplication.instance():
        application.aboutToQuit.connect(controller.driver.close)
    return controller
