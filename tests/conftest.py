"""No test reads or writes the user's own cache, or sees another test's."""

from uuid import uuid4

import pytest


@pytest.fixture(scope="session", autouse=True)
def _cache_of_shared_fixtures(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield tmp_path_factory.mktemp("caches")


@pytest.fixture(autouse=True)
def cache_folder(_cache_of_shared_fixtures, monkeypatch):
    """Where this test's runs keep their cache. It does not exist until one of them writes."""
    home = _cache_of_shared_fixtures / uuid4().hex
    monkeypatch.setenv("XDG_CACHE_HOME", str(home))
    return home / "terhia-lint"
