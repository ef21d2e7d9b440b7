"""The printable marker mat, which tells the table's plane however steep the camera is.

`python -m referee.table.setup.mat` prints it again to calibration/marker-mat.pdf.
"""

from dataclasses import dataclass
from datetime import UTC, datetime

import cv2
import numpy as np

from referee.arrays import Array, Image, Points
from referee.geometry.plane import project
from referee.paths import shipped_folder, write_whole

MAT_FILE = "marker-mat.pdf"
# In millimetres. The sheet is the part of the page that A4 and Letter share.
_SHEET = np.array([210, 279])
_COLUMNS, _ROWS, _MARKER, _PITCH = 3, 4, 48, 60
_ORIGIN = (_SHEET - np.array([_COLUMNS - 1, _ROWS - 1]) * _PITCH - _MARKER) / 2
_CELLS = 6
_BOX = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
_FEWEST_MARKERS = 4
_SEARCH_SIDE = 1920
_CAPTION = "Tangram referee marker mat. Lay it flat among the players during set-up. Any print size works."


@dataclass(frozen=True, eq=False)
class MarkerMat:
    """`to_image` maps millimetres on the sheet to pixels. It is `mirrored` if the feed is."""

    to_image: Array
    mirrored: bool

    @property
    def centre(self) -> Points:
        return project(self.to_image, _SHEET / 2)

    @property
    def corners(self) -> Points:
        """Of the paper, with room for a longer page and a shadow."""
        return project(self.to_image, _BOX * np.add(_SHEET, (20, 36)) - (10, 10))


def _dictionary() -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(cv2.aruco.DICT_4X4_50)


def _marker_corners(number: int) -> Points:
    return _ORIGIN + _PITCH * np.array([number % _COLUMNS, number // _COLUMNS]) + _MARKER * _BOX


def _black_cells() -> list[Points]:
    """The top left corner of each."""
    cells = []
    for number in range(_COLUMNS * _ROWS):
        black = np.argwhere(_dictionary().generateImageMarker(number, _CELLS) == 0)[:, ::-1]
        cells += list(_marker_corners(number)[0] + black * _MARKER / _CELLS)
    return cells


def mat_picture(pixels_per_mm: int = 4) -> Image:
    picture = np.full((*(_SHEET[::-1] * pixels_per_mm), 3), 245, np.uint8)
    side = _MARKER // _CELLS * pixels_per_mm
    for x, y in np.rint(np.array(_black_cells()) * pixels_per_mm).astype(int):
        picture[y : y + side, x : x + side] = 25
    return picture


def mat_pdf() -> bytes:
    from fpdf import FPDF  # Slow to load, and set-up does not need it.

    pdf = FPDF(format="A4")
    pdf.set_title("Marker mat")
    pdf.set_creation_date(datetime(2000, 1, 1, tzinfo=UTC))  # So that the file is the same each time.
    pdf.add_page()
    side = _MARKER / _CELLS + 0.05  # Cells overlap by a hair, or viewers show lines between them.
    for x, y in _black_cells():
        pdf.rect(x, y, side, side, "F")
    pdf.set_font("Helvetica", size=9)
    pdf.set_text_color(120)
    pdf.text((_SHEET[0] - pdf.get_string_width(_CAPTION)) / 2, _SHEET[1] - 14, _CAPTION)
    return bytes(pdf.output())


def _plane(grey: Array) -> Array | None:
    """Only markers that agree on one plane count: a mirrored marker can read as some other."""
    parameters = cv2.aruco.DetectorParameters()
    parameters.cornerRefinementMethod = cv2.aruco.CORNER_REFINE_SUBPIX
    corners, numbers, _ = cv2.aruco.ArucoDetector(_dictionary(), parameters).detectMarkers(grey)
    # OpenCV 4 gives these arrays one more axis than OpenCV 5.
    found = zip(np.ravel(() if numbers is None else numbers), np.reshape(corners, (-1, 4, 2)), strict=True)
    markers = [(_marker_corners(int(number)), seen) for number, seen in found if number < _COLUMNS * _ROWS]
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


if __name__ == "__main__":
    write_whole(shipped_folder("calibration") / MAT_FILE, mat_pdf())
