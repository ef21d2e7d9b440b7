import pytest

from referee.records.database import Database, open_for_play
from referee.settings import Settings
from referee.ui.app import App


@pytest.fixture
def app():
    with Database() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        yield opened


@pytest.fixture
def saving_app():
    """With its records on the disk."""
    with open_for_play() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        yield opened
