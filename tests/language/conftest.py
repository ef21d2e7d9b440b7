import pytest

from referee import language


@pytest.fixture
def system(monkeypatch):
    """Start as on a computer with just these locale variables."""

    def system(chosen="", **variables):
        for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LC_NUMERIC", "LANG"):
            monkeypatch.setenv(name, variables.get(name, ""))
        language.use(chosen)

    yield system
    monkeypatch.undo()
    language.use(language.ENGLISH)
