import shutil

import pytest

from tests.release.internals import DOCTOR_CHECKS
from tests.release.promises import V1


@pytest.fixture
def v1(tmp_path):
    """A copy, so that no test can change the released files."""
    return shutil.copytree(V1, tmp_path / "v1")


@pytest.fixture
def data(v1, monkeypatch):
    monkeypatch.setenv("TANGRAM_REFEREE_HOME", str(v1 / "data"))
    return v1 / "data"


@pytest.fixture
def no_cameras(monkeypatch):
    """Keeps `doctor` from opening this computer's cameras."""
    monkeypatch.setitem(DOCTOR_CHECKS, "Cameras", lambda: ())
