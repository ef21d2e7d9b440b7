"""The compact way in which the shipped decks write a figure. cards/README.md describes it."""

import math
import re

import numpy as np

from referee.arrays import Points
from referee.errors import CardError
from referee.geometry.figure import Figure, at_origin
from referee.geometry.pieces import Kind, Pose

_WINDS = ("e", "ese", "se", "sse", "s", "ssw", "sw", "wsw", "w", "wnw", "nw", "nnw", "n", "nne", "ne", "ene")
_KINDS = {"L": Kind.LARGE, "M": Kind.MEDIUM, "S": Kind.SMALL, "Q": Kind.SQUARE, "P": Kind.PARALLELOGRAM}
_STEP = re.compile(
    r"(?P<name>[LS][12]|[MQP])\s+(?P<facing>[nesw]+)(?:-(?P<slant>[nesw]+))?(?:~(?P<turn>-?\d+))?"
    r"(?:\s+(?P<own>[nesw]+)@(?P<other>\w+)\.(?P<spot>[nesw]+))?(?P<slides>(?:\s+>[nesw]+\d*\.?\d+r?)*)"
)
_SLIDE = re.compile(r">([nesw]+)([\d.]+)(r?)")


def _bearing(wind: str) -> float:
    if wind not in _WINDS:
        raise CardError(f"'{wind}' is not a compass point. Use one such as n, ne or nne.")
    return _WINDS.index(wind) * 22.5


def _heading(wind: str) -> Points:
    radians = math.radians(_bearing(wind))
    return np.array([math.cos(radians), math.sin(radians)])


def _furthest(pose: Pose, wind: str) -> Points:
    """The corner furthest towards a compass point, or the middle of the edge that faces it."""
    reach = pose.corners @ _heading(wind)
    return pose.corners[reach > reach.max() - 1e-6].mean(axis=0)


def _turned(step: re.Match[str]) -> Pose:
    kind, facing = _KINDS[step["name"][0]], _bearing(step["facing"])
    angle = facing + int(step["turn"] or 0)
    if kind is Kind.SQUARE:
        return Pose(kind, angle=angle % 360)
    if kind is not Kind.PARALLELOGRAM:
        return Pose(kind, angle=(angle - 225) % 360)
    slant = (_bearing(step["slant"] or step["facing"]) - facing) % 180
    if slant not in (45, 135):
        raise CardError(
            f"'{step[0]}' is no parallelogram. Give its long and short edges' ways, as in P e-ne."
        )
    return Pose(kind, angle=angle % 360, flipped=slant == 135)


def parse_figure(text: str) -> Figure:
    """Read steps such as `L1 sw; L2 ne sw@L1.ne; Q n s@L1.n >e0.5`."""
    placed: dict[str, Pose] = {}
    for words in filter(None, map(str.strip, text.split(";"))):
        step = _STEP.fullmatch(words)
        if not step or step["name"] in placed:
            raise CardError(f"Cannot read the step '{words}'. Write each piece once, as in 'Q n s@L1.n'.")
        pose, shift = _turned(step), np.zeros(2)
        if step["other"]:
            if step["other"] not in placed:
                raise CardError(f"'{words}' leans on {step['other']}, which must be placed before it.")
            shift += _furthest(placed[step["other"]], step["spot"]) - _furthest(pose, step["own"])
        for wind, length, root in _SLIDE.findall(step["slides"]):
            shift += _heading(wind) * float(length) * (math.sqrt(2) if root else 1)
        placed[step["name"]] = pose.moved(*shift)
    if not placed:
        raise CardError("The figure is empty. Write one step for each of the seven pieces.")
    return at_origin(list(placed.values()))
