"""Where the shipped data and the user's own files are, and how files are written safely."""

import glob
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

from referee.errors import StorageError

HOME_VARIABLE = "TANGRAM_REFEREE_HOME"
_PACKAGE = Path(__file__).parent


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


@contextmanager
def drafted(path: Path, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, which takes the place of `path` only once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    path.parent.mkdir(parents=True, exist_ok=True)
    sweep_drafts(path.parent, glob.escape(path.name))
    try:
        draft.unlink(missing_ok=True)
        draft.touch(0o600 if private else 0o666)
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def sweep_drafts(folder: Path, names: str = "*") -> None:
    """Delete the drafts that killed programs left behind."""
    for draft in folder.glob(f".{names}.*.part"):
        import psutil

        with suppress(OSError, ValueError, OverflowError):
            if not psutil.pid_exists(int(draft.name.split(".")[-2])):
                draft.unlink()


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Put the system's refusal in words."""
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"Cannot write {path}: {error.strerror}. Free some space or choose a folder you may write to."
        ) from error


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Write a file so that a crash or a full disk leaves its old content in place."""
    with writing(path), drafted(path, private) as draft:
        draft.write_bytes(content)


def save_document(name: str, content: bytes) -> Path:
    write_whole(path := documents_folder() / name, content)
    return path


def delete(path: Path) -> None:
    """A file or a whole folder. Of a link, only the link."""
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot delete {path}: {error.strerror}. Delete it by hand.") from error


def set_aside(path: Path) -> Path:
    """Rename a damaged file to a name that is not in use, and return that name."""
    number = 1
    while (kept := path.with_name(f"{path.name}.damaged-{number}")).exists():
        number += 1
    try:
        return path.rename(kept)
    except OSError as error:
        raise StorageError(
            f"{path} is damaged and cannot be set aside: {error.strerror}. Move it away and start again."
        ) from error
