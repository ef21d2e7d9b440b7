"""Render training pictures: `python -m tools.training.shards NETWORK FOLDER FIRST LAST`."""

import sys
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from tools.training.chance import Chance
from tools.training.pairs import pairs
from tools.training.pictures import glances, pictures

# Each is about 80 MB.
_SHARDS = {
    "segmentation": (pictures, 500),
    "glance": (glances, 500),
    "change": (pairs, 2400),
}


def write_shard(network: str, folder: Path, seed: int) -> None:
    """It appears whole or not at all, since training may be reading the folder."""
    render, count = _SHARDS[network]
    with (part := folder / f"{seed:04}.part").open("wb") as file:
        np.save(file, list(islice(render(Chance(seed)), count)))
    part.replace(part.with_suffix(".npy"))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    name, folder, first, last = sys.argv[1:]
    Path(folder).mkdir(exist_ok=True)
    for number in range(int(first), int(last) + 1):
        write_shard(name, Path(folder), number)
