"""Patches of one colour that are closed in by edges. No one threshold suits every table, so there are several."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array
from referee.vision.view import E_FOLD, OPPONENTS, View

SMALLEST_CELL = 30  # pixels of the view
_SOBEL_GAIN = 3.0  # the response to a smoothed step of 1
_GROW = np.ones((3, 3), np.uint8)


class EdgeTest(NamedTuple):
    """An edge is a step of `step`, as a natural logarithm, with lightness counted at `lightness` of hue."""

    lightness: float
    step: float


# Most useful first. Those that discount lightness see through shadows and wood grain.
EDGE_TESTS = (
    EdgeTest(0.7, 0.13),
    EdgeTest(0.15, 0.07),
    EdgeTest(0.7, 0.05),
    EdgeTest(0.7, 0.32),
    EdgeTest(0.15, 0.16),
    EdgeTest(0.15, 0.035),
    EdgeTest(0.7, 0.025),
    EdgeTest(0.7, 0.7),
)


@dataclass(frozen=True, eq=False)
class Cell:
    """`contour` runs round the outside, about two pixels within the edges."""

    contour: Array
    area: float


def find_edges(view: View, test: EdgeTest) -> Array:
    mix = OPPONENTS * np.array([[test.lightness], [1], [1]], np.float32)
    across, down = (cv2.transform(slope, mix) for slope in view.slopes)
    strong = test.step * E_FOLD * _SOBEL_GAIN
    return cv2.Canny(across, down, strong / 2, strong, L2gradient=True)


def find_cells(view: View, test: EdgeTest, smallest: float = SMALLEST_CELL) -> list[Cell]:
    """The cells that do not reach the view's border."""
    walls = cv2.dilate(find_edges(view, test), _GROW)
    cells = []
    for contour in cv2.findContours(cv2.bitwise_not(walls), cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # The contour of a hole runs the other way round.
        if len(contour) > 2 and (area := -cv2.contourArea(contour, oriented=True)) >= smallest:
            x, y, width, height = cv2.boundingRect(contour)
            if x > 0 and y > 0 and x + width < view.width and y + height < view.height:
                cells.append(Cell(contour.reshape(-1, 2), area))
    return cells
