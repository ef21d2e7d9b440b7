import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from referee.errors import StorageError
from referee.paths import delete, set_aside, write_whole

KILLED_WHILE_SAVING = """
import os, pathlib, sys
from referee.paths import write_whole
os.fsync = lambda _: os._exit(1)
write_whole(pathlib.Path(sys.argv[1]), b"half")
"""


def test_a_kill_while_saving_keeps_the_old_content_and_leaves_no_pile_of_drafts(tmp_path):
    write_whole(path := tmp_path / "settings [1].ini", b"old")
    for _ in range(3):
        subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, path])
    assert path.read_bytes() == b"old" and len(list(tmp_path.iterdir())) == 2
    write_whole(path, b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]


def test_the_draft_of_a_running_program_and_other_peoples_files_are_left_alone(tmp_path):
    others = [f".a.txt.{os.getppid()}.part", ".a.txt.mine.part", ".b.txt.999999999.part", "film.part"]
    for name in others:
        (tmp_path / name).touch()
    write_whole(tmp_path / "a.txt", b"")
    assert {file.name for file in tmp_path.iterdir()} == {"a.txt", *others}


@pytest.fixture
def scanner(monkeypatch):
    """Makes a system call fail as on Windows while a file is held, until so many seconds have been slept."""

    def hold(call, seconds):
        slept, real = [], getattr(os, call)

        def held(*given, **more):
            if sum(slept) < seconds:
                raise PermissionError(13, "Access is denied")
            return real(*given, **more)

        monkeypatch.setattr(os, call, held)
        monkeypatch.setattr("referee.paths.sys", SimpleNamespace(platform="win32"))
        monkeypatch.setattr("referee.paths.time", SimpleNamespace(sleep=slept.append))

    return hold


@pytest.mark.parametrize("seconds", [0.03, 1])
@pytest.mark.parametrize(
    ("call", "action", "left"),
    [
        ("replace", lambda path: write_whole(path, b"new"), {"a": b"new"}),
        ("rename", set_aside, {"a.damaged-1": b"old"}),
        ("unlink", delete, {}),
    ],
)
def test_a_scanners_brief_lock_is_waited_out(tmp_path, scanner, seconds, call, action, left):
    write_whole(tmp_path / "a", b"old")
    scanner(call, seconds)
    action(tmp_path / "a")
    assert {file.name: file.read_bytes() for file in tmp_path.iterdir()} == left


def test_a_lasting_lock_is_not_blamed_on_the_disk(tmp_path, scanner):
    write_whole(tmp_path / "a", b"old")
    scanner("replace", 60)
    with pytest.raises(StorageError, match="Close any program that has it open"):
        write_whole(tmp_path / "a", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]
