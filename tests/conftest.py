import os

import pytest

from orchestrator.embedded.valkey import valkey
from tests.support.provider import Provider
from workers.app import connect

# The tests start hundreds of processes, and each would spend a second compiling what it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(scope="session", autouse=True)
def _apart_from_the_users_setup(tmp_path_factory):
    """For the workers that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        yield


@pytest.fixture(autouse=True)
def _apart_from_the_user(monkeypatch, tmp_path):
    """No test sees the user's own books, keys, proxy or .env file."""
    for name in list(os.environ):
        if name.startswith("WAVEBOOK_") or name.upper().endswith(("_API_KEY", "_PROXY")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("WAVEBOOK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "user-config"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def provider():
    with Provider() as server:
        yield server


@pytest.fixture
def redis(tmp_path):
    with valkey(tmp_path / "valkey.log") as (url, _), connect(url) as client:
        yield client
