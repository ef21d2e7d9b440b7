"""Where to look closely, and at what size, given what a survey found."""

import math
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array, Region
from referee.geometry.pieces import SET_AREA
from referee.geometry.plane import pixels_a_unit
from referee.vision.limits import limits
from referee.vision.masks import clusters
from referee.vision.scene import Scene
from referee.vision.sets import MOST_SETS
from referee.vision.view import View

_MARGIN = 1.8  # units round a build that a close look takes in
_UNSLANTING = 0.5
_LEAST_UNIT = 5  # pixels
_NEAR_ENOUGH = 0.3  # as the logarithm of a ratio of scales


@dataclass(frozen=True, eq=False)
class CloseUp:
    """`subject` is what it is for, and `units` the pixels to a unit there, across and down."""

    subject: BaseGeometry
    units: Array
    picture: Region

    def _box(self, margin: float) -> Region:
        bounds = np.reshape(self.subject.bounds, (2, 2)) + margin * np.outer((-1, 1), self.units)
        return Region.around(bounds.clip(0, self.picture[2:]))

    @property
    def region(self) -> Region:
        """If it falls short of a set, the survey may have missed the pieces next to it."""
        short = SET_AREA - self.subject.area / self.units.prod()
        return self._box(_MARGIN + np.clip(0.4 * short, 0, 1.2))

    @property
    def inner(self) -> Region:
        """Its border is the table that the build itself lies on."""
        return self._box(0.6)

    @property
    def scales(self) -> Array:
        """Undoing all of the foreshortening would make the sides of thick pieces as broad as their tops."""
        mean = math.sqrt(self.units.prod())
        return limits.close_unit / mean * (mean / self.units) ** _UNSLANTING

    def is_met_by(self, view: View) -> bool:
        """Whether that view is as good as its own would be."""
        x, y, width, height = self._box(0.3)
        # A build that crosses two sides of the border has lent its colours to the table.
        beyond = np.subtract(self._box(0).bounds, (view.inner or view.region).bounds) * (-1, -1, 1, 1)
        return bool(
            view.region.holds([(x, y), (x + width, y + height)])
            and np.count_nonzero(beyond > 0) < 2
            and view.region.width * view.region.height < 1.7 * self.region.width * self.region.height
            and np.abs(np.log(view.scales / self.scales)).max() < _NEAR_ENOUGH
        )


def _units(cluster: BaseGeometry, scene: Scene) -> Array:
    centre = shapely.get_coordinates(cluster.centroid)[0]
    seen = scene.set_on([blob for blob in scene.blobs if blob.shape in cluster.geoms], fewest=4)
    if seen and (not scene.known or len(seen.pieces) > 3):
        units = pixels_a_unit(seen.profile.to_image, centre)
        # A few faces of one blob can be named a size too small. Then the blob is likelier to be a whole set.
        is_open = not scene.known and len(seen.pieces) < 6 and len(scene.blobs_under(seen.pieces)) == 1
        return units * (np.clip(math.sqrt(cluster.area / SET_AREA / units.prod()), 0.5, 1) if is_open else 1)
    if scene.known:
        return pixels_a_unit(scene.known.to_image, centre)
    # A figure far wider than it is tall may well be foreshortened: meet it half way.
    width, height = np.ptp(np.reshape(cluster.bounds, (2, 2)), axis=0)
    return math.sqrt(cluster.area / SET_AREA) * np.clip(width / height, 1, 4) ** np.array([0.25, -0.25])


def _without_mat(close_up: CloseUp, scene: Scene) -> CloseUp:
    """Blobs far larger than the set that lies in them have run into a mat. The pieces alone are framed."""
    if close_up.subject.area > 1.4 * SET_AREA * close_up.units.prod():
        for seen in (seen for seen in scene.sets if len(seen.pieces) > 4):
            pieces = shapely.MultiPolygon([piece.shape for piece in seen.pieces])
            others = [
                piece
                for piece in scene.pieces
                if piece not in seen.pieces and close_up.subject.intersects(piece.shape)
            ]
            if close_up.subject.intersects(pieces.geoms[0]) and len(others) < 3:
                return replace(close_up, subject=pieces)
    return close_up


def choose_close_ups(scene: Scene, picture: Region) -> list[CloseUp]:
    """One for each cluster of blobs, largest first. Lesser clusters nearby share it."""
    shapes = [blob.shape for blob in scene.blobs]
    found = [shapely.MultiPolygon([shapes[index] for index in cluster]) for cluster in clusters(shapes)]
    close_ups: list[CloseUp] = []
    for cluster in sorted(found, key=lambda cluster: -cluster.area):
        for index, close_up in enumerate(close_ups):
            unit = math.sqrt(close_up.units.prod())
            is_lesser = (
                cluster.area < SET_AREA / 2 * unit**2 or close_up.subject.area < SET_AREA / 2 * unit**2
            )
            if is_lesser and cluster.dwithin(close_up.subject, limits.one_player * unit):
                subject = shapely.MultiPolygon([*close_up.subject.geoms, *cluster.geoms])
                close_ups[index] = CloseUp(subject, _units(subject, scene), picture)
                break
        else:
            units = _units(cluster, scene)
            is_speck = units.min() < _LEAST_UNIT or (
                close_ups and cluster.area < close_ups[0].subject.area / 20
            )
            if not is_speck and len(close_ups) < MOST_SETS:
                close_ups.append(CloseUp(cluster, units, picture))
    return [_without_mat(close_up, scene) for close_up in close_ups]
