from tests.assist.conftest import hub  # noqa: F401
