"""Where a file dialog opens. Qt's choice is the working folder, often the program's own."""

import os
from pathlib import Path

from PySide6.QtCore import QStandardPaths


def documents_folder() -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(documents) if os.access(documents, os.W_OK) else Path.home()
