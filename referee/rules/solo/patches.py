"""Which pieces a patch is made of, when they lie flush and show no seam."""

from collections.abc import Iterable, Sequence

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, as_complex, as_points
from referee.geometry.figure import Figure, opened, polygons
from referee.geometry.pieces import AREAS, Kind, Pose, shape_of
from referee.rules.solo.matching import Placement, Solutions

_ROUGH = 0.12  # units by which a traced outline may stray
_EXPLAINED = 0.12  # of the patch's area, either way
_EDGES_TRIED = 3
_ALIKE = 0.74  # of the area that a patch and a piece cover between them, which both must
_SHOWING = 0.35  # of a piece that lies partly under its neighbours
_ANGLES = np.arange(0, 360, 6)


def piece_like(patch: BaseGeometry, spare: Sequence[Kind]) -> Figure:
    """The one of the `spare` pieces that a rough patch is, if it is any."""
    fits = [(_ALIKE, Figure())]
    for kind in (kind for kind in Kind if kind in spare and _ALIKE < patch.area / AREAS[kind] < 1 / _ALIKE):
        x, y = patch.centroid.coords[0]
        for flipped in (False, True) if kind is Kind.PARALLELOGRAM else (False,):
            corners = as_complex(shape_of(kind, flipped)) * np.exp(1j * np.radians(_ANGLES))[:, None]
            shared = shapely.area(
                shapely.intersection(shapely.polygons(as_points(corners + complex(x, y))), patch)
            )
            pose = Pose(kind, x, y, float(_ANGLES[shared.argmax()]), flipped)
            fits.append((shared.max() / (patch.area + AREAS[kind] - shared.max()), (pose,)))
    return max(fits, key=lambda fit: fit[0])[1]


def piece_under(
    patch: BaseGeometry, taken: BaseGeometry, places: Iterable[Pose], spare: Sequence[Kind]
) -> Figure:
    """The `spare` piece whose place a patch fills, as far as neighbours that lie a little off leave room."""
    fits = [(_ALIKE, Figure())]
    for place in (place for place in places if place.kind in spare and place.polygon.intersects(patch)):
        room = shapely.union_all(opened(place.polygon.difference(taken), 2 * _ROUGH))
        if room.area > _SHOWING * place.polygon.area:
            fits.append((room.intersection(patch).area / room.union(patch).area, (place,)))
    return max(fits, key=lambda fit: fit[0])[1]


def pieces_in(patch: BaseGeometry, solutions: Solutions, spare: Sequence[Kind]) -> Figure:
    """Some of the `spare` pieces, lying as part of a solution does, that fill a patch; or else none."""
    if not 0.8 * AREAS[Kind.SMALL] < patch.area < sum(map(AREAS.__getitem__, spare)) * (1 + _EXPLAINED):
        return ()
    places = solutions.places
    corners = [place.corners @ (1, 1j) for place in places]
    spins, shifts = _guesses(patch, corners)
    roomy = patch.buffer(_ROUGH, join_style="mitre")
    shapely.prepare(roomy)
    circle = shapely.minimum_bounding_circle(roomy).centroid
    middle, reach = complex(circle.x, circle.y), shapely.minimum_bounding_radius(roomy)
    inside = np.zeros((len(spins), len(places)), bool)
    for index, ring in enumerate(corners):
        fitting = np.flatnonzero((np.abs(ring[:, None] * spins + shifts - middle) < reach).all(axis=0))
        for point in (ring.mean(), *ring, *(ring + np.roll(ring, 1)) / 2):
            moved = point * spins[fitting] + shifts[fitting]
            fitting = fitting[shapely.contains_xy(roomy, moved.real, moved.imag)]
        inside[fitting, index] = True
    kinds = np.array([place.kind for place in places])
    counts = {kind: (inside & (kinds == kind)) @ solutions.members for kind in Kind}
    misses = np.abs(sum(AREAS[kind] * count for kind, count in counts.items()) / patch.area - 1)
    is_possible = np.all([count <= spare.count(kind) for kind, count in counts.items()], axis=0)
    misses = np.where(is_possible, misses, np.inf).T  # Of equals, the card's own arrangement comes first.
    if misses.min() > _EXPLAINED:
        return ()
    solution, guess = np.unravel_index(misses.argmin(), misses.shape)
    onto_table = Placement(float(np.angle(spins[guess], deg=True)), complex(shifts[guess]))
    filled = np.flatnonzero(inside[guess] * solutions.members[:, solution])
    return tuple(onto_table.of(places[index]) for index in filled)


def _guesses(patch: BaseGeometry, corners: Sequence[Array]) -> tuple[Array, Array]:
    """Turns and shifts that lay an edge of some place along one of the patch's longest, from either end."""
    largest = max(polygons(patch), key=shapely.area)
    outline = shapely.get_coordinates(largest.simplify(_ROUGH).exterior) @ (1, 1j)
    longest = np.argsort(-np.abs(np.diff(outline)))[:_EDGES_TRIED]
    starts = np.concatenate([outline[longest], outline[longest + 1]])[:, None]
    runs = np.concatenate([outline[longest + 1], outline[longest]])[:, None] - starts
    points = np.concatenate([ring for ring in corners for _ in (1, -1)])
    edges = np.concatenate([np.roll(ring, way) for ring in corners for way in (1, -1)]) - points
    _, distinct = np.unique(np.round([points, edges / np.abs(edges)], 2), return_index=True, axis=1)
    spins = np.exp(1j * np.angle(runs / edges[distinct]))
    return spins.ravel(), (starts - points[distinct] * spins).ravel()
