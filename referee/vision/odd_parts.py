"""A last check for gaps taken as pieces, by what lies right round each figure."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, median
from referee.geometry.figure import polygons
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import project
from referee.vision.faces import Face
from referee.vision.scene import Blob, Part, Scene, SeenPiece, colour_of
from referee.vision.tones import contrast, is_shade_of
from referee.vision.view import View

_MOSTLY_HUE = np.array([0.15, 1, 1])
_ONE_COLOUR = 0.7  # of a figure's area; all but a large triangle is 0.75
_CLEAR_FACE = 0.6
_MOST_GAPS = 2
_VIVID, _SAME_TONE = 0.25, 0.06
_SAME_HUE = 0.2  # radians
_WALLED_IN = 0.55  # of the way round a part; a notch between two pieces is 0.59 or more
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


def _walled_share(part: Part, figure: Sequence[Part]) -> float:
    others = shapely.union_all([each.shape for each in figure if each is not part])
    edge = part.shape.exterior
    return float(edge.intersection(others.buffer(0.12 * math.sqrt(part.shape.area))).length / edge.length)


def _likeness(tones: Array, table: Array) -> Array:
    """Which tones are one colour. Glare and shade change a vivid colour's strength, but not its hue."""
    hues, table_hue = tones[:, 1] + 1j * tones[:, 2], complex(*table[1:])
    is_vivid = (np.abs(hues) > _VIVID) & (np.abs(np.angle(hues * table_hue.conjugate())) > 2 * _SAME_HUE)
    is_one_hue = is_vivid[:, None] & is_vivid & (np.abs(np.angle(hues[:, None] * hues.conj())) < _SAME_HUE)
    return is_one_hue | (
        _apart(tones[:, None], tones) < np.minimum(_VIVID, 0.5 * _apart(tones, table))[:, None]
    )


def _gaps_in(view: View, figure: Sequence[Part]) -> Iterator[Part]:
    """In a figure of one colour, a part that is more like the table. In any, a part of the table's tone."""
    tones = view.tone_of(np.array([part.colour for part in figure]))
    around = _tones_round(view, [part.shape for part in figure])
    areas, table = np.array([part.shape.area for part in figure]), median(around)
    likeness = _likeness(tones, table)
    main = int((likeness @ areas).argmax())
    others = np.flatnonzero(~likeness[main]).tolist()
    is_one_colour = len(others) <= _MOST_GAPS and likeness[main] @ areas > _ONE_COLOUR * areas.sum()
    is_odd = is_one_colour & (_apart(tones, table) < 1.5 * _apart(tones, tones[main]))
    is_shade = is_shade_of(tones[:, None], around).mean(axis=1) > 0.2
    is_bare = (contrast(tones[:, None], around) < _SAME_TONE).mean(axis=1) > 0.1
    for index, part in enumerate(figure):
        is_suspect = is_bare[index] or (index in others and is_odd[index])
        is_shadow = index in others and is_shade[index] and isinstance(part, Blob)
        if is_shadow or (is_suspect and _walled_share(part, figure) > _WALLED_IN):
            yield part


def _unclaimed(view: View, faces: Sequence[Face], scene: Scene) -> Iterator[Blob]:
    """Clear faces within a blob that are no piece's. They count towards how many parts a build has."""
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
    if not gaps:
        return scene
    scene = scene.keeping(lambda part: part not in gaps)
    bare = shapely.union_all([gap.shape for gap in gaps if isinstance(gap, SeenPiece)])
    rests = [
        replace(blob, shape=rest) for blob in scene.blobs for rest in polygons(blob.shape.difference(bare))
    ]
    return replace(scene, blobs=tuple(rests))
