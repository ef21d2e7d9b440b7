"""The table profile: the seats and their sets, kept from one start to the next. It holds no picture."""

import json
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from referee.arrays import Region, colour_of
from referee.errors import newer_version, unreadable
from referee.paths import patiently, set_aside, user_folder, write_whole
from referee.table.reports import MAX_SEATS, Seat
from referee.vision.scene import SetProfile

VERSION = 1
FILE_NAME = "table.json"
_MAX_BYTES = 1_000_000
_MAX_SIDE = 100_000


@dataclass(frozen=True)
class TableProfile:
    """Seats are in the pixels of a `width` x `height` picture from `camera`, after any `mirrored` flip."""

    width: int
    height: int
    seats: tuple[Seat, ...]
    mirrored: bool = False
    camera: str = ""

    def __post_init__(self) -> None:
        if not (
            0 < self.width <= _MAX_SIDE and 0 < self.height <= _MAX_SIDE and len(self.seats) <= MAX_SEATS
        ):
            raise ValueError(f"a profile needs a picture size and at most {MAX_SEATS} seats")
        for x, y, width, height in (seat.region for seat in self.seats):
            if not (0 <= x < x + width <= self.width and 0 <= y < y + height <= self.height):
                raise ValueError("a seat lies off the picture")

    def resized(self, width: int, height: int) -> "TableProfile":
        """For the same view at another resolution."""
        if (width, height) == (self.width, self.height):
            return self
        seats = tuple(seat.scaled(width / self.width, height / self.height) for seat in self.seats)
        return replace(self, width=width, height=height, seats=seats)


def seat_data(seat: Seat) -> dict[str, Any]:
    known = seat.known and {
        "to_image": seat.known.to_image.tolist(),
        "rim": float(seat.known.rim),
        "colours": [list(map(int, colour)) for colour in seat.known.colours],
    }
    return {"name": seat.name, "region": list(map(int, seat.region)), "set": known}


def _read_set(data: dict[str, Any]) -> SetProfile:
    to_image, rim = np.array(data["to_image"], float).reshape(3, 3), float(data["rim"])
    colours = np.array(data["colours"], np.uint8).reshape(-1, 3)
    if not np.isfinite(to_image).all() or np.linalg.cond(to_image) > 1e12 or not abs(rim) < 0.5:
        raise ValueError("that is no table's plane")
    return SetProfile(to_image, rim, tuple(map(colour_of, colours)))


def read_seat(data: dict[str, Any]) -> Seat:
    known = None if data["set"] is None else _read_set(data["set"])
    return Seat(str(data["name"]), Region(*map(int, data["region"])), known)


def load_profile(path: Path | None = None) -> TableProfile | None:
    """None if there is none to use. A damaged one is set aside, since the squares make a new one."""
    path = path or user_folder() / FILE_NAME
    try:
        with patiently(lambda: path.open("rb")) as file:
            data = json.loads(file.read(_MAX_BYTES))
        if data["version"] > VERSION:
            raise newer_version(path)
        width, height = map(int, data["size"])
        seats = tuple(map(read_seat, data["seats"]))
        return TableProfile(width, height, seats, data["mirrored"] is True, str(data["camera"]))
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise unreadable(path, error) from error
    except (ValueError, TypeError, LookupError, OverflowError, RecursionError):
        set_aside(path)
        return None


def save_profile(profile: TableProfile, path: Path | None = None) -> None:
    path = path or user_folder() / FILE_NAME
    load_profile(path)  # So that neither a newer file nor a damaged one is overwritten.
    data = {
        "version": VERSION,
        "camera": profile.camera,
        "mirrored": profile.mirrored,
        "size": [profile.width, profile.height],
        "seats": [seat_data(seat) for seat in profile.seats],
    }
    write_whole(path, json.dumps(data, indent=1).encode() + b"\n")
