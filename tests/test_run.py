"""run.py with real environments, and a stand-in for pip that installs one empty library."""

import os
import shutil
import subprocess
import venv
from pathlib import Path

import pytest

import run

PIP = """
import pathlib, sys
site, project = pathlib.Path(__file__).parents[1], pathlib.Path.cwd()
(site / "library").mkdir(exist_ok=True)
(site / "library/__init__.py").touch()
(site / "_editable_impl_tangram_referee.pth").write_bytes(str(project).encode())
sys.exit(int((project / "status").read_text()))
"""


def settle_in(folder, monkeypatch):
    for name in ("VENV", "PYTHON", "RECEIPT", "UNFINISHED", "HERE"):
        monkeypatch.setattr(run, name, folder / getattr(run, name).relative_to(run.HERE))


@pytest.fixture
def steps(tmp_path, monkeypatch):
    """Sets up, and gives the steps that were taken."""
    settle_in(tmp_path / "Игры", monkeypatch)
    run.HERE.mkdir()
    for name, text in {"pyproject.toml": "first", "status": "0", "own_module.py": ""}.items():
        (run.HERE / name).write_text(text)
    taken, call = [], subprocess.call

    def pretend(words, **details):
        taken.append(words[2])
        if words[2] == "pip":
            assert "--prefer-binary" in words
            return call(words, **details)
        venv.create(run.VENV, clear="--clear" in words, symlinks=os.name != "nt")
        (pip := next(run.VENV.rglob("site-packages")) / "pip").mkdir()
        (pip / "__init__.py").touch()
        (pip / "__main__.py").write_text(PIP)
        return 0

    def set_up(extras=""):
        taken.clear()
        run.set_up(extras)
        return taken

    monkeypatch.setattr(subprocess, "call", pretend)
    assert set_up() == ["venv", "pip"]
    return set_up


def test_it_installs_again_only_for_new_requirements(steps):
    assert steps() == []
    assert steps("[test]") == ["pip"]
    assert steps() == [] and steps("[test]") == []
    (run.HERE / "pyproject.toml").write_text("second")
    assert steps() == ["pip"]


@pytest.mark.parametrize("lost", ["python", "pip", "library"])
def test_an_environment_that_has_lost_a_part_is_made_afresh(steps, lost):
    run.PYTHON.unlink() if lost == "python" else shutil.rmtree(run.packages_folder() / lost)
    assert steps() == ["venv", "pip"]


@pytest.mark.parametrize(
    ("status", "then"), [("1", ["pip"]), ("137", ["venv", "pip"])], ids=["offline", "killed"]
)
def test_a_failed_install_is_tried_again(steps, status, then):
    (run.HERE / "status").write_text(status)
    with pytest.raises(SystemExit, match="install failed"):
        steps("[test]")
    (run.HERE / "status").write_text("0")
    assert steps("[test]") == then


@pytest.mark.parametrize(
    ("kind", "cure"), [("win-amd64", "internet"), ("win-arm64", "64-bit"), ("win32", "64-bit")]
)
def test_a_python_that_lacks_wheels_is_named_as_the_cause(kind, cure, monkeypatch):
    monkeypatch.setattr(run.sysconfig, "get_platform", lambda: kind)
    assert cure in run.likely_cure()


def test_any_folder_works_in_any_code_page_even_after_a_move(steps, monkeypatch):
    settle_in(Path(shutil.move(run.HERE, run.HERE.with_name("游戏"))), monkeypatch)
    assert steps() == []
    legacy = os.environ | {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "1"}
    subprocess.run([run.PYTHON, "-c", "import own_module"], env=legacy, check=True)
