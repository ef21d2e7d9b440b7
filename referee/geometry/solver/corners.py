"""The convex corners of the area still to fill. Points and directions are complex numbers."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import shapely

EIGHTH = math.pi / 4


@dataclass(frozen=True)
class Slack:
    """How inexact the outline may be: `depth` in units, `angle` in radians, `area` in square units."""

    depth: float
    angle: float
    area: float
    shortest_edge: float
    sure_edge: float
    grids: tuple[float, ...] = ()  # the directions, modulo 45 degrees, to which pieces are turned

    @property
    def margin(self) -> float:
        return 0.6 * self.depth


class Corner(NamedTuple):
    """A wedge that opens clockwise from `direction` by `eighths` of a turn; 0 if no pieces can make it."""

    apex: complex
    direction: complex
    eighths: int
    is_sure: bool


class Line(NamedTuple):
    start: complex
    end: complex

    @property
    def run(self) -> complex:
        return self.end - self.start

    @property
    def middle(self) -> complex:
        return (self.start + self.end) / 2


def off_grid(angle: float, grid: float) -> float:
    return (angle - grid + EIGHTH / 2) % EIGHTH - EIGHTH / 2


def crossing(first: complex, first_way: complex, second: complex, second_way: complex) -> complex:
    """Where two lines meet, each given by a point and a direction."""
    return first + first_way * ((second - first) / second_way).imag / (first_way / second_way).imag


def corners_of(heart: shapely.Polygon, slack: Slack) -> Iterator[Corner]:
    """The corners that a shape had before `slack.margin` was pared off its edges."""
    plain = shapely.orient_polygons(heart.simplify(slack.depth / 3 if slack.grids else 1e-6))
    for ring in shapely.get_rings(plain):
        points = (shapely.get_coordinates(ring)[:-1] @ (1, 1j)).tolist()
        edges = map(Line, points, points[1:] + points[:1])
        long = [edge for edge in edges if abs(edge.run) >= slack.shortest_edge]
        for before, after in zip(long[-1:] + long[:-1], long, strict=True):
            if corner := _corner(before, after, slack):
                yield corner


def _corner(before: Line, after: Line, slack: Slack) -> Corner | None:
    turn = cmath.phase(after.run / before.run)
    steps = round(turn / EIGHTH)
    if steps < 1 or abs(after.start - before.end) > 2 * slack.shortest_edge:
        return None
    lengths = abs(before.run), abs(after.run)
    is_sure = min(lengths) >= slack.sure_edge
    excess = turn - steps * EIGHTH
    if steps == 4 or abs(excess) > slack.angle + slack.depth / min(lengths):
        return Corner(after.start, 1, 0, is_sure) if steps < 4 and not slack.grids else None
    # The longer edge knows its direction better.
    angle = cmath.phase(after.run) - excess * lengths[0] ** 2 / (lengths[0] ** 2 + lengths[1] ** 2)
    direction = cmath.rect(1, on_grid(angle, slack.grids))
    direction_in = direction * cmath.rect(1, -steps * EIGHTH)
    leaving, arriving = _near(after), _near(Line(before.end, before.start))
    tip = crossing(leaving, direction, arriving, direction_in)
    if max(abs(tip - after.start), abs(tip - before.end)) > 2.5 * slack.shortest_edge:
        return None
    outwards = -1j * slack.margin
    apex = crossing(
        leaving + direction * outwards, direction, arriving + direction_in * outwards, direction_in
    )
    # In a traced outline, a small step beside a blunt corner is lost, and moves the apex a long way.
    return Corner(apex, direction, 4 - steps, is_sure and not (slack.grids and steps == 1))


def _near(edge: Line) -> complex:
    """A point that a piece in the corner at the edge's start must pass through."""
    return edge.start + edge.run * min(0.5, 0.6 / abs(edge.run))


def on_grid(angle: float, grids: Sequence[float]) -> float:
    return angle - min((off_grid(angle, grid) for grid in grids), key=abs, default=0.0)
