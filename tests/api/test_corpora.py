import shutil

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.corpus import gathering
from tests.probes import bytes_on_disk, offered

DISCLAIMER = "This message is confidential and meant only for its addressee. " * 5


def imported(engine, word):
    return sum(each.imported for each in engine.words.learned(word) if each.text.lower() == word)


def message(number, body):
    return (
        f"From me Mon Jun 01 10:00:00 2009\nFrom: me@example.org\nSubject: {number}\n\n{body}\n\n"
    )


def test_a_folder_s_good_files_are_learned_once_and_the_others_named(engine, write):
    for encoding in ("utf-8", "utf-16", "cp1252"):
        write(
            f"in/{encoding}.txt",
            f"Zorvan’s café opens at {len(encoding)} {encoding[0]}.\r\n".encode(encoding),
        )
    write("in/empty.txt", "")
    folder = write("in/photo.txt", bytes(range(256)) * 9).parent
    report = engine.import_corpus([folder])
    assert (report.name, report.files, report.words, report.new_words) == ("in", 3, 15, 1)
    causes = {path.name: cause for path, cause in report.skipped}
    assert "empty" in causes["empty.txt"]
    assert "binary" in causes["photo.txt"]
    assert offered(engine, "Zorvan's ")[0] == "café"

    again = engine.import_corpus([folder])
    assert (again.words, again.unchanged, imported(engine, "café")) == (0, 3, 3)
    assert len(engine.corpora.list()) == 1


@pytest.mark.parametrize("order", [1, -1])
def test_a_file_counts_once_however_it_is_reached(engine, write, order):
    mailbox = write("Mail/2019.mbox", message(1, "Thanks, walrus.") + message(2, "Thanks, walrus."))
    copy = write("copy.mbox", mailbox.read_bytes())
    for path in [mailbox.parent, mailbox, copy][::order]:
        engine.import_corpus([path])
    assert imported(engine, "walrus") == 2
    engine.corpora.remove("Mail")
    assert imported(engine, "walrus") == 2


def test_a_disclaimer_counts_once_and_a_sign_off_every_time(engine, write):
    quoted = "From: Sam\nSent: Monday\nTo: Me\nSubject: Hi\n\nThe walrus asked."
    bodies = (f"Reply {n}.\n\nKind regards\n\n{DISCLAIMER}\n\n{quoted}" for n in range(4))
    engine.import_corpus([write("sent.mbox", "".join(map(message, range(4), bodies)))])
    counts = [imported(engine, word) for word in ("regards", "confidential", "walrus")]
    assert counts == [4, 5, 0]


def test_a_rare_term_in_many_documents_is_offered(engine, write):
    paths = [
        write(f"{n}.txt", f"Patient {n} needs a thoracentesis and then apixaban.") for n in range(8)
    ]
    engine.import_corpus(paths)
    assert offered(engine, "needs a thorac")[0] == "thoracentesis"
    assert engine.words.review() == []


def test_a_typo_in_a_corpus_is_not_offered(engine, write):
    engine.import_corpus([write("a.txt", "I left becuase it rained.")])
    assert "becuase" not in offered(engine, "I left bec", 50)


def test_switching_refreshing_and_removing(engine, write):
    path = write("notes.txt", "Ask Zorvan.")
    engine.import_corpus(path)
    engine.corpora.switch("notes.txt", False)
    assert "Zorvan" not in offered(engine, "Ask Zo")
    path.write_text("Ask Zoltrix.")
    engine.corpora.refresh("notes.txt")
    assert "Zoltrix" not in offered(engine, "Ask Zo")
    engine.corpora.switch("notes.txt", True)
    assert {"Zorvan", "Zoltrix"} & set(offered(engine, "Ask Zo")) == {"Zoltrix"}
    engine.corpora.remove("notes.txt")
    assert engine.corpora.list() == []
    assert b"zoltrix" not in bytes_on_disk(engine)


@pytest.mark.parametrize("lose", [shutil.rmtree, lambda folder: (folder / "a.txt").unlink()])
def test_a_corpus_whose_files_are_gone_is_kept(engine, write, lose):
    folder = write("letters/a.txt", "Ask Zorvan.").parent
    engine.import_corpus([folder])
    lose(folder)
    with pytest.raises(KeyboardError, match="kept"):
        engine.corpora.refresh("letters")
    assert offered(engine, "Ask Zo")[0] == "Zorvan"


def test_two_files_of_one_name_are_two_corpora(engine, write):
    names = [engine.import_corpus([write(f"{n}/a.txt", f"Word {n}")]).name for n in "xy"]
    assert names == ["a.txt", "a.txt (2)"]


def test_a_cancelled_import_changes_nothing(engine, write):
    def cancel(step):
        if step.fraction > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        engine.import_corpus([write("a.txt", "Ask Zorvan.")], cancel)
    assert engine.corpora.list() == []


def test_a_file_past_the_word_limit_is_refused_whole(engine, write, monkeypatch):
    monkeypatch.setattr(gathering, "MAX_WORDS", 5)
    report = engine.import_corpus([write("a.txt", "Zorvan " * 6), write("b.txt", "A short one.")])
    assert (report.words, [path.name for path, _ in report.skipped]) == (3, ["a.txt"])
    assert b"zorvan" not in bytes_on_disk(engine)


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_spoilt_index_is_rebuilt(tmp_path, write, spoil):
    with Engine(tmp_path / "profile") as engine:
        engine.import_corpus([write("a.txt", "Ask Zorvan.")])
    spoil(next((tmp_path / "profile").rglob("counts2.npy")))
    with Engine(tmp_path / "profile") as engine:
        assert offered(engine, "Ask Zo")[0] == "Zorvan"


@pytest.mark.parametrize("lose", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_refreshing_names_the_files_whose_words_it_drops(engine, write, lose):
    write("letters/a.txt", "Ask Zorvan.")
    gone = write("letters/b.txt", "Ask Zoltrix.")
    assert engine.import_corpus([gone.parent]).dropped == []
    lose(gone)
    report = engine.corpora.refresh("letters")
    assert report.dropped == [gone]
    assert "no longer in the corpus: 1 file (b.txt)" in report.summary()[-1]
