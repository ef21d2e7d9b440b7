"""Find cards in a picture: four-sided patches of plain paper with something printed in the middle."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Image, Points
from referee.geometry.pieces import signed_area
from referee.geometry.solver.corners import Line, crossing

_WORKING_SIDE = 960
_EDGE_LEVELS = (14, 40)  # Faint edges part a pale card from a pale table; firm ones ignore shadows.
_LEAST_AREA = 900
_FOCAL_LENGTH = 0.8  # in picture widths: an ordinary webcam or phone
_SMALL_SIDE = 250
_STEEPEST = 0.64  # the sine of 40 degrees
_UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
FLAT_SIDE = 480


@dataclass(frozen=True, eq=False)
class Paper:
    """`corners` are pixels, clockwise from the one nearest the picture's top left.

    Where no edge shows, the paper `is_guessed`: it is a box round some ink.
    """

    corners: Points
    is_guessed: bool = False

    @cached_property
    def polygon(self) -> shapely.Polygon:
        return shapely.Polygon(self.corners)

    def flattening(self, image: Image) -> tuple[Array, tuple[int, int]]:
        """The homography to a view from straight above, and that view's width and height."""
        to_image = cv2.getPerspectiveTransform(_UNIT_SQUARE, self.corners.astype(np.float32))
        height, width = image.shape[:2]
        focal = _FOCAL_LENGTH * max(width, height)
        camera = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        runs = np.linalg.solve(camera, to_image)[:, :2]
        sides = np.linalg.norm(runs, axis=0)
        # On a small card, a corner that is a few pixels out looks like a very steep slant.
        if self.polygon.area < _SMALL_SIDE**2 and (np.abs(runs[2]) > _STEEPEST * sides).any():
            lengths = np.linalg.norm(np.roll(self.corners, -1, axis=0) - self.corners, axis=1)
            sides = lengths[:2] + lengths[2:]
        across, down = np.maximum(np.round(sides * FLAT_SIDE / sides.max()), 8)
        return np.diag([across, down, 1]) @ np.linalg.inv(to_image), (int(across), int(down))

    def from_above(self, image: Image) -> Image:
        homography, size = self.flattening(image)
        shrink = int(math.sqrt(self.polygon.area / math.prod(size)))
        if shrink > 1:
            image = cv2.blur(image, (shrink | 1, shrink | 1))
        return cv2.warpPerspective(
            image, homography, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )

    def thumbnail(self, image: Image) -> Array:
        """A tiny view of unit length: its dot product with another tells how alike they are, in any light."""
        to_image = cv2.getPerspectiveTransform(_UNIT_SQUARE * 96, self.corners.astype(np.float32))
        flat = cv2.warpPerspective(image, to_image, (96, 96), flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR)
        tiny = cv2.resize(flat[6:-6, 6:-6], (21, 21), interpolation=cv2.INTER_AREA).mean(axis=2)
        tiny -= tiny.mean()
        return tiny / (np.linalg.norm(tiny) + 1e-9)


def find_papers(image: Image) -> list[Paper]:
    """The largest first."""
    papers: list[Paper] = []
    for plain, scale in _plain_masks(image):
        for corners in _plain_patches(plain, _LEAST_AREA * (max(plain.shape) / _WORKING_SIDE) ** 2):
            paper = Paper((corners + 0.5) / scale - 0.5)
            if not any(overlap(paper.polygon, other.polygon) > 0.7 for other in papers):
                papers.append(paper)
    return sorted(papers, key=lambda paper: -paper.polygon.area)


def _plain_masks(image: Image) -> Iterator[tuple[Array, float]]:
    """Guesses at where the picture is blank, each with its scale."""
    small, scale = _shrunk(image, _WORKING_SIDE)
    small = cv2.GaussianBlur(small, (3, 3), 0)
    blue, green, red = cv2.split(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)))
    steepness = cv2.max(blue, cv2.max(green, red))
    for level in _EDGE_LEVELS:
        yield (steepness < level).view(np.uint8), scale
    # On a small card, edges are as wide as the margin round the figure. Only its brightness shows the paper.
    fine, scale = _shrunk(image, 2 * _WORKING_SIDE)
    brightest = cv2.resize(cv2.dilate(small, np.ones((11, 11), np.uint8)), fine.shape[1::-1])
    yield cv2.inRange(cv2.addWeighted(brightest, 0.75, fine, -1, -8), (0, 0, 0), (0, 0, 0)), scale


def guess_papers(image: Image) -> list[Paper]:
    """Boxes round dark patches, for a white card on a white table or a page that fills the picture."""
    small, scale = _shrunk(image, _WORKING_SIDE)
    grey = cv2.cvtColor(small, cv2.COLOR_BGR2GRAY)
    ink = cv2.dilate((grey < 0.5 * np.median(grey[::8, ::8])).view(np.uint8), np.ones((5, 5), np.uint8))
    papers = []
    for contour in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        points = contour.reshape(-1, 2)
        if cv2.contourArea(points) > _LEAST_AREA / 3 and not _sides_touched(points, ink.shape):
            low, high = points.min(axis=0), points.max(axis=0)
            margin = 0.2 * (high - low).max()
            box = (low - margin + (high - low + 2 * margin) * _UNIT_SQUARE).clip(0, ink.shape[::-1])
            papers.append(Paper(box / scale, is_guessed=True))
    return papers


def _shrunk(image: Image, side: int) -> tuple[Image, float]:
    scale = min(1.0, side / max(image.shape[:2]))
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    return cv2.resize(image, size, interpolation=cv2.INTER_AREA) if scale < 1 else image, scale


def overlap(first: BaseGeometry, second: BaseGeometry) -> float:
    """The share of the two together that both cover."""
    shared = first.intersection(second).area
    return shared / (first.area + second.area - shared)


def _plain_patches(plain: Array, least_area: float) -> Iterator[Points]:
    contours, nesting = cv2.findContours(plain, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if nesting is None:
        return
    _, _, children, parents = nesting.reshape(-1, 4).T
    for index in np.flatnonzero((parents < 0) & (children >= 0)).tolist():
        contour = contours[index].reshape(-1, 2)
        area = cv2.contourArea(contour)
        if area < least_area or _sides_touched(contour, plain.shape) > 1:
            continue
        printed = sum(cv2.contourArea(contours[hole]) for hole in np.flatnonzero(parents == index).tolist())
        if 0.05 < printed / area < 0.8 and (corners := _four_corners(contour)) is not None:
            yield corners


def _sides_touched(contour: Points, shape: tuple[int, ...]) -> int:
    return int((contour.min(axis=0) == 0).sum() + (contour.max(axis=0) == np.array(shape[1::-1]) - 1).sum())


def _four_corners(contour: Points) -> Points | None:
    """Where the four longest sides meet: corners may be rounded, or under a thumb."""
    hull = cv2.convexHull(contour).reshape(-1, 2)
    area = cv2.contourArea(hull)
    points = (
        cv2.approxPolyDP(hull, max(1.5, 0.015 * math.sqrt(area)), True).reshape(-1, 2) @ (1, 1j)
    ).tolist()
    sides = list(map(Line, points, points[1:] + points[:1]))
    longest = sorted(sides, key=lambda side: -abs(side.run))[:4]
    sides = [_along(side, contour) for side in sides if side in longest]
    pairs = list(zip(sides[-1:] + sides[:-1], sides, strict=True))
    if len(sides) < 4 or any(abs(np.sin(np.angle(one.run / other.run))) < 0.6 for one, other in pairs):
        return None
    meetings = np.array([crossing(one.start, one.run, other.start, other.run) for one, other in pairs])
    corners = np.stack([meetings.real, meetings.imag], axis=1)
    corners = corners if signed_area(corners) > 0 else corners[::-1]
    lengths = np.abs(meetings - np.roll(meetings, 1))
    is_card = 0.9 < area / signed_area(corners) < 1.04 and cv2.contourArea(contour) > 0.8 * area
    if not is_card or lengths.max() > 2.6 * lengths.min() or not shapely.Polygon(corners).is_valid:
        return None
    return np.roll(corners, -int(corners.sum(axis=1).argmin()), axis=0)


def _along(side: Line, contour: Points) -> Line:
    """The line through the contour's points that lie beside a side."""
    points = contour @ (1, 1j)
    places = (points - side.start) / side.run
    beside = points[(np.abs(places.imag) * abs(side.run) < 2.5) & (np.abs(places.real - 0.5) < 0.45)]
    if len(beside) < 6 or np.abs(beside - beside.mean()).max() < 0.3 * abs(side.run):
        return side
    centre = complex(beside.mean())
    return Line(centre, centre + complex(np.sqrt(((beside - centre) ** 2).sum())))
