"""The printable marker mat, which tells whether the picture is mirrored."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.geometry.plane import project

# In millimetres. The sheet is the part of the page that A4 and Letter share.
SHEET = np.array([210, 279])
COLUMNS, ROWS, MARKER, _PITCH = 3, 4, 48, 60
_ORIGIN = (SHEET - np.array([COLUMNS - 1, ROWS - 1]) * _PITCH - MARKER) / 2
_BOX = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_FEWEST_MARKERS = 4
_SEARCH_SIDE = 1920


@dataclass(frozen=True, eq=False)
class MarkerMat:
    """`to_image` maps millimetres on the sheet to pixels. It is `mirrored` if the feed is."""

    to_image: Array
    mirrored: bool

    @property
    def corners(self) -> Points:
        """Of the paper, with room for a longer page and a shadow."""
        return project(self.to_image, _BOX * np.add(SHEET, (20, 36)) - (10, 10))


def dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def marker_corners(number: int) -> Points:
    return _ORIGIN + _PITCH * np.array([number % COLUMNS, number // COLUMNS]) + MARKER * _BOX


def _plane(grey: Array) -> Array | None:
    """Only markers that agree on one plane count: a mirrored marker can read as some other."""
    parameters = cv2.aruco.DetectorParameters()
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, numbers, _ = cv2.aruco.ArucoDetector(dictionary(), parameters).detectMarkers(grey)
    # OpenCV 4 gives these arrays one more axis than OpenCV 5.
    found = zip(np.ravel(() if numbers is None else numbers), np.reshape(corners, (-1, 4, 2)), strict=True)
    markers = [(marker_corners(int(number)), seen) for number, seen in found if number < COLUMNS * ROWS]
    if len(markers) < _FEWEST_MARKERS:
        return None
    on_sheet, in_picture = map(np.concatenate, zip(*markers, strict=True))
    plane, agreeing = cv2.findHomography(on_sheet, in_picture, cv2.RANSAC, 3.0)
    return plane if plane is not None and agreeing.sum() >= 4 * _FEWEST_MARKERS else None


def find_mat(image: Image) -> MarkerMat | None:
    scale = min(1.0, _SEARCH_SIDE / max(image.shape[:2]))
    grey = cv2.resize(
        cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
    )
    enlarge = np.diag([1 / scale, 1 / scale, 1])
    if (plane := _plane(grey)) is not None:
        return MarkerMat(enlarge @ plane, mirrored=False)
    if (plane := _plane(cv2.flip(grey, 1))) is not None:
        return MarkerMat(
            enlarge @ np.array([[-1, 0, grey.shape[1] - 1], [0, 1, 0], [0, 0, 1]]) @ plane, mirrored=True
        )
    return None
