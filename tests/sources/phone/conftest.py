import pytest

from referee.sources import settling
from referee.sources.opening import open_source
from referee.sources.phone import pairing


@pytest.fixture
def any_port(monkeypatch):
    """Tests that run side by side must not meet on the usual one."""
    monkeypatch.setattr(pairing, "USUAL_PORT", 0)
    monkeypatch.setattr(settling, "_STEADY_SECONDS", 0.0)


@pytest.fixture
def phone(any_port):
    with open_source("phone") as source:
        assert source.address.startswith("https://127.0.0.1:")
        yield source
