import pytest

from tests.typist import Typist


@pytest.fixture
def typist(engine):
    return Typist(engine)
