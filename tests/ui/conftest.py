import pytest

from referee.records.database import Database, open_for_play
from referee.settings import Settings
from referee.ui.app import App
from tests.remembered_looks import remembered_looks
from tests.ui.driver import click
from tests.ui.proofs import proofread

__all__ = ["remembered_looks"]


@pytest.fixture
def app():
    with Database() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        yield opened


@pytest.fixture
def saving_app():
    """With its records on the disk."""
    with open_for_play() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        yield opened


@pytest.fixture
def read(app):
    """Presses some controls, and proofreads the screen that they lead to."""
    app.hall.clock = lambda: 1_800_014_400

    def press_and_read(name, *presses, make=None, known=()):
        for label in presses:
            click(app, label)
        proofread(app, name, make, ("Maximiliane", "Zoé", "Jean-Baptiste", "Nord", *known))

    return press_and_read
