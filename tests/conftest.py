import gc
import os
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import settings

from referee import language
from referee.desktop import shortcuts

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["TANGRAM_REFEREE_LISTEN"] = "127.0.0.1"  # No test opens the phone's server to the network.
os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # No test talks to the desktop's power manager.
os.environ |= {"LANGUAGE": "en", "LC_ALL": "C.UTF-8"}  # Whatever the machine speaks, in subprocesses too.
# The workers fill every core between them, so a library's own threads would only wait for each other.
os.environ |= {"OPENCV_FOR_THREADS_NUM": "1", "OPENBLAS_NUM_THREADS": "1"}
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each program that a test starts compiles it all again.
gc.set_threshold(5000)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_collection_finish():
    """The collector need never look again at all that has been imported."""
    gc.freeze()


@pytest.fixture(autouse=True)
def user_folder(tmp_path, monkeypatch):
    """No test touches the real user's records."""
    monkeypatch.setenv("TANGRAM_REFEREE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def desktop_folders(tmp_path, monkeypatch):
    """Nor the real desktop."""
    folders = shortcuts.Folders(tmp_path / "Desktop", tmp_path / "menu", tmp_path / "log-in")
    monkeypatch.setattr(shortcuts, "system_folders", lambda: folders)
    return folders


@pytest.fixture(autouse=True)
def english():
    """A test that changes the language leaves it changed for no other."""
    yield
    language.use(language.ENGLISH)


@pytest.fixture(autouse=True)
def patient_import(monkeypatch):
    """What an imported picture is read as must not depend on how busy the computer is."""
    monkeypatch.setattr("referee.card_reading.importing.SECONDS", 60)


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    """A game that is started on screen deals the same cards in every run."""
    monkeypatch.setattr("referee.ui.fury.flow.secrets", SimpleNamespace(randbelow=Random(0).randrange))


@pytest.fixture(scope="session")
def footage():
    folder = Path(__file__).parents[2] / "shared" / "footage"
    if not (folder / "cases.json").exists():
        pytest.skip("the labelled footage is not beside this checkout, in ../shared/footage")
    return folder
