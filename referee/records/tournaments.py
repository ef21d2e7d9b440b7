"""The latest tournament, kept whole in one file so that a crash loses at most the heat under way."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from referee.errors import StorageError
from referee.paths import set_aside, user_folder, write_whole
from referee.rules.tournament.state import Tournament

FILE_NAME = "tournament.json"
VERSION = 1
_MOST_BYTES = 2_000_000


class NewerTournamentError(StorageError):
    """The file is not this version's to read, nor to write over."""


@dataclass(frozen=True)
class _Versioned:
    version: int


@dataclass(frozen=True)
class _Saved(_Versioned):
    tournament: Tournament


def save_tournament(tournament: Tournament) -> None:
    write_whole(_path(), msgspec.json.encode(_Saved(VERSION, tournament)))


def saved_tournament() -> Tournament | None:
    path = _path()
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES)
        if msgspec.json.decode(content, type=_Versioned).version > VERSION:
            raise NewerTournamentError(
                f"{path} was saved by a newer version. Update tangram-referee to use it."
            )
        tournament = msgspec.json.decode(content, type=_Saved).tournament
        if not tournament.rounds:
            raise ValueError("it has no rounds")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}. Move it away.") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise StorageError(
            f"The last tournament is damaged, and is kept as {set_aside(path)}. Start a new one."
        ) from error
    return tournament


def _path() -> Path:
    return user_folder() / FILE_NAME
