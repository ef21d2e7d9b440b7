"""Where the shipped data and the user's own files are, and how files are written safely."""

import glob
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import platformdirs

from referee.errors import StorageError, cause_of
from referee.language import tr

Result = TypeVar("Result")

HOME_VARIABLE = "TANGRAM_REFEREE_HOME"
_PACKAGE = Path(__file__).parent
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def shipped_folder(name: str) -> Path:
    """`cards`, `calibration` or `sample_footage`: inside an installed wheel, else beside the package."""
    installed = _PACKAGE / "data" / name
    return installed if installed.is_dir() else _PACKAGE.parent / name


def user_folder() -> Path:
    """The folder of records, settings and the user's decks. It may not exist yet."""
    chosen = os.environ.get(HOME_VARIABLE)
    return Path(chosen) if chosen else platformdirs.user_data_path("tangram-referee", appauthor=False)


def documents_folder() -> Path:
    """Where a file made on screen, such as a page to print, is put for people to find."""
    return user_folder() if os.environ.get(HOME_VARIABLE) else platformdirs.user_documents_path()


def patiently(action: Callable[[], Result]) -> Result:
    """On Windows a scanner or a sync client holds each changed file for a moment, and others are refused."""
    for pause in _PAUSES if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


@contextmanager
def drafted(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` only once it is whole and on the disk."""
    with _draft_beside(path) as draft:
        draft.touch(0o600 if private else 0o666)
        yield draft
        with patiently(lambda: draft.open("r+b")) as file:
            os.fsync(file.fileno())
        patiently(lambda: draft.replace(path))


@contextmanager
def scratch_folder(job: str, within: Path | None = None) -> Iterator[Path]:
    """For copies of the user's files. It is private, and is swept as a draft after a kill."""
    with _draft_beside((within or user_folder()) / job) as folder:
        folder.mkdir(0o700)
        yield folder


@contextmanager
def _draft_beside(path: Path) -> Iterator[Path]:
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    sweep_drafts(path.parent, glob.escape(path.name))
    _remove(draft)
    try:
        yield draft
    finally:
        with suppress(OSError):  # A later sweep takes it.
            _remove(draft)


def sweep_drafts(folder: Path, names: str = "*") -> None:
    """Delete the drafts that killed programs left behind."""
    for draft in folder.glob(f".{names}.*.part"):
        import psutil

        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.name.split(".")[-2])):
                _remove(draft)


def _remove(path: Path) -> None:
    is_folder = path.is_dir() and not path.is_symlink()
    patiently(lambda: shutil.rmtree(path) if is_folder else path.unlink(missing_ok=True))


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Put the system's refusal in words."""
    try:
        yield
    except OSError as error:
        cure = (
            tr("Close any program that has it open, or choose a folder you may write to.")
            if isinstance(error, PermissionError)
            else tr("Free some space or choose a folder you may write to.")
        )
        raise StorageError(
            tr("Cannot write {path}: {cause}. {cure}", path=path, cause=cause_of(error), cure=cure)
        ) from error


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Write a file so that a crash or a full disk leaves its old content in place."""
    with writing(path), drafted(path, private) as draft:
        patiently(lambda: draft.write_bytes(content))


def save_document(name: str, content: bytes) -> Path:
    write_whole(path := documents_folder() / name, content)
    return path


def delete(path: Path) -> None:
    """A file or a whole folder. Of a link, only the link."""
    try:
        _remove(path)
    except OSError as error:
        raise StorageError(
            tr("Cannot delete {path}: {cause}. Delete it by hand.", path=path, cause=cause_of(error))
        ) from error


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not in use, and return that name."""
    number = 1
    while (kept := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    try:
        return patiently(lambda: path.rename(kept))
    except OSError as error:
        raise StorageError(
            tr(
                "{path} is damaged and cannot be set aside: {cause}. Move it away and start again.",
                path=path,
                cause=cause_of(error),
            )
        ) from error
