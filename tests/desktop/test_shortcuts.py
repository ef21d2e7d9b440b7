import plistlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from referee.desktop.shortcuts import DesktopEntry, MacShortcut, shortcut, system_folders
from referee.errors import StorageError
from tests.sources.fake_camera import wait_until

ICON = Image.new("RGBA", (64, 64), "red")
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it runs a shell script")


@pytest.fixture
def started_with(tmp_path, monkeypatch):
    """A stand-in for Python in an awkward folder. Gives what it was started with."""
    folder = tmp_path / 'Игры 100% $HOME "it\'s" `x` \\n'
    folder.mkdir()
    python, heard = folder / "python", tmp_path / "heard"
    python.write_text(f"#!/bin/sh\nprintf '%s\\n' \"$@\" > {heard}.new && mv {heard}.new {heard}\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    return lambda: wait_until(heard.exists) and heard.read_text().splitlines()


def files_under(folder):
    return [path for path in folder.rglob("*") if path.is_file() or path.is_symlink()]


@pytest.mark.parametrize("kind", [None, pytest.param(MacShortcut, marks=on_posix)], ids=["own", "macOS"])
def test_each_is_added_and_removed_without_the_other_and_leaves_nothing(kind, desktop_folders, tmp_path):
    desktop_folders.desktop.mkdir()
    icons, cafe = (kind(desktop_folders, each) if kind else shortcut(each) for each in (False, True))
    for each in (icons, cafe, icons):
        each.add(ICON)
    assert [len(list(folder.iterdir())) for folder in vars(desktop_folders).values()] == [1, 1, 1]
    icons.remove()
    assert (icons.exists, cafe.exists) == (False, True)
    cafe.remove()
    assert not cafe.exists and not files_under(tmp_path)


def test_with_no_desktop_there_is_only_the_menu(desktop_folders):
    shortcut().add(ICON)
    assert shortcut().exists and not desktop_folders.desktop.exists()


def test_a_folder_that_cannot_be_written_is_named(desktop_folders):
    desktop_folders.menu.write_text("in the way")
    with pytest.raises(StorageError, match=r"Cannot write .*menu"):
        shortcut().add(ICON)


def test_the_system_names_three_folders():
    folders = set(vars(system_folders()).values())
    assert len(folders) == 3 and all(folder.is_absolute() for folder in folders)


@on_posix
@pytest.mark.skipif(not shutil.which("gio"), reason="GLib's launcher is not installed")
def test_a_linux_desktop_starts_it_from_any_folder(desktop_folders, started_with, user_folder):
    DesktopEntry(desktop_folders, at_log_in=True).add(ICON)
    (entry,) = desktop_folders.log_in.iterdir()
    subprocess.run(["gio", "launch", entry], check=True)
    assert started_with() == ["-P", "-m", "referee.cli.windowed", "--home", str(user_folder), "--cafe"]
    facts = dict(line.split("=", 1) for line in entry.read_text().splitlines()[1:])
    with Image.open(facts["Icon"]) as icon:
        assert (facts["Terminal"], icon.format) == ("false", "PNG")


@on_posix
def test_a_macs_terminal_starts_it_from_any_folder(desktop_folders, started_with):
    MacShortcut(desktop_folders, at_log_in=True).add(ICON)
    (agent,) = (plistlib.loads(path.read_bytes()) for path in desktop_folders.log_in.iterdir())
    script = Path(agent["ProgramArguments"][1])
    subprocess.run([script], check=True)
    assert started_with()[2::3] == ["referee.cli.windowed", "--cafe"]
    assert script.suffix == ".command" and agent["RunAtLoad"]


@on_posix
def test_a_macs_script_finds_the_program_where_icloud_hides_the_pth_file(
    desktop_folders, tmp_path, monkeypatch
):
    python = tmp_path / "python"  # With -S it reads no .pth file.
    python.write_text(f"#!/bin/sh\nexec '{sys.executable}' -S -P -c 'import referee'\n")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    MacShortcut(desktop_folders, at_log_in=False).add(ICON)
    subprocess.run([desktop_folders.menu / "Tangram Referee.command"], cwd=tmp_path, check=True)


@on_posix
def test_the_apps_shortcuts_lead_to_the_app_and_never_remove_it(desktop_folders, monkeypatch):
    bundle = desktop_folders.menu / "Tangram Referee.app"
    (executables := bundle / "Contents/MacOS").mkdir(parents=True)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(executables / "tangram-referee"))
    icons, cafe, entry = (
        kind(desktop_folders, n == 1) for n, kind in enumerate([MacShortcut] * 2 + [DesktopEntry])
    )
    for each in (icons, cafe, entry):
        each.add(ICON)
    assert (desktop_folders.menu / "Tangram Referee").resolve() == bundle
    words = plistlib.loads(next(desktop_folders.log_in.iterdir()).read_bytes())["ProgramArguments"]
    assert (words[1:3], words[-1]) == ([str(bundle), "--args"], "--cafe")
    written = (desktop_folders.menu / "tangram-referee.desktop").read_text()
    assert f'Exec=env "{executables}/Tangram Referee" "--home"' in written
    icons.remove()
    assert executables.is_dir()


@pytest.mark.skipif(sys.platform != "win32", reason="it needs Windows' shell")
def test_a_windows_link_starts_the_python_that_has_no_console(desktop_folders, tmp_path, monkeypatch):
    import pythoncom
    from win32com.shell import shell

    monkeypatch.setenv("TANGRAM_REFEREE_HOME", str(home := tmp_path / "Мои игры"))
    shortcut().add(ICON)
    link = pythoncom.CoCreateInstance(
        shell.CLSID_ShellLink, None, pythoncom.CLSCTX_INPROC_SERVER, shell.IID_IShellLink
    )
    link.QueryInterface(pythoncom.IID_IPersistFile).Load(str(desktop_folders.menu / "Tangram Referee.lnk"))
    target = Path(link.GetPath(0)[0])
    assert target.name == "pythonw.exe" and target.exists()
    assert link.GetArguments() == f'-P -m referee.cli.windowed --home "{home}"'
    with Image.open(link.GetIconLocation()[0]) as icon:
        assert icon.format == "ICO"
