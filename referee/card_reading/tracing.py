"""Trace the shapes in a picture that might be a printed figure."""

import math
from collections.abc import Iterator
from itertools import combinations

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Image
from referee.geometry.figure import polygons
from referee.geometry.pieces import SET_AREA

_WORKING_SIDE = 1000
_LEAST_CONTRAST = 24
_LEAST_AREA = 1500  # pixels at the working size
_MOST_PARTS = 30


def traced_shapes(image: Image, side: int = _WORKING_SIDE, is_framed: bool = False) -> Iterator[BaseGeometry]:
    """In the picture's pixels, the likeliest first. The picture is worked on at `side` pixels across.

    A card `is_framed`: a box that takes up most of it and has something inside is its border or its window.
    """
    scale = side / max(image.shape[:2])
    size = max(1, round(image.shape[1] * scale)), max(1, round(image.shape[0] * scale))
    working = cv2.resize(image, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    working = cv2.GaussianBlur(working, (0, 0), 0.8)
    stretch = np.divide(image.shape[1::-1], size)
    seen: list[BaseGeometry] = []
    for mask in _ink_masks(working):
        for shape in _figures_in(mask, _LEAST_AREA * (side / _WORKING_SIDE) ** 2, is_framed):
            if not any(_is_same(shape, other) for other in seen):
                seen.append(shape)
                yield shapely.transform(shape, lambda points: (points + 0.5) * stretch - 0.5)


def _is_same(shape: BaseGeometry, other: BaseGeometry) -> bool:
    near = shape.centroid.distance(other.centroid) < 0.01 * math.sqrt(shape.area)
    return near and abs(shape.area / other.area - 1) < 0.01


def _ink_masks(image: Image) -> Iterator[Array]:
    """Each is one guess at what is ink and what is paper."""
    border = np.concatenate([image[0], image[-1], image[:, 0], image[:, -1]])
    unlike_paper = _unlikeness(image, np.median(border, axis=0))
    strongest = int(np.percentile(unlike_paper[::3, ::3], 99.5))
    if strongest >= _LEAST_CONTRAST:
        yield unlike_paper > _otsu(unlike_paper)
        # Pieces of several colours: the palest may be much nearer to the paper than to the darkest.
        yield unlike_paper > max(_LEAST_CONTRAST, strongest // 5)
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)
    darkest, lightest = np.percentile(grey[::3, ::3], (0.5, 99.5))
    if lightest - darkest >= _LEAST_CONTRAST:
        middle = _otsu(grey)
        yield grey <= middle
        yield grey > middle
        yield grey < (darkest + middle) / 2
        yield grey > (lightest + middle) / 2
        evenly_lit = _without_shading(grey)
        yield evenly_lit <= _otsu(evenly_lit)
    if strongest >= _LEAST_CONTRAST:
        yield unlike_paper > _LEAST_CONTRAST / 2
        yield _enclosed(unlike_paper > strongest // 3)


def _unlikeness(image: Image, colour: Array) -> Array:
    blue, green, red = cv2.split(cv2.absdiff(image, np.full_like(image, colour)))
    return cv2.max(blue, cv2.max(green, red))


def _otsu(levels: Array) -> float:
    """Halfway between the two classes, so that a soft edge is cut at its middle."""
    split = cv2.threshold(levels, 0, 255, cv2.THRESH_OTSU)[0]
    sample = levels[::3, ::3]
    low, high = sample[sample <= split], sample[sample > split]
    return float(np.median(low) + np.median(high)) / 2 if len(low) and len(high) else split


def _without_shading(grey: Array) -> Array:
    small = cv2.resize(grey, (40, 40), interpolation=cv2.INTER_AREA)
    paper = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((21, 21), np.uint8))
    return cv2.divide(grey, cv2.resize(cv2.blur(paper, (5, 5)), grey.shape[::-1]), scale=255)


def _enclosed(lines: Array) -> Array:
    """What a drawing in thin lines encloses, out to the middle of the lines. Blank for any other picture."""
    ink = lines.astype(np.uint8)
    filled = np.zeros_like(ink)
    cv2.drawContours(filled, cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, 1, -1)
    thickest = cv2.distanceTransform(ink, cv2.DIST_L2, 3).max()
    is_line_art = thickest < 0.02 * max(ink.shape) and ink.sum() < 0.3 * filled.sum()
    return (filled > 0) & is_line_art


def _figures_in(mask: Array, least_area: float, is_framed: bool) -> list[BaseGeometry]:
    """Groups of neighbouring patches, largest first. A figure may touch the picture's edge, if cropped."""
    parts = sorted(_patches(mask, least_area / 30), key=lambda part: -part.area)[:_MOST_PARTS]
    page = shapely.box(0, 0, mask.shape[1] - 1, mask.shape[0] - 1).exterior.buffer(1.0)
    parts = [part for part in parts if part.exterior.intersection(page).length < 0.75 * page.exterior.length]
    # A frame holds the figure and is no part of it.
    parts = [part for part in parts if part.area > 0.25 * shapely.Polygon(part.exterior).area]
    parts = [part for part in parts if not (is_framed and _is_window(part, mask.size))]
    inner = [part for part in parts if not part.intersects(page)]
    groups = _groups(parts)[:2] + (_groups(inner)[:2] if len(inner) < len(parts) else [])
    return [group for group in groups if group.area >= least_area]


def _is_window(part: shapely.Polygon, page_area: float) -> bool:
    box = part.envelope.area
    is_box = part.convex_hull.area > 0.97 * box or shapely.Polygon(part.exterior).area > 0.9 * box
    return bool(is_box and box > (0.5 if part.area < 0.88 * box else 0.75) * page_area)


def _patches(mask: Array, least_area: float) -> Iterator[shapely.Polygon]:
    contours, nesting = cv2.findContours(mask.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    large = [index for index, contour in enumerate(contours) if cv2.contourArea(contour) >= least_area]
    parent = {index: nesting.reshape(-1, 4)[index, 3] for index in large}
    loops = {index: cv2.approxPolyDP(contours[index], 0.9, True).reshape(-1, 2) for index in large}
    loops = {index: loop for index, loop in loops.items() if 3 <= len(loop) <= 3000}
    for index in (index for index in loops if parent[index] < 0):
        patch = shapely.Polygon(loops[index], [loops[hole] for hole in loops if parent[hole] == index])
        valid = shapely.make_valid(patch, method="structure", keep_collapsed=False)
        # Contours run through the middles of the outermost pixels.
        yield from polygons(valid.buffer(0.5, join_style="bevel").simplify(0.3))


def _groups(parts: list[shapely.Polygon]) -> list[BaseGeometry]:
    """Parts that are large enough to be pieces of one figure, and lie close enough."""
    groups = []
    while parts:
        # The largest part holds at least a large triangle, and at most the whole set.
        large = [part for part in parts if part.area > 0.035 * parts[0].area]
        reach = 0.6 * math.sqrt(parts[0].area / 2)
        members = _linked(large, reach)
        whole = sum(part.area for part in members)
        kept = [part for part in members if part.area > 0.25 * whole / SET_AREA and _is_solid(part, whole)]
        if kept:
            groups.append(shapely.union_all(kept))
        parts = [part for part in parts if not any(part is member for member in members)]
    return groups


def _is_solid(part: shapely.Polygon, whole: float) -> bool:
    """Letters and rules are thinner than any piece."""
    return not part.buffer(-0.15 * math.sqrt(whole / SET_AREA)).is_empty


def _linked(parts: list[shapely.Polygon], reach: float) -> list[shapely.Polygon]:
    """Those that a chain of near neighbours joins to the first."""
    near = [
        pair for pair in combinations(range(len(parts)), 2) if parts[pair[0]].dwithin(parts[pair[1]], reach)
    ]
    members = {0}
    while joining := [pair for pair in near if len(members.intersection(pair)) == 1]:
        members.update(*joining)
    return [parts[index] for index in sorted(members)]
