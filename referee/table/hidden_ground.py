"""Is there an eighth piece under a hand beside a right figure? One picture cannot say, but the past can."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.figure import points_around
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import project_shape
from referee.table.finding import Finding, patch_at
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.steady_frame import LONGEST_REST
from referee.vision.colours import DEEPEST_SHADOW, SOFT_SHADOW, is_alike, is_among, is_same_thing

_JOINED = 0.25  # units between a piece and the figure
REACH = 1.3  # units that a middling piece can stick out
_CLEAR = 0.88  # of the table round a spot; even a finger hides more, and a pattern out of line spoils less
_LEAST_SPOTS = 4  # that a small triangle covers
_LATELY = 0.7  # seconds, in which an eighth piece and then the seventh could hardly both be laid


class HiddenGround:
    """Spots beside a right figure that hands are on or near, and their colours in each frame `since`."""

    def __init__(
        self, right: Finding, hands: BaseGeometry, model: SeatModel, memory: TableMemory, since: float
    ) -> None:
        frame, plane = right.frame, right.verdict.plane
        shapes = np.array([right.verdict.silhouette, hands])
        figure, hands = project_shape(np.linalg.inv(plane), shapes)
        near, far = points_around(figure, _JOINED, 2 * _JOINED), points_around(figure, REACH)
        own = points_around(figure, -_JOINED)
        near = near[shapely.dwithin(hands, shapely.points(near), REACH)]  # Only part of a hand may show.
        frames = [each for each in memory.frames if since <= each.time < frame.time] + [frame]
        spots = frame.spots(plane, np.concatenate([near, far, own]))
        logs, ends = np.array([each.logs(spots)[0] for each in frames]), np.cumsum([len(near), len(far)])
        self._times = np.array([each.time for each in frames])
        self._is_covered, self._shows = shapely.contains_xy(hands, near), ~shapely.contains_xy(hands, own)
        self._at_near, outside, self._at_own = logs[:, : ends[0]], logs[:, : ends[1]], logs[:, ends[1] :]
        table = memory.bare.colours(spots[:, ends[0] : ends[1]])
        # A pattern's rarer colours are in no palette, but each has its place.
        apart = outside - memory.bare.logs(spots)[: ends[1]]
        is_table = is_same_thing(apart) | is_among(outside, table, SOFT_SHADOW, 2)
        self._is_bare, is_open = np.split(is_table, ends[:1], axis=1)
        is_unchanged = is_alike(apart, DEEPEST_SHADOW, 2)
        is_in_line = is_unchanged[:, ends[0] :].sum(axis=1) > _CLEAR * is_open.sum(axis=1)
        self._is_as_it_was = np.where(is_in_line[:, None], is_unchanged[:, : ends[0]], self._is_bare)
        self._may_be_a_hand = model.hand_colours.include(self._at_near)
        has_spare = len(model.pieces) > len(FULL_SET)
        self._is_vacant = is_among(self._at_own, table, SOFT_SHADOW, 2) & (not has_spare)
        is_around = np.linalg.norm(near[:, None] - far, axis=2) < 1.5 * REACH
        self._is_alone = is_open @ is_around.T.astype(int) > _CLEAR * is_around.sum(axis=1)

    @property
    def is_unseen(self) -> bool:
        """Whether the hands cover room for a piece that has not shown bare lately beside them."""
        has_shown = self._is_bare & ~is_same_thing(self._at_near - self._at_near[-1], 1)
        is_unseen = self._is_covered & ~has_shown[self._times > self._times[-1] - _LATELY].any(axis=0)
        return bool(np.count_nonzero(is_unseen) >= _LEAST_SPOTS)

    @property
    def had_an_island(self) -> bool:
        """Whether something that is unlike the table and the hands, with no arm to it, may still be there."""
        at_near = self._at_near
        is_odd = ~is_same_thing(at_near - at_near[-1]) & ~self._may_be_a_hand
        if self._is_covered.any():
            is_odd &= ~is_same_thing(at_near - np.median(at_near[-1, self._is_covered], axis=0))
        return self._may_have_stayed(is_odd & ~self._is_bare, self._is_bare)

    @property
    def had_a_faint_island(self) -> bool:
        """One that is like the hands, or like another part of the table's pattern, as bare wood may be."""
        return self._may_have_stayed(~self._is_as_it_was & self._is_covered, self._is_as_it_was)

    def _may_have_stayed(self, is_something: Array, is_bare: Array) -> bool:
        """What lay still and alone has gone if its place was bare later, or it was the last piece.

        If that seat's hands can pass for table, the figure must also have gained its colour since. It was the
        last piece if a vacant place gained it, and no spare is tracked.
        """
        at_near, at_own, times, is_covered = self._at_near, self._at_own, self._times, self._is_covered
        is_still = is_same_thing(np.diff(at_near, axis=0, prepend=np.float32(0)))
        is_island = is_something & is_still & self._is_alone
        last = len(times) - 1 - is_island[::-1].argmax(axis=0)
        colours = at_near[last, np.arange(len(last)), None]
        was_bare = is_bare & (times[:, None] > times[last])
        has_stayed = is_covered & ~was_bare.any(axis=0)
        has_gone = (was_bare & ~self._may_be_a_hand).any(axis=0)
        has_gained = is_same_thing(at_own[-1] - colours, 3) & ~is_same_thing(at_own[last] - at_own[-1])
        has_gone |= has_gained[:, self._shows].sum(axis=1) > 1  # A hand on the figure may have that colour.
        is_missing = ~has_gone & (times[last] > times[-1] - LONGEST_REST)
        was_laid = (has_gained & self._is_vacant[last]).sum(axis=1) >= _LEAST_SPOTS
        may_be_there = is_island.any(axis=0) & (has_stayed | is_missing) & ~was_laid
        return bool(np.count_nonzero(may_be_there) >= _LEAST_SPOTS)


def hands_beside(right: Finding, model: SeatModel) -> BaseGeometry | None:
    """A look can take a hand for table. Then all that shows of it is a notch of its colour in the figure."""
    verdict = right.verdict
    if model.hands.dwithin(verdict.silhouette, verdict.unit):
        return model.hands
    is_notched = right.is_close and not right.is_snug  # A glance errs by as much.
    if is_notched and verdict.hole and model.may_be_a_hand(patch_at(verdict.hole, verdict, right.frame)):
        return shapely.Point(verdict.hole).buffer(verdict.unit)
    return None


def hides_a_tracked_spare(right: Finding, hands: BaseGeometry, model: SeatModel) -> bool:
    """Whether one was last seen against a right figure, where a hand is now."""
    figure, frame = right.verdict.silhouette, right.frame
    return any(
        place.dwithin(figure, _JOINED * right.verdict.unit)
        and not figure.intersects(place.centroid)
        and hands.intersects(place.centroid)
        for place in (piece.place_in(frame) for piece in model.pieces if piece not in model.own_pieces)
    )
