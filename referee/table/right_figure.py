"""A figure that a close look has accepted, until its call."""

from dataclasses import dataclass

import shapely

from referee.arrays import Image
from referee.geometry.figure import opened, rings, tiles
from referee.geometry.pieces import FULL_SET
from referee.table.finding import Finding
from referee.table.seat_model import SeatModel
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import Span

HOLD_SECONDS = 0.29  # three frames of a 10 fps video
_HOMING = 0.07  # seconds
_TILE = 1.5  # units


@dataclass(eq=False)
class RightFigure:
    """The look that `found` it was at `image`. `shapes` are followed until it is final.

    That is once it has held, and has had the `wait` that a hand beside it calls for, from `accepted_at`.
    Its `span` ends `easing` seconds after it was first seen finished.
    """

    span: Span
    image: Image
    found: Finding
    shapes: list[FollowedShape]
    accepted_at: float
    wait: float
    easing: float = 0.0
    has_held: bool = False
    is_final: bool = False

    @property
    def level_until(self) -> float:
        """A rival's piece that was seen out of place after this could not be home in time to draw level."""
        seen_by = self.span.by - self.easing
        return seen_by - min(_HOMING, (seen_by - self.span.after) / 4)

    def stands_in(self, frame: SteadyFrame, memory: TableMemory) -> bool:
        """Follow it to that frame. If a piece has stirred, the look came before the figure was at rest."""
        if self.is_final:
            return True
        for shape in self.shapes:
            shape.follow(frame)
        if any(shape.has_shifted or shape.track.has_left(frame.time) for shape in self.shapes):
            return False
        is_still = frame.moved_at(self.found.verdict.bounds) <= self.found.frame.time
        self.hold(
            frame.time if is_still else min(shape.track.seen_at for shape in self.shapes), frame, memory
        )
        return True

    def hold(self, until: float, frame: SteadyFrame, memory: TableMemory) -> None:
        self.has_held |= memory.filmed(self.span.by, until) >= HOLD_SECONDS
        self.is_final = self.has_held and frame.time >= self.accepted_at + self.wait


def shapes_of(right: Finding, model: SeatModel) -> list[FollowedShape]:
    """A right figure's pieces, and whatever of its outline no fitted piece accounts for."""
    verdict = right.verdict
    shapes = [piece.shape for piece in model.pieces[: len(verdict.pieces)]]
    if len(shapes) < len(FULL_SET):
        plane, unit = verdict.plane, verdict.unit
        rest = verdict.silhouette.difference(shapely.union_all([piece.shape for piece in verdict.pieces]))
        # In parts of a piece's size, or the six that lay still would outvote the last.
        for part in tiles(shapely.union_all(opened(rest, right.tolerance.gap * unit)), _TILE * unit):
            shapes.append(model.shape_at(rings(part.simplify(1))[0], plane, right.frame))
    return shapes
