"""The one way to forget a person. Whatever comes to hold a name in the data folder needs a step here.

So it does in `renaming`, if the name is more than a mention.
"""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path

from referee.desktop.log import log_folder
from referee.errors import StorageError
from referee.language import tr
from referee.modes.fury import regulars
from referee.paths import delete, sweep_drafts, user_folder, write_whole, writing
from referee.records import tournaments
from referee.records.archive import PICTURES
from referee.records.database import Database
from referee.records.hall import Board, HallOfFame
from referee.records.name_changes import erase
from referee.records.names import NAMELESS, Renaming, clean_name, may_mention, mention_of
from referee.rules.fury.options import default_name
from referee.settings import Preferences, Settings
from referee.table.setup.profile import load_profile, save_profile
from referee.text import decode_text

_SAVED_WITHIN = 2  # seconds between a café's entry and its picture
_DAY = 86_400


@dataclass(frozen=True)
class Forgotten:
    scores: int
    was_known: bool


def forget(name: str, database: Database, settings: Settings) -> Forgotten:
    """Afterwards nothing that the program keeps holds the name. If it is cut short, it can be repeated."""
    if not name.strip():
        return Forgotten(0, False)
    name = clean_name(name)
    if database.path is None:
        raise StorageError(
            tr("Nothing was deleted, since the records cannot be saved. Mend that, and try again.")
        )
    _delete_pictures(name, HallOfFame(database))  # First, as only the scores tell whose they are.
    scores, was_known = erase(database, name)
    faults = []
    # Reading a file may set it aside as damaged, so those come last.
    for step in (partial(_leave_settings, settings), _leave_table, tournaments.forget_player, _leave_debris):
        try:
            with writing(user_folder()):
                was_known |= bool(step(name))
        except StorageError as error:
            faults.append(error)
    if faults:
        raise faults[0]
    return Forgotten(scores, was_known)


def _delete_pictures(name: str, hall: HallOfFame) -> None:
    """A picture is named by its time and its entry's id. A restore changes the id, and a journey the time."""
    entries = hall.history(Board.CAFE, name)
    for file in (user_folder() / PICTURES).glob("*-*.jpg"):
        when, _, entry_id = file.stem.rpartition("-")
        with suppress(ValueError):
            taken_at = datetime.strptime(when, "%Y-%m-%d-%H%M%S").timestamp()
            if any(
                abs(taken_at - each.played_at) <= (_DAY if str(each.id) == entry_id else _SAVED_WITHIN)
                for each in entries
            ):
                delete(file)


def _leave_settings(settings: Settings, name: str) -> bool:
    has_changed = settings.change_remarks(partial(mention_of(name).sub, NAMELESS))
    to_a_guest, known = Renaming.to_a_guest(name), settings.read(regulars.SECTION, regulars.Regulars())
    others = {
        key: tuple(each for each in names if to_a_guest(each) == each) for key, names in vars(known).items()
    }
    if others != vars(known):
        settings.write(regulars.SECTION, regulars.Regulars(**others))
        has_changed = True
    if to_a_guest(player := settings.preferences.player) != player != Preferences().player:
        settings.prefer(player=Preferences().player)
        has_changed = True
    return has_changed


def _leave_table(name: str) -> bool:
    if (table := load_profile()) is None:
        return False
    to_a_guest = Renaming.to_a_guest(name)
    seats = tuple(
        seat if to_a_guest(seat.name) == seat.name else replace(seat, name=default_name(number))
        for number, seat in enumerate(table.seats)
    )
    if has_changed := [seat.name for seat in seats] != [seat.name for seat in table.seats]:
        save_profile(replace(table, seats=seats))
    return has_changed


def _leave_debris(name: str) -> bool:
    """Drafts, damaged files and the log."""
    for folder in (user_folder(), user_folder() / tournaments.FOLDER):
        sweep_drafts(folder)
    was_there = False
    for file in (
        *user_folder().glob("*.damaged-*"),
        *(user_folder() / tournaments.FOLDER).glob("*.damaged-*"),
    ):
        if _may_hold(file, name):
            delete(file)
            was_there = True
    for log in log_folder().glob("referee.log*"):
        text, count = mention_of(name).subn(NAMELESS, log.read_text("utf-8", "replace"))
        if count:
            write_whole(log, text.encode())
            was_there = True
    return was_there


def _may_hold(damaged: Path, name: str) -> bool:
    content = damaged.read_bytes()
    with suppress(ValueError):
        return may_mention(decode_text(content), name)
    return may_mention(content.replace(b"\0", b"").decode(errors="replace"), name)
