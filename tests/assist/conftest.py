import pytest

from tests.assist import tiny_model


@pytest.fixture(scope="session")
def model_folder(tmp_path_factory):
    return tiny_model.build(tmp_path_factory.mktemp("model"))
