import pytest

from keyboard_app.corpus.readers import read_documents


@pytest.fixture
def read(tmp_path):
    """Writes a file, and gives the documents read from it."""

    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_documents(path))

    return read
