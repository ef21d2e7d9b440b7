"""A small place on the table that a look has named, such as a gap, and how long it stayed as it was."""

from typing import NamedTuple

from referee.arrays import Points
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span
from referee.vision.colours import is_same_thing


class Patch(NamedTuple):
    """A `disc` of points on the table, as that `frame` showed it."""

    frame: SteadyFrame
    disc: Points

    def has_changed_in(self, later: SteadyFrame) -> bool:
        return bool(self.frame.differs_from(later, self.disc).mean() > 0.5)

    def change(self, final: SteadyFrame, memory: TableMemory, hands: HandColours) -> Span | None:
        """From when it last looked as it did, to when it first looked as it does in the `final` frame.

        A hand can look like table in a deep shadow, so the first sign of either ends the watch.
        """
        first = self.frame.logs(self.disc)
        if not self.has_changed_in(final) or hands.account_for(first):
            return None
        after, settled = self.frame.time, Patch(final, self.disc)
        between = [each for each in memory.frames_after(after) if each.time < final.time]
        for each in between:
            seen = each.logs(self.disc)
            if is_same_thing(seen - first).mean() < 0.5 or hands.account_for(seen):
                break
            after = each.time
        later = (each.time for each in between if each.time > after and not settled.has_changed_in(each))
        return Span(after, next(later, final.time))
