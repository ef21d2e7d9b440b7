"""Take out of a scene what only looks like a build: mats, trays and printed cards."""

from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from referee.geometry.pieces import AREAS, SET_AREA
from referee.vision.scene import Scene, SeenSet

_LEAST_PRINT = 0.02  # of what it lies on; less is a flaw or a reflection
_PRINT_SHARE = 0.3  # a figure with less than this of a real set's area is a picture of one


def _set_area(seen: SeenSet) -> float:
    """What the whole set would cover, in pixels."""
    return SET_AREA * sum(piece.shape.area for piece in seen.pieces) / sum(AREAS[p.kind] for p in seen.pieces)


def _backdrops(scene: Scene) -> list[BaseGeometry]:
    """Plain convex things on which a figure lies. One or two pieces could be ringed by the rest of a set."""
    pieces, blobs = [piece.shape for piece in scene.pieces], [blob.shape for blob in scene.blobs]
    found = []
    for shape in pieces + blobs:
        whole = shapely.Polygon(shape.exterior)
        if whole.area > 0.93 * whole.convex_hull.area:
            inner = [
                [each for each in kind if each.area < whole.area / 2 and whole.contains(each)]
                for kind in (pieces, blobs)
            ]
            if len(inner[0]) > 2 or sum(each.area for each in inner[1]) > _LEAST_PRINT * whole.area:
                found.append(whole)
    return found


def without(scene: Scene, areas: Sequence[BaseGeometry], smallest: float = 0.0) -> Scene:
    """The scene less whatever lies in these areas and covers at least `smallest` of one."""

    def stays(shape: BaseGeometry) -> bool:
        middle = shape.convex_hull.centroid
        return not any(
            area.contains(middle) and shape.convex_hull.area >= smallest * area.area for area in areas
        )

    if not areas:
        return scene
    sets = [
        replace(seen, pieces=tuple(piece for piece in seen.pieces if stays(piece.shape)))
        for seen in scene.sets
    ]
    blobs = tuple(blob for blob in scene.blobs if stays(blob.shape))
    return replace(scene, sets=tuple(seen for seen in sets if seen.pieces), blobs=blobs)


def without_scenery(scene: Scene) -> Scene:
    backdrops = _backdrops(scene)
    scene = without(scene, backdrops, smallest=0.8)
    real = max((_set_area(seen) for seen in scene.sets if len(seen.pieces) > 3), default=0.0)
    shapes = [piece.shape for piece in scene.pieces] + [blob.shape for blob in scene.blobs]
    cards = []
    for backdrop in backdrops:
        printed = sum(shape.area for shape in shapes if backdrop.contains(shape))
        if printed < _PRINT_SHARE * (sum(shape.area for shape in shapes) - printed):
            cards.append(backdrop)
    sets = tuple(seen for seen in scene.sets if _set_area(seen) > _PRINT_SHARE * real)
    return without(replace(scene, sets=sets), cards)
