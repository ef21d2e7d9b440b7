"""Renders sample_footage/ and the sample table's profile: `python -m tools.render_samples`.

Each expected result is the simulator's truth, never the referee's answer.
"""

import json
from contextlib import closing
from pathlib import Path
from typing import Any

import cv2

from referee.cards.card import Card
from referee.cards.library import load_card
from referee.cards.svg import svg_text
from referee.paths import shipped_folder, write_whole
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.simulator.samples import LIST_FILE
from referee.simulator.still import table
from referee.sources.recording import FixedRateWriter
from referee.table.setup.profile import TableProfile, save_profile
from referee.table.setup.session import TableSetup
from referee.table.table import setting_up

VERSION = 1
PROFILE_FILE = "sample-table.json"
_SIZE, _FPS = (1280, 720), 20
_PHOTOS: tuple[tuple[str, str, str, dict[str, Any]], ...] = (
    ("cat.jpg", "cat", "correct", {"surface": "wood", "tilt": 12}),
    ("house-bare-wood.jpg", "house", "correct", {"look": "wood", "surface": "cloth", "tilt": 28}),
    ("cat-no-seams.jpg", "cat", "correct", {"look": "seamless", "surface": "dark"}),
    ("cat-mirrored.jpg", "cat", "mirrored", {"look": "pale-rims", "mirrored": True}),
    ("house-stacked.jpg", "house", "stacked", {"surface": "dark", "stacked": True}),
    ("cat-piece-missing.jpg", "cat", "missing", {"look": "pegs", "missing": True}),
)


def _card_file(folder: Path, card: Card) -> str:
    write_whole(folder / f"{card.id}.svg", svg_text(card).encode())
    return f"{card.id}.svg"


def _race(folder: Path) -> dict[str, object]:
    """The player on the left stops first, with one triangle out of place. The one on the right is right."""
    card = load_card("cat")
    live = LiveTable(
        2, _SIZE, _FPS, ("seven-colours", "one-colour"), "wood", tilt=14, noise=1, seed=4, duration=12
    )
    live.players[0].build(card, 6, at=1.3, mistake=Mistake.MOVED, turn=-8)
    won = live.players[1].build(card, 8, at=1.5, turn=12)
    table = setting_up(setup := TableSetup())
    with closing(FixedRateWriter(folder / "race.mp4", *_SIZE, _FPS)) as video:
        for frame in live:
            video.write(frame.image, frame.time)
            if len(setup.report.seats) < len(live.players):
                table.step(frame)
    profile = TableProfile(*_SIZE, setup.report.seats, camera="race.mp4")
    save_profile(profile, shipped_folder("calibration") / PROFILE_FILE)
    times = {"seconds": round(won.done_at, 2), "clear": round(won.clear_at, 2)}
    return {"file": "race.mp4", "card": _card_file(folder, card), "winner": "Seat 2", **times}


def render_samples(folder: Path) -> None:
    photos = []
    for seed, (name, card_id, reason, options) in enumerate(_PHOTOS):
        card = load_card(card_id)
        image = table(card, size=(1024, 768), seed=seed, **options).image
        write_whole(folder / name, cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes())
        photos.append({"file": name, "card": _card_file(folder, card), "reason": reason})
    listed = {"version": VERSION, "race": _race(folder), "photos": photos}
    write_whole(folder / LIST_FILE, json.dumps(listed, indent=2).encode() + b"\n")


if __name__ == "__main__":
    render_samples(shipped_folder("sample_footage"))
