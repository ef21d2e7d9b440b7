"""The marker mat as a picture, to lay on a rendered table."""

import numpy as np

from referee.arrays import Image
from referee.table.setup.mat import MARKER, SHEET
from referee.table.setup.mat_printout import CELLS, black_cells


def mat_picture(pixels_per_mm: int = 4) -> Image:
    picture = np.full((*(SHEET[::-1] * pixels_per_mm), 3), 245, np.uint8)
    side = MARKER // CELLS * pixels_per_mm
    for x, y in np.rint(np.array(black_cells()) * pixels_per_mm).astype(int):
        picture[y : y + side, x : x + side] = 25
    return picture
