"""The list of sample footage, with the result that each file must get."""

import json
from dataclasses import dataclass
from pathlib import Path

from referee.paths import shipped_folder

LIST_FILE = "expected.json"


@dataclass(frozen=True)
class SamplePhoto:
    file: Path
    card: Path
    reason: str


@dataclass(frozen=True)
class SampleRace:
    """The winner lets go of the last piece at `seconds`, and the hand is out of sight by `clear`."""

    file: Path
    card: Path
    winner: str
    seconds: float
    clear: float


@dataclass(frozen=True)
class Samples:
    race: SampleRace
    photos: tuple[SamplePhoto, ...]


def load_samples() -> Samples:
    folder = shipped_folder("sample_footage")
    listed = json.loads((folder / LIST_FILE).read_bytes())
    race, *photos = (
        {**entry, "file": folder / entry["file"], "card": folder / entry["card"]}
        for entry in (listed["race"], *listed["photos"])
    )
    return Samples(SampleRace(**race), tuple(SamplePhoto(**photo) for photo in photos))
