"""Render training pictures to a folder: `python -m tools.training.shards FOLDER FIRST LAST`."""

import sys
from pathlib import Path

import cv2
import numpy as np

from tools.training.chance import Chance
from tools.training.pictures import render
from tools.training.textures import Materials

PICTURES_A_SHARD = 500


def write_shard(folder: Path, seed: int) -> None:
    """It appears whole or not at all, since training may be reading the folder."""
    chance = Chance(seed)
    materials = Materials(chance)
    pictures = [np.dstack(render(chance, materials)) for _ in range(PICTURES_A_SHARD)]
    with (part := folder / f"{seed:04}.part").open("wb") as file:
        np.save(file, pictures)
    part.replace(part.with_suffix(".npy"))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    Path(sys.argv[1]).mkdir(exist_ok=True)
    for number in range(int(sys.argv[2]), int(sys.argv[3]) + 1):
        write_shard(Path(sys.argv[1]), number)
