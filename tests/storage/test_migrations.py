import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from keyboard_app import Engine, KeyboardError
from keyboard_app.storage import schema
from keyboard_app.storage.connection import new_in_memory

FORMAT_1 = Path(__file__).parents[1] / "api/format-1.sqlite3"


@pytest.fixture
def path(tmp_path):
    return Path(shutil.copy(FORMAT_1, tmp_path / "profile.sqlite3"))


def rows(path, sql):
    with closing(sqlite3.connect(path)) as link:
        return link.execute(sql).fetchall()


def test_every_older_format_has_a_migration():
    assert list(schema.MIGRATIONS) == list(range(1, schema.FORMAT))


def test_a_migrated_profile_is_laid_out_as_a_new_one_and_keeps_every_row(path):
    tables = ["words", "forms", "followers", "lists", "corpora", "settings", "keystrokes"]
    before = [rows(path, f"SELECT * FROM {table}") for table in tables]
    Engine(path.parent).close()
    assert [rows(path, f"SELECT * FROM {table}") for table in tables] == before
    assert rows(path, "PRAGMA user_version") == [(schema.FORMAT,)]
    layout = "SELECT name, rootpage, sql FROM sqlite_master ORDER BY name"
    with closing(new_in_memory()) as new:
        assert rows(path, layout) == new.execute(layout).fetchall()


def test_a_migration_that_fails_changes_nothing(path, monkeypatch):
    monkeypatch.setitem(schema.MIGRATIONS, 1, [*schema.MIGRATIONS[1], "SELECT no_such_column"])
    with pytest.raises(KeyboardError):
        Engine(path.parent)
    assert rows(path, "PRAGMA user_version") == [(1,)]
    assert not rows(path, "SELECT * FROM sqlite_master WHERE name = 'history'")


def test_restoring_goes_by_column_name_and_leaves_the_export_alone(path, tmp_path):
    with closing(sqlite3.connect(path)) as link:
        link.executescript(
            """DROP TABLE keystrokes;
               CREATE TABLE keystrokes (day TEXT PRIMARY KEY, saved INTEGER, pressed INTEGER);
               INSERT INTO keystrokes VALUES ('2020-01-01', 3, 100);"""
        )
    before = path.read_bytes()
    with Engine(tmp_path / "new") as engine:
        engine.profile.restore(path)
        assert engine.profile.keys_saved() == (0, 3)
    assert path.read_bytes() == before
