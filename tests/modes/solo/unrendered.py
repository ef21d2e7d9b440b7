"""A seamless set, seen without pictures, so that a whole card is quick and any misreading can be staged."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import numpy as np
import shapely

from referee.diagnostics.child import Child, child_table
from referee.geometry.figure import polygons
from referee.geometry.plane import project
from referee.modes.solo.coach import Coach
from referee.modes.solo.solving import all_solutions
from referee.modes.solo.table import TablePieces
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement
from referee.table.clock import Outages
from referee.table.reports import Finish, PieceReport, SeatReport, SeatState, TableReport
from referee.table.tracking.track import PieceState, Span
from referee.ui.vision_thread import VisionThread
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet

_SEAM = 2  # pixels


class BlindTable:
    """Stands in for the Table. It sees the pieces that lie apart, and only the outline of the others.

    `misread` is given the poses of those others, and returns what is seen and what is tracked among them.
    """

    def __init__(self, live, misread: Callable) -> None:
        self.live, self.misread, self.outages, self.race = live, misread, Outages(), None
        self._lying, self._seats, self._finishes = None, (), ()

    def is_standing(self, card):
        return False

    def start_race(self, card, clock, must_break):
        self.race = SimpleNamespace(card=card, clock=clock)

    def step(self, frame):
        lying = self.live.pieces_at(0)
        if (poses := [piece.pose for piece in lying]) != self._lying:
            self._lying, self._seats = poses, (self._look(lying, frame.time),)
            if self._is_built(poses):
                span = Span(frame.time, frame.time)
                self._finishes = (Finish(self._seats[0].seat.name, frame, None, span, frame.time),)
        elif self._seats[0].seen_at < self._seats[0].worked_at:  # A look follows whatever has come to rest.
            self._seats = (replace(self._seats[0], scene=replace(self._seats[0].scene), seen_at=frame.time),)
        return TableReport(frame.time, self._seats, self._finishes, clock=self.race.clock)

    def _is_built(self, poses):
        ways = all_solutions(self.race.card)
        found = ways.locate(poses, Placement())
        return bool(found) and None not in ways.filled(list(map(found.of, poses)), ON_TABLE_SLACK).values()

    def _look(self, lying, now):
        (seat,) = self.live.seats

        def pictured(poses):
            return tuple(SeenPiece(pose, project(seat.known.to_image, pose.corners)) for pose in poses)

        shapes = np.array([piece.shape for piece in lying])
        is_alone = shapely.dwithin(shapes[:, None], shapes, _SEAM).sum(axis=1) == 1
        alone = [piece.pose for piece, apart in zip(lying, is_alone, strict=True) if apart]
        seen, tracked = self.misread([piece.pose for piece in lying if piece.pose not in alone])
        cover = shapely.union_all(shapely.buffer(shapes, _SEAM / 2, join_style="mitre"))
        blobs = tuple(map(Blob, polygons(cover.buffer(-_SEAM / 2, join_style="mitre"))))
        sets = (SeenSet(pieces, seat.known),) if (pieces := pictured([*alone, *seen])) else ()
        tracks = tuple(
            PieceReport(
                each.kind, each.corners, each.colour, PieceState.VISIBLE, Span(0, now + is_newer / 10)
            )
            for is_newer, poses in enumerate((alone, tracked))
            for each in pictured(poses)
        )
        scene = Scene(seat.region, sets, blobs, known=seat.known)
        return SeatReport(seat, SeatState.BUILDING, scene, None, now, now, tracks)


def coached(card, misread=lambda flush: ((), ()), seed=0, errs=0.3):
    """A child, its coach, and what runs a frame."""
    live = child_table("seamless", "white", 0, fps=2)
    live.picture = lambda: np.zeros((2, 2, 3), np.uint8)
    live.players[0].scatter(0)
    pieces = TablePieces(live, partial(VisionThread, threaded=False), BlindTable(live, misread))
    all_solutions(card)
    pieces.lay_out(card)
    coach = Coach(pieces, card)

    def step():
        pieces.update()
        coach.update()

    return Child(live, seed, errs), coach, step
