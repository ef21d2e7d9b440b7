import pytest

from referee.modes.scorekeeper import Scorekeeper
from referee.records.database import Database
from referee.records.hall import HallOfFame
from referee.settings import Settings
from tests.modes.solo.scripted import ScriptedTable
from tests.remembered_looks import remembered_looks

__all__ = ["remembered_looks"]


@pytest.fixture
def keeper():
    with Database() as database:
        yield Scorekeeper(HallOfFame(database, clock=lambda: 1_700_049_600), Settings())


@pytest.fixture
def table(monkeypatch):
    # These sessions never look at a solution, so none is searched for.
    monkeypatch.setattr("referee.modes.solo.table.known_solutions", lambda card: None)
    return ScriptedTable()
