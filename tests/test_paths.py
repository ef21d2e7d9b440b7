import os
import subprocess
import sys

from referee.paths import write_whole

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
