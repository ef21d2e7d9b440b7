"""Everything that a user has made, as one zip file to keep or to take to another computer."""

import re
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from referee import settings
from referee.cards.card import Deck
from referee.cards.library import own_files, own_id
from referee.errors import StorageError
from referee.paths import documents_folder, drafted, user_folder, writing
from referee.records import database as records
from referee.records import tournaments
from referee.records.database import Database
from referee.records.faults import DamagedError, UnwritableError, explained
from referee.records.merging import Added, merge_export

VERSION = 2
MAX_BYTES = 4_000_000_000
MAX_FILES = 200_000
_LABEL = "tangram-referee.json"
# Not the phone's secret and key, which belong to one computer.
_SINGLE_FILES = (settings.FILE_NAME, "table.json", "cafe-logo.png")
_PICTURES = "cafe-pictures"
_FOLDERS = (*(f"decks/{deck}" for deck in Deck), _PICTURES)
_NOT_IN_NAMES = re.compile(r'[\x00-\x1f<>:"\\|?*]')  # Windows allows none of them.


@dataclass(frozen=True)
class _Label:
    version: int


@dataclass(frozen=True)
class Restored:
    """What was new here. `before` is an export of everything as it was."""

    scores: int
    cards: int
    before: Path


def export(database: Database, title: str = "tangram-referee") -> Path:
    """To a new file among the user's documents."""
    stem = f"{title}-{datetime.now():%Y-%m-%d}"
    path = next(each for each in _numbered(documents_folder() / f"{stem}.zip") if not each.exists())
    with (
        writing(path),
        TemporaryDirectory() as scratch,
        drafted(path, private=True) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        archive.writestr(_LABEL, msgspec.json.encode(_Label(VERSION)))
        with explained(path):
            database.copy_to(copy := Path(scratch) / records.FILE_NAME)
        archive.write(copy, records.FILE_NAME)
        for file in (*_files_in(user_folder()), *tournaments.files_in(user_folder())):
            name = file.relative_to(user_folder()).as_posix()
            archive.write(file, name.encode(errors="replace").decode())
    return path


def restore(path: Path, database: Database) -> Restored:
    """Scores, cards, pictures and tournaments are added to those here; the other files are replaced.

    Nothing is changed until the whole file has been checked. A restore that is cut short can be repeated.
    """
    if database.path is None:
        raise StorageError("Nothing can be saved just now. Free some space, and start the program again.")
    with writing(user_folder()), TemporaryDirectory() as scratch, _unpacked(path, Path(scratch)) as theirs:
        before = export(database, "tangram-referee-before-restore")
        cards, taken = 0, {own_id(file): file for deck in Deck for file in own_files(deck)}
        for file in _files_in(Path(scratch)):
            place = user_folder() / file.relative_to(scratch)
            if file.parent.parent.name == "decks":
                cards += _add_card(file, place, taken)
            elif file.parent.name != _PICTURES or not place.exists():
                _copy(file, place)
        tournaments.take_in(map(tournaments.read_tournament, tournaments.files_in(Path(scratch))))
        return Restored(_merge(theirs, database).scores, cards, before)


def _merge(theirs: Database, ours: Database) -> Added:
    with theirs.transaction() as reading, ours.transaction() as change:
        return merge_export(reading, change)


def _files_in(folder: Path) -> list[Path]:
    listed = [file for name in _FOLDERS for file in sorted((folder / name).glob("[!.]*"))]
    return [file for file in (*(folder / name for name in _SINGLE_FILES), *listed) if file.is_file()]


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def _copy(file: Path, place: Path) -> None:
    with drafted(place) as draft:
        shutil.copyfile(file, draft)


def _add_card(file: Path, place: Path, taken: dict[str, Path]) -> bool:
    """If its id is another card's here, both are kept."""
    for each in _numbered(place):
        if (here := taken.get(own_id(each))) is None and not each.exists():
            _copy(file, each)
            taken[own_id(each)] = each
            return True
        if (here or each).read_bytes() == file.read_bytes():
            break
    return False


@contextmanager
def _unpacked(path: Path, folder: Path) -> Iterator[Database]:
    _unzip(path, folder)
    with ExitStack() as held:
        try:
            if not (file := folder / records.FILE_NAME).is_file() or not file.stat().st_size:
                raise DamagedError
            theirs = held.enter_context(Database(file))
            _merge(theirs, held.enter_context(Database()))  # A rehearsal.
            settings.Settings(folder / settings.FILE_NAME)
            for each in tournaments.files_in(folder):
                tournaments.read_tournament(each)
        except (DamagedError, sqlite3.Error, TypeError, OverflowError) as error:
            raise _damaged(path) from error
        except UnwritableError:
            raise
        except StorageError as error:
            raise _newer(path) from error
        yield theirs


def _unzip(path: Path, folder: Path) -> None:
    try:
        if not path.is_file():
            raise _foreign(path)
        with path.open("rb") as file:
            if file.read(2) != b"PK":
                raise _foreign(path)
        archive = ZipFile(path)
    except OSError as error:
        raise StorageError(f"Cannot read {path.name}: {error.strerror}. Copy it here again.") from error
    except (BadZipFile, ValueError, NotImplementedError) as error:
        raise _damaged(path) from error
    try:
        with archive:
            _check_label(path, archive)
            for member in archive.infolist():
                if place := _place_of(member.filename, folder):
                    place.parent.mkdir(parents=True, exist_ok=True)
                    place = next(each for each in _numbered(place) if not each.exists())
                    with archive.open(member) as packed, place.open("wb") as file:
                        shutil.copyfileobj(packed, file)
                else:
                    archive.open(member).close()  # Fails if it is damage that made the name strange.
    except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, msgspec.DecodeError) as error:
        raise _damaged(path) from error


def _check_label(path: Path, archive: ZipFile) -> None:
    members = archive.infolist()
    if _LABEL not in archive.namelist():
        raise _foreign(path)
    if len(members) > MAX_FILES or sum(member.file_size for member in members) > MAX_BYTES:
        raise StorageError(
            f"{path.name} holds over {MAX_BYTES // 10**9} GB or {MAX_FILES:,} files. "
            "Delete some of the café's pictures, and export again."
        )
    if any(
        each.compress_type not in (ZIP_DEFLATED, ZIP_STORED) or each.header_offset < 0 for each in members
    ):
        raise _damaged(path)
    with archive.open(_LABEL) as label:
        if msgspec.json.decode(label.read(10_000), type=_Label).version > VERSION:
            raise _newer(path)


def _place_of(name: str, folder: Path) -> Path | None:
    """Only where an export puts files, so that no name leads out of the folder."""
    parent, _, last = name.rpartition("/")
    if name in (records.FILE_NAME, tournaments.VERSION_1_FILE, *_SINGLE_FILES):
        return folder / name
    if parent in (*_FOLDERS, tournaments.FOLDER) and last[:1] not in ("", "."):
        return folder / parent / _NOT_IN_NAMES.sub("-", last)
    return None


def _foreign(path: Path) -> StorageError:
    return StorageError(f"{path.name} is not an export. Choose the zip file that “Export everything” saved.")


def _damaged(path: Path) -> StorageError:
    return StorageError(f"{path.name} is damaged or incomplete. Copy or export it again.")


def _newer(path: Path) -> StorageError:
    return StorageError(f"{path.name} was saved by a newer version. Update tangram-referee to restore it.")
