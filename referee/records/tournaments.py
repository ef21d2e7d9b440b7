"""Every tournament, each whole in a file of its own, so that a crash loses at most the heat under way."""

import hashlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from time import time

import msgspec

from referee.errors import StorageError, newer_version, unreadable
from referee.language import tr
from referee.paths import delete, set_aside, user_folder, write_whole
from referee.records.faults import DamagedError
from referee.records.names import Renaming, mention_of, name_key
from referee.rules.tournament.state import Tournament

FOLDER = "tournaments"
VERSION = 2
VERSION_1_FILE = "tournament.json"
_MOST_BYTES = 2_000_000


@dataclass(frozen=True)
class _Versioned:
    version: int


@dataclass(frozen=True)
class Saved(_Versioned):
    """Of two copies of one tournament, the one with the later `saved_at` counts."""

    tournament: Tournament
    saved_at: float = 0.0


def save_tournament(tournament: Tournament) -> None:
    _write(Saved(VERSION, tournament, time()))


def kept_tournaments(tell: Callable[[str], object]) -> list[Tournament]:
    """The one that was last changed comes first. `tell` hears of each file that cannot be read."""
    _move_version_1()
    found: dict[str, Tournament] = {}
    for each in sorted(_kept(tell).values(), key=lambda each: -each.saved_at):
        found.setdefault(each.tournament.id, each.tournament)
    return list(found.values())


def saved_tournament() -> Tournament | None:
    """The latest. A file that cannot be read is an error, since it may be that one."""
    faults: list[str] = []
    kept = kept_tournaments(faults.append)
    if faults:
        raise StorageError(faults[0])
    return next(iter(kept), None)


def delete_tournament(tournament: Tournament) -> None:
    for path, each in _kept(_ignore).items():
        if each.tournament.id == tournament.id:
            delete(path)


def forget_player(name: str) -> int:
    """Take a name out of every tournament, and return how many had it. Their results stay, as a guest's."""
    return _change_each(lambda each: _without(each, name))


def rename_player(renaming: Renaming) -> None:
    _change_each(lambda each: replace(each, names=tuple(map(renaming, each.names))))


def files_in(folder: Path) -> list[Path]:
    """`folder` is laid out as the data folder is."""
    paths = (folder / VERSION_1_FILE, *sorted((folder / FOLDER).glob("[!.]*.json")))
    return [path for path in paths if path.is_file()]


def read_tournament(path: Path) -> Saved:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES)
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            raise newer_version(path)
        saved = msgspec.json.decode(content, type=Saved)
        if not saved.tournament.rounds:
            raise DamagedError
        return saved if saved.version == VERSION else _from_version_1(saved.tournament, path)
    except OSError as error:
        raise unreadable(path, error) from error
    except (msgspec.DecodeError, ValueError) as error:
        raise DamagedError from error


def take_in(others: Iterable[Saved]) -> None:
    """Add tournaments from elsewhere. One that has since been changed here stays as it is."""
    here = _kept(_ignore)
    for each in sorted(others, key=lambda each: each.saved_at):
        path = _path_of(each.tournament)
        if not path.exists() or (path in here and here[path].saved_at < each.saved_at):
            _write(each)


def _change_each(change: Callable[[Tournament], Tournament]) -> int:
    """Returns how many changed. None becomes the latest by it."""
    _move_version_1()
    ids = set()
    for path, each in _kept(_ignore).items():
        if (changed := change(each.tournament)) != each.tournament:
            write_whole(path, msgspec.json.encode(replace(each, tournament=changed)))
            ids.add(changed.id)
    return len(ids)


def _kept(tell: Callable[[str], object]) -> dict[Path, Saved]:
    kept = {}
    for path in files_in(user_folder()):
        try:
            kept[path] = _read_or_set_aside(path)
        except StorageError as error:
            tell(str(error))
    return kept


def _read_or_set_aside(path: Path) -> Saved:
    try:
        return read_tournament(path)
    except DamagedError as error:
        raise StorageError(
            tr(
                "A tournament is damaged, and is kept as {path}. An export can bring it back.",
                path=set_aside(path),
            )
        ) from error


def _ignore(fault: str) -> None:
    """For work that concerns only the tournaments that can be read."""


def _path_of(tournament: Tournament) -> Path:
    return user_folder() / FOLDER / f"{tournament.id}.json"


def _write(saved: Saved) -> None:
    write_whole(_path_of(saved.tournament), msgspec.json.encode(saved))


def _from_version_1(tournament: Tournament, path: Path) -> Saved:
    """It had no id, so one is made from what never changes: the same in every export that holds it."""
    ends = tournament.heat_ends
    essence = msgspec.json.encode([tournament.seed, tournament.names[:3], ends[:1]])
    its_id, drawn_at = hashlib.sha256(essence).hexdigest()[:12], min(ends, default=path.stat().st_mtime)
    return Saved(VERSION, replace(tournament, id=its_id, drawn_at=drawn_at), max(ends, default=0.0))


def _move_version_1() -> None:
    """If it cannot be moved, it is read where it is."""
    with suppress(StorageError):
        take_in([read_tournament(old := user_folder() / VERSION_1_FILE)])
        delete(old)


def _without(tournament: Tournament, name: str) -> Tournament:
    names, forgotten = list(tournament.names), list(tournament.forgotten)
    to_a_guest, mention = Renaming.to_a_guest(name, names), mention_of(name)
    for player, each in enumerate(tournament.names):
        if player not in forgotten:
            names[player] = to_a_guest(each)
            if name_key(each) == name_key(name):
                forgotten.append(player)
    title, season = ("" if mention.search(each) else each for each in (tournament.title, tournament.season))
    return replace(tournament, names=tuple(names), forgotten=tuple(forgotten), title=title, season=season)
