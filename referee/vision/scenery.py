"""Take out of a scene what only looks like a build: mats, trays and printed cards."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.vision.scene import Blob, Part, Scene

_OTHER_COLOUR = 0.2  # of the brightest channel
_FILLED = 0.55  # a patch that pieces cover this much of is their own outline
_LEAST_PIECE = 0.05  # of a figure; a small triangle is 0.0625
_LEAST_PRINT = 0.012  # of what it lies on; less is a flaw or a reflection
_PRINT_SHARE = 0.3  # a figure with less than this of a real set's area is a picture of one


def _lies_on(part: Part, backdrop: Part, whole: BaseGeometry) -> bool:
    is_unlike = np.abs(np.subtract(part.colour, backdrop.colour)).max() > _OTHER_COLOUR * max(backdrop.colour)
    return bool(is_unlike and part.shape.area < whole.area / 2 and whole.contains(part.shape))


def _backdrops(scene: Scene) -> list[BaseGeometry]:
    """Plain convex things on which a figure lies. One or two pieces could be ringed by the rest of a set."""
    parts: list[Part] = [*scene.pieces, *scene.blobs]
    found = []
    for part in parts:
        whole = shapely.Polygon(part.shape.exterior)
        if whole.area > 0.93 * whole.convex_hull.area:
            inner = [each for each in parts if _lies_on(each, part, whole)]
            share = sum(each.shape.area for each in inner) / whole.area
            has_blob = any(isinstance(each, Blob) for each in inner)
            is_under = len(inner) > 2 or (share > _LEAST_PRINT and (has_blob or share < _LEAST_PIECE))
            on_it = [each for each in scene.pieces if each.shape.area < whole.area / 2]
            if is_under and sum(each.shape.intersection(whole).area for each in on_it) < _FILLED * whole.area:
                found.append(whole)
    return found


def without(scene: Scene, areas: Sequence[BaseGeometry], smallest: float = 0.0) -> Scene:
    """The scene less whatever lies in these areas and covers at least `smallest` of one."""

    def stays(shape: BaseGeometry) -> bool:
        middle = shape.convex_hull.centroid
        return not any(
            area.contains(middle) and shape.convex_hull.area >= smallest * area.area for area in areas
        )

    return scene.keeping(lambda part: stays(part.shape)) if areas else scene


def without_scenery(scene: Scene) -> Scene:
    backdrops = _backdrops(scene)
    scene = without(scene, backdrops, smallest=0.8)
    real = max((seen.whole_area for seen in scene.sets if len(seen.pieces) > 3), default=0.0)
    shapes = [piece.shape for piece in scene.pieces] + [blob.shape for blob in scene.blobs]
    cards = []
    for backdrop in backdrops:
        printed = sum(shape.area for shape in shapes if backdrop.contains(shape.centroid))
        if printed < _PRINT_SHARE * (sum(shape.area for shape in shapes) - printed):
            cards.append(backdrop)
    sets = tuple(seen for seen in scene.sets if seen.whole_area > _PRINT_SHARE * real)
    return without(replace(scene, sets=sets), cards)
