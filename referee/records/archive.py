"""The zip file of an export: which files it holds, and unpacking it within limits."""

import re
import shutil
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from referee import settings
from referee.cards.card import Deck
from referee.errors import StorageError, cause_of
from referee.language import number, tr
from referee.records import database as records
from referee.records import tournaments
from referee.table.setup import profile

VERSION = 2
MAX_BYTES = 4_000_000_000
MAX_FILES = 200_000
LABEL = "tangram-referee.json"
LOGO = "cafe-logo.png"
PICTURES = "cafe-pictures"
# Not the phone's secret and key, nor the staff's PIN, which belong to one computer.
_SINGLE_FILES = (settings.FILE_NAME, profile.FILE_NAME, LOGO)
_FOLDERS = (*(f"decks/{deck}" for deck in Deck), PICTURES)
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"\\|?*]')  # Windows allows none of them.


@dataclass(frozen=True)
class Label:
    """It says what that computer had that no export can hold. Version 1 did not say."""

    version: int
    network_camera: bool = False
    cafe_at_log_in: bool | None = None


def files_in(folder: Path) -> list[Path]:
    """Those that an export takes from a data folder, besides the records."""
    listed = [file for name in _FOLDERS for file in sorted((folder / name).glob("[!.]*"))]
    files = (*(folder / name for name in _SINGLE_FILES), *listed, *tournaments.files_in(folder))
    return [file for file in files if file.is_file()]


def numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def unzip(path: Path, folder: Path) -> Label:
    try:
        if not path.is_file():
            raise _foreign(path)
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise _foreign(path)
        archive = ZipFile(path)
    except OSError as error:
        raise StorageError(
            tr("Cannot read {name}: {cause}. Copy it here again.", name=path.name, cause=cause_of(error))
        ) from error
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise damaged(path) from error
    try:
        with archive:
            label = _checked_label(path, archive)
            for member in archive.infolist():
                if place := _place_of(member.filename, folder):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    place = next(each for each in numbered(place) if not each.exists())
                    with archive.open(member) as packed, place.open("wb") as file:
                        shutil.copyfileobj(packed, file)
                else:
                    archive.open(member).close()  # Fails if it is damage that made the name strange.
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, msgspec.DecodeError) as error:
        raise damaged(path) from error
    return label


def _checked_label(path: Path, archive: ZipFile) -> Label:
    members = archive.infolist()
    if LABEL not in archive.namelist():
        raise _foreign(path)
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
        raise StorageError(
            tr(
                "{name} holds over {size} GB or {files} files. "
                "Delete some of the café's pictures, and export again.",
                name=path.name,
                size=MAX_BYTES // 10**9,
                files=number(MAX_FILES),
            )
        )
    if any(
        each.compress_type not in (ZIP_DEFLATED, ZIP_STORED) or each.header_offset < 0 for each in members
    ):
        raise damaged(path)
    with archive.open(LABEL) as file:
        label = msgspec.json.decode(file.read(10_000), type=Label)
    if label.version > VERSION:
        raise newer(path)
    return label


def _place_of(name: str, folder: Path) -> Path | None:
    """Only where an export puts files, so that no name leads out of the folder."""
    parent, _, last = name.rpartition("/")
    if name in (records.FILE_NAME, tournaments.VERSION_1_FILE, *_SINGLE_FILES):
        return folder / name
    if parent in (*_FOLDERS, tournaments.FOLDER) and last[:1] not in ("", "."):
        return folder / parent / _NOT_IN_NAMES.sub("-", last)
    return None


def _foreign(path: Path) -> StorageError:
    return StorageError(
        tr("{name} is not an export. Choose the zip file that “Export everything” saved.", name=path.name)
    )


def damaged(path: Path) -> StorageError:
    return StorageError(tr("{name} is damaged or incomplete. Copy or export it again.", name=path.name))


def newer(path: Path) -> StorageError:
    return StorageError(
        tr("{name} was saved by a newer version. Update tangram-referee to restore it.", name=path.name)
    )
