"""From the network's maps to the blobs, hands and sets of a scene."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, colour_of, median
from referee.geometry.figure import polygons
from referee.geometry.plane import project_shape
from referee.vision.faces import Face, find_faces
from referee.vision.flush import SPECK, flush_figures
from referee.vision.limits import limits
from referee.vision.masks import clusters, patches
from referee.vision.scene import Blob, Scene
from referee.vision.segmentation import EDGE, HAND, TOP, UNLIKE_TABLE
from referee.vision.sets import find_sets
from referee.vision.steps import Steps
from referee.vision.view import View

_MOST_BLOBS = 30  # in a view
_SMALLEST_HAND = 60
_SLEEVE = 0.12  # of a view
_WHOLE_HAND = 0.05  # of the rest of it: more than a large triangle covers in a close look


def _tops(view: View, is_known: bool) -> Array:
    """Pieces' tops, less any whole cell of which the network is unsure, such as a shadow or a check.

    Those have the table's hues. Once the set `is_known`, and clutter is told by size, another hue stays.
    """
    top = cv2.extractChannel(view.maps, TOP)
    is_open = (top > limits.sure / 2) & (view.maps[..., EDGE] < limits.sure / 2)
    count, labels = cv2.connectedComponents(is_open.view(np.uint8), connectivity=4)
    cells = np.asarray(labels[is_open], int)
    sizes = np.bincount(cells, minlength=count)
    is_unsure = np.bincount(cells, top[is_open], count) < limits.sure_cell * sizes
    is_unsure &= sizes > 4 * SPECK
    if is_known and is_unsure.any():
        hues = np.bincount(cells, view.maps[..., UNLIKE_TABLE][is_open], count)
        is_unsure &= hues < (1 - limits.unsure) * sizes
    is_open[is_open] = is_unsure[cells]
    dropped = cv2.dilate(is_open.view(np.uint8), np.ones((3, 3)))
    return ((top > limits.sure) & (dropped == 0)).view(np.uint8)


def _blobs(view: View, before: Scene) -> Steps[list[Blob]]:
    yield 0.3 + view.image.size / 1e6
    mask, blobs = _tops(view, bool(before.known)), []
    # A survey only says where to look, so it may guess.
    if not (before.views or before.known):
        mask |= flush_figures(view, mask)
        yield view.image.size / 1e6
    for patch in patches(mask, SPECK)[:_MOST_BLOBS]:
        left, top, right, bottom = np.maximum(np.add(patch.bounds, (0, 0, 1, 1)), 0).astype(int)
        colour = median(view.image[top:bottom, left:right][mask[top:bottom, left:right] > 0][::7])
        blobs.append(Blob(project_shape(view.to_picture, patch), colour_of(colour)))
    return blobs


def _hands(view: View) -> list[BaseGeometry]:
    """An arm comes from outside, so a hand reaches the view's border, give or take a sleeve.

    A watch or a dark forearm can break that chain, so a patch as large as a whole hand need not.
    """
    inner = shapely.box(*np.outer((_SLEEVE, 1 - _SLEEVE), view.image.shape[1::-1]).ravel())
    found = patches(
        (view.maps[..., HAND] > np.maximum(view.maps[..., TOP], limits.sure / 2)).view(np.uint8),
        _SMALLEST_HAND,
    )
    found = [each for each in found if each.area > _WHOLE_HAND * inner.area or not inner.contains(each)]
    return [project_shape(view.to_picture, patch) for patch in found]


def _in_region(blobs: Sequence[Blob], scene: Scene) -> list[Blob]:
    """A figure that lies mostly in the region is followed over its edge."""
    shapes, box = np.array([blob.shape for blob in blobs]), shapely.box(*scene.region.bounds)
    if shapely.contains(box, shapes).all():
        return list(blobs)
    surplus = shapely.area(shapely.intersection(box, shapes)) - shapely.area(shapes) / 2
    kept = [index for cluster in clusters(list(shapes)) if surplus[cluster].sum() > 0 for index in cluster]
    return [blobs[index] for index in sorted(kept)]


def _nearest(subjects: Sequence[BaseGeometry], blob: Blob) -> int:
    return int(shapely.distance(subjects, blob.shape.representative_point()).argmin())


def read_views(views: Sequence[View], subjects: Sequence[BaseGeometry], before: Scene) -> Steps[Scene]:
    """Views overlap, so each thing is taken from the view whose subject is nearest to it."""
    blobs: list[Blob] = []
    is_close = bool(before.views)
    faces: list[Face] = []
    for index, view in enumerate(views):
        own = [blob for blob in (yield from _blobs(view, before)) if _nearest(subjects, blob) == index]
        own = _in_region(own, before)
        blobs += own
        yield 0.25 + 0.06 * len(own) + view.image.size / 500_000
        for face in find_faces(view, own, is_close) if own else ():
            if face.blob in own or (
                _nearest(subjects, face.blob) == index and _in_region([face.blob], before)
            ):
                faces.append(face)
    boxes = shapely.union_all([shapely.box(*view.region.bounds) for view in views])
    hands = [hand for view in views for hand in _hands(view)]
    hands = polygons(shapely.union_all([*hands, *shapely.difference(before.hands, boxes)]))
    sets = yield from find_sets(faces, before.focal_length, before.known)
    scene = replace(before, sets=tuple(sets), blobs=tuple(blobs), hands=tuple(hands), views=tuple(views))
    # A doubtful face is a piece only if it makes a set whole.
    sets = [seen if seen.is_complete else replace(seen, pieces=scene.pieces_on(blobs, seen)) for seen in sets]
    return replace(scene, sets=tuple(seen for seen in sets if seen.pieces))
