import sys

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtWidgets import QFileDialog

from tests.probes import MARKUP


def drop(writer, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    writer.editor.insertFromMimeData(data)


def test_typing_goes_on_and_the_new_words_are_offered_at_the_end(
    writer, tools, settle, pick, tmp_path
):
    folder = tmp_path / "Écrits"
    folder.mkdir()
    (folder / "good.txt").write_text("We sailed with Zorvan to the harbour.")
    (bad := folder / f"{MARKUP}bad.txt").write_bytes(bytes(range(256)) * 8)
    pick(folder)
    writer.choose("Folder")
    assert tools.banner.bar.isVisible()
    writer.type("Zor")
    assert "Zorvan" not in writer.offers
    settle()
    assert "Zorvan" in writer.offers
    assert writer.editor.hasFocus()
    assert "7 words from 1 file as “Écrits”" in tools.banner.report.text()
    assert f"Skipped {bad}: " in tools.banner.skipped.toPlainText()
    tools.banner.dismiss.click()
    assert tools.banner.isHidden()


def test_cancelling_changes_nothing_and_drops_what_waits(writer, tools, engine, pick, notes):
    pick(notes)
    writer.choose("Files")
    writer.choose("Files")
    tools.banner.cancel.click()
    assert not tools.importer.busy
    assert tools.banner.report.text() == "The import was cancelled."
    assert engine.corpora.list() == []


def test_imports_wait_their_turn_and_no_skipped_file_goes_untold(tools, settle, notes, tmp_path):
    tools.importer.add([tmp_path / "gone.txt"])
    tools.importer.add([notes])
    settle()
    assert notes.name in tools.banner.report.text()
    assert "gone.txt: It does not exist." in tools.banner.skipped.toPlainText()


def test_a_process_that_cannot_start_is_reported(tools, settle, notes, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(notes.with_name("no-python")))
    tools.importer.add([notes])
    settle()
    assert "could not start" in tools.banner.report.text()
    assert tools.banner.bar.isHidden()


def test_a_drop_is_never_imported_without_asking(writer, tools, engine, settle, answering, notes):
    with answering("Cancel") as asked:
        drop(writer, notes)
    assert asked == [f"Open “{notes.name}”, or import it?"]
    with answering("Enter"):
        drop(writer, notes)
    assert writer.editor.text() == notes.read_text()
    assert not tools.importer.busy
    with answering("Import"):
        drop(writer, notes)
    settle()
    assert [corpus.name for corpus in engine.corpora.list()] == [notes.name]


def test_closing_cancels_an_import_and_finishes_a_forget(writer, tools, engine, notes):
    engine.learn("We met Quillon today.")
    tools.importer.add([notes])
    tools.runner.forget("Quillon")
    writer.close()
    assert engine.corpora.list() == []
    assert engine.words.learned("quillon") == []


def test_the_dialogs_open_in_the_documents_folder(writer, user_data_dir, monkeypatch):
    starts = []
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *a: (starts.append(a[2]), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *a: starts.append(a[2]))
    writer.choose("Files")
    writer.choose("Folder")
    assert starts == [str(user_data_dir.parent)] * 2
