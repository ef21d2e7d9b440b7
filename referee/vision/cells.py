"""Patches of one colour closed in by edges. No one threshold suits every table, so there are several."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from referee.arrays import Array, following
from referee.vision.view import E_FOLD, View

_SMALLEST_CELL = 30  # pixels of the view
_SOBEL_GAIN = 3.0  # the response to a smoothed step of 1
_GROW = np.ones((3, 3), np.uint8)


class EdgeTest(NamedTuple):
    """An edge is a step of `step`, as a natural logarithm, with lightness counted at `lightness` of hue.

    A `traced` test also follows each edge along its ridge, down to half that step.
    """

    lightness: float
    step: float
    traced: bool = False


# Most useful first. Those that discount lightness see through shadows and wood grain.
EDGE_TESTS = (
    EdgeTest(0.7, 0.14),
    EdgeTest(0.7, 0.045, traced=True),
    EdgeTest(0.7, 0.45),
    EdgeTest(0.15, 0.045),
    EdgeTest(0.7, 0.025),
    EdgeTest(0.15, 0.14, traced=True),
    EdgeTest(0.7, 0.025, traced=True),
    EdgeTest(0.7, 0.25, traced=True),
)


@dataclass(frozen=True, eq=False)
class Cell:
    """`contour` runs round the outside, about two pixels within the edges."""

    contour: Array
    area: float


def find_edges(view: View, test: EdgeTest) -> Array:
    gradients = view.gradients(test.lightness)
    strong = test.step * E_FOLD * _SOBEL_GAIN
    edges: Array = (gradients.squared > strong**2).view(np.uint8) * np.uint8(255)
    if test.traced:
        ridges = cv2.Canny(gradients.across, gradients.down, strong / 2, strong, L2gradient=True)
        edges |= cv2.dilate(ridges, _GROW)
    return edges


def _is_in_view(contour: Array, view: View) -> bool:
    """Whether the border cuts off no more than a tip."""
    x, y, width, height = cv2.boundingRect(contour)
    if x > 0 and y > 0 and x + width < view.width and y + height < view.height:
        return True
    on_border = (contour == 0) | (contour == (view.width - 1, view.height - 1))
    runs = np.abs(contour - following(contour))[:, ::-1]
    return bool(runs[on_border & following(on_border)].sum() < 0.06 * cv2.arcLength(contour, True))


def find_cells(view: View, test: EdgeTest) -> list[Cell]:
    open_ground = cv2.bitwise_not(find_edges(view, test))
    cells = []
    for contour in cv2.findContours(open_ground, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        # The contour of a hole runs the other way round.
        area = -cv2.contourArea(contour, oriented=True)
        if _SMALLEST_CELL <= area < open_ground.size / 2 and _is_in_view(contour.reshape(-1, 2), view):
            cells.append(Cell(contour.reshape(-1, 2), area))
    return cells
