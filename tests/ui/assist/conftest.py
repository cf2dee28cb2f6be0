from tests.assist.conftest import hub, hub_cache  # noqa: F401
