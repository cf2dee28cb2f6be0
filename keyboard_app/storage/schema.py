"""The profile's format. A change raises FORMAT and adds a migration, with a fixture to test it."""

APPLICATION_ID = 0x4B455942  # "KEYB"
FORMAT = 2

# A row that soundness.py does not expect is taken for damage, so change the two together.
TABLES = {
    # Numbers are the profile's own, so they outlive any base model, and are never used twice.
    "words": "id INTEGER PRIMARY KEY AUTOINCREMENT, word TEXT UNIQUE NOT NULL",
    "forms": """word TEXT, form TEXT, inside INTEGER, first INTEGER, PRIMARY KEY (word, form)""",
    # context: up to four numbers, u32. entries: (number u32, count u32, weight f32).
    "followers": "context BLOB PRIMARY KEY, entries BLOB NOT NULL",
    # list: dictionary, blocked, review or abbreviations.
    "lists": "list TEXT, word TEXT, text TEXT NOT NULL, PRIMARY KEY (list, word)",
    # paths and documents: JSON. forms: one a line. symbols: i32, each a line number in forms.
    "corpora": """id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE NOT NULL,
        enabled INTEGER, imported TEXT, words INTEGER, files INTEGER, paths TEXT,
        documents TEXT, forms TEXT, symbols BLOB""",
    "settings": "name TEXT PRIMARY KEY, value TEXT NOT NULL",
    "keystrokes": "day TEXT PRIMARY KEY, pressed INTEGER, saved INTEGER",
    # The latest typing in order: see models/history.py.
    "history": "id INTEGER PRIMARY KEY, forms TEXT NOT NULL",
}
_FIRST_TABLES = 7  # `salvage` finds tables by their order in the file, so later ones go last

# By format: the statements that lead to the next. They are never edited once released.
MIGRATIONS = {
    # Format 2's corpora may also hold details (text/details.py), which format 1's simply lack.
    1: ["CREATE TABLE history (id INTEGER PRIMARY KEY, forms TEXT NOT NULL)"],
}

# A part's stamp changes with the part, which tells other processes what to read again.
STAMPS = "stamps (part TEXT PRIMARY KEY, stamp TEXT NOT NULL)"


def creation() -> list[str]:
    tables = [f"CREATE TABLE {name} ({columns})" for name, columns in TABLES.items()]
    return [
        *tables[:_FIRST_TABLES],
        f"CREATE TABLE {STAMPS}",
        *tables[_FIRST_TABLES:],
        f"PRAGMA application_id = {APPLICATION_ID}",
        f"PRAGMA user_version = {FORMAT}",
    ]
