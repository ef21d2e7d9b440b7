"""A call that the players took back, as a folder that `race` replays. It names seats by their numbers."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

from referee.cards.card import Card
from referee.cards.svg import svg_text
from referee.errors import StorageError, newer_version
from referee.geometry.figure import rings
from referee.judging.verdict import DEFAULT, Tolerance
from referee.paths import patiently, scratch_folder, user_folder, writing
from referee.sources.film import FilmFrame, write_clip
from referee.table.reports import MAX_SEATS, Seat
from referee.table.setup.profile import read_seat, seat_data

VERSION = 1
FOLDER_NAME = "wrong-calls"
CLIP, _CARD, _FACTS = "clip.mkv", "card.svg", "call.json"
COMMAND = f"tangram-referee race {CLIP} --card {_CARD} --seats {_FACTS} --json --trace replay.jsonl"
_NO_CUTS = f"# Only this card's outline was known. To replay the clip, draw its seven pieces as {_CARD}.\n"
_MAX_BYTES = 1_000_000


@dataclass(frozen=True, eq=False)
class Dispute:
    """`seats` are as they were in the first frame, and in the pixels of the camera's `picture_size`.

    `story` says what the camera called, and what the players did about it.
    """

    card: Card
    seats: tuple[Seat, ...]
    picture_size: tuple[int, int]
    frames: tuple[FilmFrame, ...]
    trace: tuple[bytes, ...]
    story: Mapping[str, object]


def _facts(dispute: Dispute) -> dict[str, object]:
    (width, height), first = dispute.picture_size, dispute.frames[0]
    seats = [seat.scaled(first.size[0] / width, first.size[1] / height) for seat in dispute.seats]
    return {
        "version": VERSION,
        **dispute.story,
        "starts_at": round(first.time, 3),
        "picture_size": [width, height],
        "outline": [ring.round(3).tolist() for ring in rings(dispute.card.outline.shape)],
        "seats": [{**seat_data(seat), "tolerance": asdict(seat.tolerance or DEFAULT)} for seat in seats],
    }


def save_dispute(dispute: Dispute) -> Path:
    """The new folder, which is there whole or not at all."""
    home, stem = user_folder() / FOLDER_NAME, f"{datetime.now():%Y-%m-%d-%H%M%S}"
    with writing(home), scratch_folder("wrong-call") as draft:
        write_clip(dispute.frames, draft / CLIP)
        (draft / "trace.jsonl").write_bytes(b"".join(dispute.trace))
        (draft / _FACTS).write_text(json.dumps(_facts(dispute), indent=1) + "\n", "utf-8")
        if dispute.card.pieces:
            # One's own card may be named after someone.
            (draft / _CARD).write_text(svg_text(replace(dispute.card, name="Card")), "utf-8")
        (draft / "replay.txt").write_text(f"{'' if dispute.card.pieces else _NO_CUTS}{COMMAND}\n", "utf-8")
        home.mkdir(exist_ok=True)
        names = (home / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
        return patiently(lambda: draft.rename(next(name for name in names if not name.exists())))


def _read_seat(data: dict[str, Any]) -> Seat:
    given = data["tolerance"]
    tolerance = Tolerance(float(given["gap"]), float(given["area"]), given["allow_mirror"] is True)
    if not (0 < tolerance.gap <= 1 and 0 < tolerance.area <= 1):
        raise ValueError("a tolerance lies between 0 and 1")
    return replace(read_seat(data), tolerance=tolerance)


def read_seats(path: Path) -> list[Seat]:
    """From a saved call, each with what the game knew of its set and how forgiving it was."""
    cure = f"Give the {_FACTS} of a folder in {FOLDER_NAME}."
    try:
        with path.open("rb") as file:
            facts = json.loads(file.read(_MAX_BYTES))
        if facts["version"] > VERSION:
            raise newer_version(path)
        seats = list(map(_read_seat, facts["seats"]))
        if not 0 < len(seats) == len({seat.name for seat in seats}) <= MAX_SEATS:
            raise ValueError("those are no table's seats")
    except OSError as error:
        raise StorageError(f"Cannot read {path}: {error.strerror}. {cure}") from error
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError) as error:
        raise StorageError(f"{path} is damaged, or is not a saved call. {cure}") from error
    return seats
