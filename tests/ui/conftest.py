import pytest

from referee.records.database import Database
from referee.settings import Settings
from referee.ui.app import App


@pytest.fixture
def app():
    with Database() as database, App(Settings(), database, (1280, 720), threaded=False) as opened:
        yield opened
