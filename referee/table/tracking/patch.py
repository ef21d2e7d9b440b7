"""A small place on the table that a look has named, such as a gap, and how long it stayed as it was."""

from typing import NamedTuple

import numpy as np

from referee.arrays import Array, Points
from referee.geometry.plane import project
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.colours import is_same_thing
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

    def change(self, final: SteadyFrame, memory: TableMemory, hands: HandColours) -> Span | None:
        """From when it last looked as it did, to when it first looked as it does in the `final` frame.

        A hand can look like table in a deep shadow, so the first sign of either ends the watch.
        """
        first = self.logs
        if not self.has_changed_in(final) or hands.account_for(first):  # They may have been learned since.
            return None
        after, settled = self.frame.time, self.seen_in(final)
        between = [each for each in memory.frames_after(after) if each.time < final.time]
        for each in between:
            seen = self.seen_in(each).logs
            if is_same_thing(seen - first).mean() < 0.5 or hands.account_for(seen):
                break
            after = each.time
        later = (each.time for each in between if each.time > after and not settled.has_changed_in(each))
        return Span(after, next(later, final.time))
