"""How much of the museum's pale and dark hands a look finds: `python -m tests.real_hands FOOTAGE`.

On its white board, with black pieces, skin is whatever is reddish. Only skin near a piece counts.
"""

import json
import sys
from pathlib import Path

import cv2
import numpy as np
import shapely

from referee import read_picture
from referee.arrays import Region
from referee.vision.observe import full_look, glance
from referee.vision.scene import SetProfile
from referee.vision.steps import run_through

SIDES = {"pale": "left", "dark": "right"}
UNIT, BOARDS_RIM = 75, 50
KNOWN = SetProfile(np.diag([UNIT, UNIT, 1.0]), 0.04, ((20, 20, 20),) * 7)


def skin_in(image, seat):
    """As pixels of the picture."""
    x, y, right, bottom = np.add(seat.bounds, BOARDS_RIM * np.array([1, 1, -1, -1]))
    blue, green, red = cv2.split(cv2.blur(image[y:bottom, x:right], (7, 7)).astype(np.float32))
    is_skin, is_piece = (
        cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, np.ones((width, width)))
        for mask, width in ((red - blue > 0.22 * red + 3, 13), ((green < 45) & (red - blue < 5), 21))
    )
    return np.argwhere(is_skin & cv2.dilate(is_piece, np.ones((2 * UNIT, 2 * UNIT))))[:, ::-1] + (x, y)


def shares_found(footage, skin_tone, every=1):
    """For each picture with a hand: by a glance and by a close look, as a hand and as a piece."""
    seats, shares = json.loads((footage / "cases.json").read_bytes())["races"][0]["seats"], []
    seat = Region(*seats[SIDES[skin_tone]])
    for image in map(read_picture, sorted(footage.glob("museum/scene*.jpg"))[::every]):
        if len(skin := skin_in(image, seat)) > UNIT**2 / 2:
            survey = run_through(glance(image, seat, KNOWN))
            scenes = survey, run_through(full_look(image, seat, KNOWN, survey))
            found = [[scene.hands, [blob.shape for blob in scene.blobs]] for scene in scenes]
            shares.append(
                [
                    [shapely.contains_xy(shapely.union_all(each), skin[::9]).mean() for each in look]
                    for look in found
                ]
            )
    return np.array(shares)


if __name__ == "__main__":
    for name in SIDES:
        shares = shares_found(Path(sys.argv[1]), name)
        for look, (hand, piece) in zip(("glance", "close look"), shares.mean(axis=0), strict=True):
            print(f"{name}, {len(shares)} pictures, {look}: {hand:.0%} as a hand, {piece:.0%} as a piece")
