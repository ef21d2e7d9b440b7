"""Where a player's seven pieces lie, from a look, the tracks, and what was read before."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from referee.arrays import Points
from referee.geometry.pieces import FULL_SET, absent_kinds, fit_pose
from referee.geometry.plane import project
from referee.modes.solo.flush_pieces import FlushPieces
from referee.modes.solo.sightings import is_among, is_one_of, lying_on, one_set, still_there
from referee.rules.solo.matching import Placement, Solutions
from referee.table.reports import PieceReport, SeatReport
from referee.vision.scene import Scene, SeenPiece, SetProfile

_HOME = 0.15  # units


class PieceReader:
    """`pieces` are the reading that was last kept."""

    def __init__(self) -> None:
        self.pieces: list[SeenPiece] = []
        self._right: list[SeenPiece] = []
        self._right_in_the_open: list[SeenPiece] = []  # When last no hand was in view.

    def read(
        self,
        seat: SeatReport,
        tracked: Sequence[PieceReport],
        looked_at: Sequence[SeenPiece],
        profile: SetProfile,
        solutions: Solutions,
        held: Placement | None,
    ) -> tuple[list[SeenPiece], list[list[Points]]]:
        """A look can take a flush pair for one piece, and a track can miss a turn on the spot."""
        scene, to_table = seat.scene, np.linalg.inv(profile.to_image)

        def posed(pieces: Iterable[PieceReport | SeenPiece]) -> list[SeenPiece]:
            return [
                SeenPiece(fit_pose(each.kind, project(to_table, each.corners))[0], each.corners, each.colour)
                for each in pieces
            ]

        newer = posed(piece for piece in tracked if piece.arrival.by > seat.seen_at)
        seen = posed(looked_at)
        if len(seen) == len(FULL_SET):
            return one_set([*newer, *seen]) if newer else seen, []
        right = posed(self._still_right(scene))
        tracks = still_there(posed(tracked), scene, if_unseen=True)
        # A track can slide along a flush edge, so it may only bring a right piece home, and not lead it off.
        is_home = solutions.lit([held.of(each.pose) for each in newer], _HOME) if held else ()
        sure = [each for each in (*compress(newer, is_home), *seen) if is_one_of(each, right)]
        fresh = [each for each in (*newer, *seen) if each in sure or not lying_on(each.shape, right)]
        again = [each for each in fresh if each in newer or is_among(each, [*right, *tracks])]
        pieces = one_set([*again, *right, *tracks, *fresh, *posed(still_there(self.pieces, scene))], right)
        flush = FlushPieces(scene, profile, solutions, held)
        pieces = flush.added_to(pieces, right, seen, tracks)
        return pieces, flush.patches(pieces)

    def keep(self, seat: SeatReport, pieces: list[SeenPiece], lit: Sequence[bool]) -> None:
        """The next reading starts from this one, of which the `lit` are right."""
        self.pieces, self._right = pieces, list(compress(pieces, lit))
        if not seat.scene.hands:  # One may have gone unrecognised, so a piece is not gone until it turns up.
            absent = absent_kinds(piece.kind for piece in pieces)
            self._right_in_the_open = self._right + [piece for piece in self._missed if absent[piece.kind]]

    @property
    def _missed(self) -> list[SeenPiece]:
        return [piece for piece in self._right_in_the_open if not is_one_of(piece, self.pieces)]

    def _still_right(self, scene: Scene) -> list[SeenPiece]:
        """A hand can crop a right piece to the shape of another. Once it shows whole again, it is back."""
        back = still_there(self._missed, replace(scene, hands=()))
        return [
            *back,
            *(piece for piece in still_there(self._right, scene) if not lying_on(piece.shape, back)),
        ]
