"""Everything that a user has made, as one zip file to keep or to take to another computer."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from PIL import Image

from referee import settings
from referee.cards.card import Deck
from referee.cards.library import own_files, own_id
from referee.cards.svg import one_line, read_svg
from referee.desktop.shortcuts import shortcut
from referee.errors import CardError, StorageError
from referee.language import listed, number, tr
from referee.paths import documents_folder, drafted, scratch_folder, sweep_drafts, user_folder, writing
from referee.records import archive, tournaments
from referee.records import database as records
from referee.records.database import Database
from referee.records.faults import DamagedError, UnwritableError, explained
from referee.records.merging import Added, merge_export
from referee.settings import Settings
from referee.sources.phone import pairing
from referee.sources.phone.source import PHONE
from referee.table.setup import profile

_TITLE = "tangram-referee"
_MOST_NAMED = 3


@dataclass(frozen=True)
class Restored:
    """What was new here. `before` is an export of everything as it was; `left_out` is lines for the user."""

    scores: int
    games: int
    cards: int
    before: Path
    left_out: tuple[str, ...]


def export(database: Database, title: str = _TITLE) -> Path:
    """To a new file among the user's documents."""
    stem = f"{title}-{datetime.now():%Y-%m-%d}"
    path = next(each for each in archive.numbered(documents_folder() / f"{stem}.zip") if not each.exists())
    chosen = Settings()
    label = archive.Label(
        archive.VERSION, chosen.preferences.has_network_camera, shortcut(at_log_in=True).exists
    )
    with (
        writing(path),
        scratch_folder(f"{_TITLE}-export", path.parent) as scratch,
        drafted(path, private=True) as draft,
        ZipFile(draft, "w", ZIP_DEFLATED, strict_timestamps=False) as packed,
    ):
        sweep_drafts(path.parent, f"{_TITLE}-*")
        packed.writestr(archive.LABEL, msgspec.json.encode(label))
        with explained(path):
            database.copy_to(copy := scratch / records.FILE_NAME)
        packed.write(copy, records.FILE_NAME)
        for file in archive.files_in(user_folder()):
            name = file.relative_to(user_folder()).as_posix().encode(errors="replace").decode()
            if file == chosen.path:
                packed.writestr(name, chosen.without_secrets())
            else:
                packed.write(file, name)
    return path


def restore(path: Path, database: Database) -> Restored:
    """Scores, games, cards, pictures and tournaments are added to those here; the other files are replaced.

    Nothing is changed until every file in it has been read. A restore that is cut short can be repeated.
    """
    if database.path is None:
        raise StorageError(tr("Nothing can be saved just now. Free some space, and start the program again."))
    with writing(user_folder()), scratch_folder("restore") as scratch:
        label = archive.unzip(path, scratch)
        with _records_in(scratch, path) as theirs:
            damaged = _drop_damaged(scratch, path)
            before = export(database, f"{_TITLE}-before-restore")
            if label.network_camera and (here := Settings().preferences).has_network_camera:
                Settings(scratch / settings.FILE_NAME).prefer(camera=here.camera)
            cards = _take_files(scratch)
            added = _merge(theirs, database)
    return Restored(added.scores, added.games, cards, before, tuple(_left_out(label, damaged)))


def _merge(theirs: Database, ours: Database) -> Added:
    with theirs.transaction() as reading, ours.transaction() as change:
        return merge_export(reading, change)


def _take_files(folder: Path) -> int:
    """Returns how many cards were new."""
    cards, taken = 0, {own_id(file): file for deck in Deck for file in own_files(deck)}
    of_tournaments = tournaments.files_in(folder)
    for file in (each for each in archive.files_in(folder) if each not in of_tournaments):
        place = user_folder() / (name := file.relative_to(folder))
        if name.parts[0] == "decks":
            cards += _add_card(file, place, taken)
        elif name.parts[0] != archive.PICTURES or not place.exists():
            _copy(file, place)
    tournaments.take_in(map(tournaments.read_tournament, of_tournaments))
    return cards


def _copy(file: Path, place: Path) -> None:
    with drafted(place, private=place.name == settings.FILE_NAME) as draft:
        shutil.copyfile(file, draft)


def _add_card(file: Path, place: Path, taken: dict[str, Path]) -> bool:
    """If its id is another card's here, both are kept."""
    for each in archive.numbered(place):
        if (here := taken.get(own_id(each))) is None and not each.exists():
            _copy(file, each)
            taken[own_id(each)] = each
            return True
        if (here or each).read_bytes() == file.read_bytes():
            break
    return False


@contextmanager
def _records_in(folder: Path, path: Path) -> Iterator[Database]:
    with ExitStack() as held:
        try:
            if not (file := folder / records.FILE_NAME).is_file() or not file.stat().st_size:
                raise DamagedError
            theirs = held.enter_context(Database(file))
            _merge(theirs, held.enter_context(Database()))  # A rehearsal.
        except (DamagedError, sqlite3.Error, TypeError, OverflowError) as error:
            raise archive.damaged(path) from error
        except UnwritableError:
            raise
        except StorageError as error:
            raise archive.newer(path) from error
        yield theirs


def _drop_damaged(folder: Path, path: Path) -> list[str]:
    """One file that was damaged before it was exported must not keep back all the rest."""
    damaged = []
    for file in archive.files_in(folder):
        try:
            _parse(file, name := file.relative_to(folder).as_posix())
        except (DamagedError, CardError, ValueError):
            file.unlink(missing_ok=True)
            damaged.append(name)
        except StorageError as error:
            raise archive.newer(path) from error
    return damaged


def _parse(file: Path, name: str) -> None:
    match name.partition("/")[0]:
        case settings.FILE_NAME:
            settings.read_document(file)
        case profile.FILE_NAME:
            if profile.load_profile(file) is None:
                raise DamagedError
        case "decks":
            read_svg(file)
        case archive.LOGO | archive.PICTURES:
            try:
                with Image.open(file, formats=("PNG", "JPEG")) as picture:
                    picture.draft(None, (64, 64))
                    picture.load()
            except (OSError, SyntaxError, Image.DecompressionBombError) as error:
                raise DamagedError from error
        case _:
            tournaments.read_tournament(file)


def _left_out(label: archive.Label, damaged: list[str]) -> Iterator[str]:
    if damaged:
        files, more = listed(map(one_line, damaged[:_MOST_NAMED]), "commas"), len(damaged) - _MOST_NAMED
        if more > 0:
            yield tr("Damaged in the export: {files} and {count} more.", files=files, count=number(more))
        else:
            yield tr("Damaged in the export: {files}.", files=files)
    now = Settings().preferences
    if label.network_camera and not now.has_network_camera:
        yield tr("The network camera's address, since it may hold a password. Type it in again.")
    if now.camera == PHONE and not (user_folder() / pairing.FILE_NAME).exists():
        yield tr("The link to the phone. Scan the code again.")
    if label.cafe_at_log_in is not False and not shortcut(at_log_in=True).exists:
        if label.cafe_at_log_in:
            yield tr("“Café mode at log-in”. Switch it on under Settings.")
        else:
            yield tr("“Café mode at log-in”, if it was on. Switch it on under Settings.")
