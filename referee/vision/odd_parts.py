"""A last check for gaps taken as pieces, by what lies right round each figure."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, middle
from referee.geometry.figure import polygons
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import project
from referee.vision.faces import Face
from referee.vision.scene import Blob, Part, Scene, colour_of
from referee.vision.tones import is_shade_of
from referee.vision.view import View

_MOSTLY_HUE = np.array([0.15, 1, 1])
_ONE_COLOUR = 0.7  # of a figure's area; all but a large triangle is 0.75
_CLEAR_FACE = 0.6
_ROUND = np.linspace(0, 1, 48, endpoint=False)


def _figures(parts: Sequence[Part]) -> Iterator[list[Part]]:
    grown = [part.shape.buffer(0.12 * math.sqrt(part.shape.area), quad_segs=1) for part in parts]
    for patch in polygons(shapely.union_all(grown)):
        if len(figure := [part for part in parts if patch.intersects(part.shape)]) > 1:
            yield figure


def _tones_round(view: View, shapes: Sequence[BaseGeometry]) -> Array:
    unit = math.sqrt(sum(shape.area for shape in shapes) / SET_AREA)
    ring = shapely.GeometryCollection(list(shapes)).convex_hull.buffer(0.4 * unit, quad_segs=2).exterior
    spots = shapely.get_coordinates(shapely.line_interpolate_point(ring, _ROUND, normalized=True))
    return view.tone_of(view.colours_at(project(view.from_picture, spots)[None]))[0]


def _apart(first: Array, second: Array) -> Array:
    return np.linalg.norm((first - second) * _MOSTLY_HUE, axis=-1)


def _gaps_in(view: View, figure: Sequence[Part]) -> Iterator[Part]:
    """In a figure of one colour, any part that is more like the table. In any, a blob of the table's tone."""
    tones, around = (
        view.tone_of(np.array([part.colour for part in figure])),
        _tones_round(view, [part.shape for part in figure]),
    )
    areas = np.array([part.shape.area for part in figure])
    from_table = _apart(tones, middle(around))
    is_alike = _apart(tones[:, None], tones) < 0.5 * from_table[:, None]
    main = int((is_alike @ areas).argmax())
    is_one_colour = is_alike[main] @ areas > _ONE_COLOUR * areas.sum()
    for index, part in enumerate(figure):
        is_odd = (
            is_one_colour
            and not is_alike[main, index]
            and from_table[index] < 1.5 * _apart(tones[index], tones[main])
        )
        is_bare = isinstance(part, Blob) and is_shade_of(tones[index], around).mean() > 0.2
        if is_odd or (is_bare and not is_alike[main, index]):
            yield part


def _unclaimed(view: View, faces: Sequence[Face], scene: Scene) -> Iterator[Blob]:
    """Clear faces within a blob that are no piece's. They count when a judge asks how many parts there are."""
    blobs, pieces = [blob.shape for blob in scene.blobs], [piece.shape for piece in scene.pieces]
    for face in faces if blobs and pieces else ():
        shape = shapely.Polygon(project(view.to_picture, face.points))
        x, y = shape.centroid.coords[0]
        is_free = face.quality > _CLEAR_FACE and not shapely.contains_xy(pieces, x, y).any()
        if is_free and any(blob.contains(shape.centroid) and blob.area > 3 * shape.area for blob in blobs):
            yield Blob(shape, colour_of(face.colour))


def without_odd_parts(view: View, scene: Scene, faces: Sequence[Face]) -> Scene:
    scene = replace(scene, blobs=(*scene.blobs, *_unclaimed(view, faces, scene)))
    gaps = {part for figure in _figures([*scene.pieces, *scene.blobs]) for part in _gaps_in(view, figure)}
    return scene.keeping(lambda part: part not in gaps)
