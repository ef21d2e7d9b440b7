"""What is wrong with the picture, and what to do about it, in plain words."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum

import cv2
import numpy as np
import shapely

from referee.arrays import Array, Image, Points
from referee.geometry.figure import polygons
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import pixels_a_unit, stretch_at, tilt_at, unit_at
from referee.language import later
from referee.table.reports import MAX_SEATS, Seat
from referee.table.setup.squares import Findings, Square

SMALLEST_UNIT, SHALLOWEST_UNIT = 28, 13  # pixels: on average, and the foreshortened way
STEEPEST = 75  # degrees, judged at the seats: the far ones look steeper than the camera is
_ROOM_NEEDED = 5.5  # units
_SEAM = 3  # pixels
_DARKEST = 70
_BURNT, _BURNT_SHARE = 252, 0.35
_LEAST_CONTRAST = 11  # CIELAB distance


class Advice(StrEnum):
    """From the most pressing to the least."""

    DARK = "dark"
    BRIGHT = "bright"
    MIRRORED = "mirrored"
    STEEP = "steep"
    FAR = "far"
    FAR_SEAT = "far-seat"
    NEAR = "near"
    CONTRAST = "contrast"
    CROWDED = "crowded"
    REFLECTED = "reflected"
    NO_SQUARE = "no-square"

    @property
    def text(self) -> str:
        return _TEXTS[self]()


_TEXTS = {
    Advice.DARK: later("The picture is too dark. Turn on a lamp, or take the cover off the lens."),
    Advice.BRIGHT: later("The picture is washed out. Move the lamp to one side, or draw the curtain."),
    Advice.MIRRORED: later(
        "The camera mirrors its picture, so every figure would be wrong. Flip the picture."
    ),
    Advice.FAR: later("The pieces look too small. Bring the camera closer to the table."),
    Advice.FAR_SEAT: later(
        "The far seat is too small to judge. Raise the camera, or move that player nearer."
    ),
    Advice.NEAR: later("Long figures will not fit. Raise the camera, or spread the players out."),
    Advice.STEEP: later("The view is too slanted. Stand the camera on something higher."),
    Advice.CONTRAST: later("Some pieces are nearly the table's colour. Lay a plain cloth of another colour."),
    Advice.CROWDED: later(
        "There are more than {max_seats} squares. Take the spare ones off the table.", max_seats=MAX_SEATS
    ),
    Advice.REFLECTED: later("Your cuts look mirrored. If they match the square on screen, flip the picture."),
    Advice.NO_SQUARE: later("No square yet. Build it in view, on a contrasting table, then lift your hands."),
}


def light_advice(image: Image) -> Iterator[Advice]:
    """A dark table is fine if something on it is bright."""
    step = max(1, max(image.shape[:2]) // 240)
    sample = image[::step, ::step]
    if np.percentile(sample.max(axis=2), 99.5) < _DARKEST:
        yield Advice.DARK
    elif (sample.min(axis=2) >= _BURNT).mean() > _BURNT_SHARE:
        yield Advice.BRIGHT


def _contrast(image: Image, square: Square) -> float:
    """How far the pieces along the square's edge are from the table beside them: the worst sixth decides."""
    spokes = (
        np.linspace(square.corners, np.roll(square.corners, 1, axis=0), 16)[2:-2].reshape(-1, 2)
        - square.centre
    )
    pixels = square.centre + np.array([0.86, 1.35])[:, None, None] * spokes
    x, y = pixels.clip(0, np.array(image.shape[1::-1]) - 1).astype(int).transpose(2, 0, 1)
    inside, outside = cv2.cvtColor(image[y, x].astype(np.float32) / 255, cv2.COLOR_BGR2Lab)
    return float(np.percentile(np.linalg.norm(inside - np.median(outside, axis=0), axis=1), 16))


def view_advice(planes: Sequence[tuple[Array, Points]]) -> Iterator[Advice]:
    """For each set, its table's homography and the pixel where it lies."""
    is_small = [
        unit_at(*plane) < SMALLEST_UNIT or stretch_at(*plane)[1] < SHALLOWEST_UNIT for plane in planes
    ]
    if any(is_small):
        yield Advice.FAR if all(is_small) else Advice.FAR_SEAT
    if planes and np.mean([tilt_at(*plane) for plane in planes]) > STEEPEST:
        yield Advice.STEEP


def room_advice(seats: Sequence[Seat]) -> Iterator[Advice]:
    if any(_room(seat) < _ROOM_NEEDED for seat in seats):
        yield Advice.NEAR


def most_pressing_first(advice: Sequence[Advice]) -> tuple[Advice, ...]:
    return tuple(each for each in Advice if each in advice)


def _square_advice(image: Image, squares: Sequence[Square], has_mat: bool) -> Iterator[Advice]:
    yield from view_advice(
        [(each.verdict.profile.to_image, each.centre) for each in squares if each.verdict.profile]
    )
    if min(_contrast(image, square) for square in squares) < _LEAST_CONTRAST:
        yield Advice.CONTRAST
    if len(squares) > MAX_SEATS:
        yield Advice.CROWDED
    reflections = {square.is_reflected for square in squares} - {None}
    if not has_mat and reflections == {True}:
        yield Advice.REFLECTED


def _guesses(found: Findings) -> Iterator[Advice]:
    """With no square to measure, go by the outlines of whatever lies there."""
    shapes = [blob.shape for blob in found.scene.blobs]
    clusters = polygons(shapely.union_all(shapely.buffer(shapes, _SEAM)))
    if clusters:
        largest = max(clusters, key=lambda cluster: cluster.area).convex_hull
        moments = cv2.moments(shapely.get_coordinates(largest).astype(np.float32))
        spread = np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
        short, long = np.sqrt(12 * np.linalg.eigvalsh(spread) / largest.area)
        # For a square, however squashed, these are its sides, and their product is its area.
        is_squashed_square = abs(short * long / largest.area - 1) < 0.04
        if is_squashed_square and short < long * math.cos(math.radians(STEEPEST)):
            yield Advice.STEEP
        elif math.sqrt(largest.area / SET_AREA) < SMALLEST_UNIT:
            yield Advice.FAR
    yield Advice.NO_SQUARE


def _room(seat: Seat) -> float:
    """The shorter side of its area, in units."""
    units = pixels_a_unit(seat.known.to_image, np.array(seat.region.centre)) if seat.known else np.ones(2)
    return float((seat.region[2:] / units).min())


def advise(
    image: Image,
    found: Findings,
    squares: Sequence[Square],
    seats: Sequence[Seat],
    has_mat: bool,
    is_overdue: bool,
) -> tuple[Advice, ...]:
    """`is_overdue` means that players have had time to build a square."""
    advice = list(light_advice(image))
    if found.mat and found.mat.mirrored:
        advice.append(Advice.MIRRORED)
    if squares:
        advice += _square_advice(image, squares, has_mat)
        advice += room_advice(seats)
    elif is_overdue:
        advice += _guesses(found)
    return most_pressing_first(advice)
