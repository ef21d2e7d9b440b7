"""A small place on the table that a look has named, such as a gap."""

from typing import NamedTuple

import numpy as np

from referee.arrays import Array, Points
from referee.geometry.plane import project
from referee.table.tracking.steady_frame import SteadyFrame
from referee.vision.limits import limits
from referee.vision.scene import Scene


class Patch(NamedTuple):
    """A `disc` of points on the table, as that `frame` showed it."""

    frame: SteadyFrame
    disc: Points

    @property
    def pixels(self) -> Points:
        return project(self.frame.to_picture, self.disc[0])

    @property
    def logs(self) -> Array:
        return self.frame.logs(self.disc)[0]

    def seen_in(self, other: SteadyFrame) -> "Patch":
        return Patch(other, self.disc)

    def overlaps(self, other: "Patch") -> bool:
        """Whether the two may lie on one piece."""
        apart = self.disc[0].mean(axis=0) - other.disc[0].mean(axis=0)
        return bool((abs(apart) < 2 * np.ptp(self.disc[0], axis=0)).all())

    def looks_bare(self, scene: Scene) -> bool:
        """Whether the network finds little of a piece, an edge or a hand there."""
        return bool(scene.occupancy(self.pixels).mean() < limits.worth_a_look)

    def has_changed_in(self, later: SteadyFrame) -> bool:
        return bool(self.frame.differs_from(later, self.disc).mean() > 0.5)
