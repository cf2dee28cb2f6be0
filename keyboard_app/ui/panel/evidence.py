"""Why one word is predicted: its sources, the counts behind it, and its estimate at each order."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from keyboard_app.api.inspect import Explanation, Prediction
from keyboard_app.ui.widgets.access import announce
from keyboard_app.ui.widgets.labels import caption, heading, label, percent
from keyboard_app.ui.widgets.theme import colours

_WORTH_NAMING = 0.005


class EvidenceView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = heading()
        self.sources = label()
        self.counts = label()
        self.orders = OrderChart()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        about_orders = caption("At each order, from the words before it alone:")
        for widget in self.title, self.sources, self.counts, about_orders, self.orders:
            column.addWidget(widget)

    def explain(self, prediction: Prediction, explanation: Explanation) -> None:
        ranked = sorted(prediction.sources.items(), key=lambda pair: -pair[1])
        shares = [
            f"{part / prediction.probability:.0%} {source}"
            for source, part in ranked
            if part > _WORTH_NAMING * prediction.probability
        ]
        self.title.setText(f"Why “{prediction.text}”")
        self.sources.setText(f"Sources: {', '.join(shares)}.")
        counts = "\n".join(f"• {each.sentence}" for each in explanation.evidence)
        self.counts.setText(counts or "It is not in your typing, your corpora or this document.")
        self.orders.show_orders(explanation.orders)
        announce(self, f"{self.sources.text()} {self.counts.text()}")


class OrderChart(QWidget):
    """A column for each model, from the unigram up."""

    def __init__(self) -> None:
        super().__init__()
        self.orders: list[float] = []
        self.setAccessibleName("Estimate at each order")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        return QSize(0, 4 * self.fontMetrics().height())

    def show_orders(self, orders: list[float]) -> None:
        self.orders = orders
        self.setAccessibleDescription(
            ", ".join(f"{n}-gram {percent(each)}" for n, each in enumerate(orders, 1))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, centred = colours(), Qt.AlignmentFlag.AlignCenter
        with QPainter(self) as painter:
            font = painter.font()
            font.setPointSizeF(font.pointSizeF() * 0.88)
            painter.setFont(font)
            line = painter.fontMetrics().height()
            floor = self.height() - line
            for at, probability in enumerate(self.orders):
                step = self.width() // len(self.orders)
                height = max(round((floor - line) * probability / (max(self.orders) or 1)), 1)
                left, top = at * step, floor - height
                painter.fillRect(left + step // 4, top, step // 2, height, theme.accent)
                painter.setPen(theme.text)
                painter.drawText(QRect(left, top - line, step, line), centred, percent(probability))
                painter.setPen(theme.faint)
                painter.drawText(QRect(left, floor, step, line), centred, f"{at + 1}-gram")
