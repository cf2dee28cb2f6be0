"""Printing and saving as PDF: black on white, in the page's own font and spacing."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QFont,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextLayout,
    QTextLine,
)
from PySide6.QtWidgets import QFileDialog, QProgressDialog

from keyboard_app.storage.atomic import replace_file
from keyboard_app.ui.editor.page import Page
from keyboard_app.ui.files import questions

_MARGINS = QMarginsF(22, 20, 22, 14)  # millimetres
_FOOT = 28  # points, for the page's number
_NUMBER_SIZE = 9
_PATIENCE_MS = 400  # then the progress shows

_Sheet = list[tuple[QTextLayout, QTextLine, float]]  # each line, with its paragraph and its top


def print_page(page: Page, title: str) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    dialog = QPrintDialog(printer, page.window())
    dialog.setOption(
        QPrintDialog.PrintDialogOption.PrintSelection, page.textCursor().hasSelection()
    )
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return
    is_part = printer.printRange() == QPrinter.PrintRange.Selection
    text = page.read(*page.selection()) if is_part else page.text()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    painter = QPainter()
    if painter.begin(printer):
        if not _draw(page, text, printer, painter, copies):
            printer.abort()
        if painter.end() or printer.printerState() == QPrinter.PrinterState.Aborted:
            return
    questions.tell(page.window(), "The text was not printed.", "The printer did not take it.")


def save_pdf(page: Page, proposed: Path) -> Path | None:
    dialog = QFileDialog(page.window(), "Save as PDF", str(proposed), "PDF files (*.pdf)")
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix("pdf")
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    path = Path(dialog.selectedFiles()[0])
    if path.suffix.lower() != ".pdf" and path.exists():  # such as the text's own file
        detail = "It is not a PDF, so it was left as it is. Choose a name that ends in .pdf."
    elif (data := _pdf(page, path.stem)) is None:
        return None
    else:
        try:
            replace_file(path, data)
        except OSError as error:
            detail = f"{error.strerror}."
        else:
            return path
    questions.tell(page.window(), f"“{path.name}” was not saved.", detail)
    return None


def _pdf(page: Page, title: str) -> bytes | None:
    """In memory, so that a failure leaves any earlier file whole."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    is_american = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if is_american else QPageSize.PageSizeId.A4)
    writer.setPageMargins(_MARGINS, QPageLayout.Unit.Millimeter)
    with QPainter(writer) as painter:
        is_whole = _draw(page, page.text(), writer, painter)
    return bytes(buffer.data().data()) if is_whole else None


def _draw(
    page: Page, text: str, device: QPagedPaintDevice, painter: QPainter, copies: int = 1
) -> bool:
    """A sheet at a time, so that a long text takes little memory. False if it was cancelled."""
    progress = QProgressDialog("Laying out the pages…", "Cancel", 0, len(text) + 2, page.window())
    progress.setWindowModality(Qt.WindowModality.WindowModal)
    progress.setMinimumDuration(_PATIENCE_MS)
    foot = _FOOT * device.logicalDpiY() / 72
    body = QRectF(0, 0, device.width(), device.height() - foot)
    wanted, is_first = device.pageRanges(), True
    painter.setFont(QFont(page.font().families()[-1], _NUMBER_SIZE))
    try:
        for _ in range(copies):
            for number, (sheet, done) in enumerate(_sheets(page, text, device, body), 1):
                progress.setValue(done)
                if progress.wasCanceled():
                    return False
                if wanted.isEmpty() or wanted.contains(number):
                    if not is_first:
                        device.newPage()
                    is_first = False
                    for _paragraph, line, top in sheet:
                        line.draw(painter, QPointF(0, top))
                    below = Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom
                    painter.drawText(body.adjusted(0, 0, 0, foot), below, str(number))
        return True
    finally:
        progress.deleteLater()


def _sheets(
    page: Page, text: str, device: QPagedPaintDevice, body: QRectF
) -> Iterator[tuple[_Sheet, int]]:
    """Each with the number of characters before it."""
    scale = device.logicalDpiX() / page.logicalDpiX()  # Qt scales only the gaps between letters
    font, option = QFont(page.font(), device), page.document().defaultTextOption()
    font.setWordSpacing(scale * font.wordSpacing())
    option.setTabStopDistance(scale * option.tabStopDistance())
    sheet: _Sheet = []
    top, done = 0.0, 0
    for paragraph in text.rstrip("\n").split("\n"):
        layout = QTextLayout(paragraph, font, device)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLeadingIncluded(True)
            line.setLineWidth(body.width())
        layout.endLayout()
        for line in map(layout.lineAt, range(layout.lineCount())):
            if sheet and top + line.height() > body.height():
                yield sheet, done
                sheet, top = [], 0
            sheet.append((layout, line, top - line.y()))
            top += line.height()
        done += len(paragraph) + 1
    yield sheet, done
