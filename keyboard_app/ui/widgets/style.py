"""Fusion, the one style that follows a palette on every system, less what is lost on dark."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QProxyStyle, QStyle, QStyleOption, QWidget

_Standard = QStyle.StandardPixmap
_GREY = "#8a9099"  # shows in every theme


class PlainStyle(QProxyStyle):
    def __init__(self) -> None:
        super().__init__("Fusion")

    def standardIcon(
        self, icon: _Standard, option: QStyleOption | None = None, widget: QWidget | None = None
    ) -> QIcon:
        if icon in (_Standard.SP_TitleBarCloseButton, _Standard.SP_TitleBarNormalButton):
            return _dock_icon(cross=icon == _Standard.SP_TitleBarCloseButton)
        if icon.name.startswith("SP_Dialog"):
            return QIcon()
        return super().standardIcon(icon, option, widget)

    def drawPrimitive(
        self,
        element: QStyle.PrimitiveElement,
        option: QStyleOption,
        painter: QPainter,
        widget: QWidget | None = None,
    ) -> None:
        super().drawPrimitive(element, option, painter, widget)
        is_round = element == QStyle.PrimitiveElement.PE_IndicatorRadioButton
        if is_round or element == QStyle.PrimitiveElement.PE_IndicatorCheckBox:
            box = QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5)
            radius = box.width() / 2 if is_round else 1
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(_GREY))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, radius, radius)
            painter.restore()


def _dock_icon(cross: bool) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(_GREY), 7, c=Qt.PenCapStyle.RoundCap))
        if cross:
            painter.drawLine(7, 7, 41, 41)
            painter.drawLine(7, 41, 41, 7)
        else:
            painter.drawRoundedRect(5, 7, 38, 34, 5, 5)
    return QIcon(picture)
