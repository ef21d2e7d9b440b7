"""Find seats on a table that has not been set up, as sets appear on it."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from shapely.geometry.base import BaseGeometry

from referee.arrays import Region
from referee.cards.card import Card
from referee.judging.builds import judge_each
from referee.judging.reports import MAX_SEATS, Seat
from referee.judging.seating import seats_around
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.sources.frame import Frame
from referee.vision.motion import Thumbnail, has_changed
from referee.vision.observe import observe
from referee.vision.scenery import without

_EMPTY_PACE, _SEATED_PACE = 1.0, 3.0  # seconds between searches
_ONE_SET = 5  # pieces; one player's set cannot make two such groups


def _middle(verdict: Verdict) -> complex:
    return complex(
        *np.concatenate([piece.corners for piece in verdict.pieces] or verdict.outline).mean(axis=0)
    )


def _holds(region: Region, place: complex) -> bool:
    return 0 <= place.real - region.x < region.width and 0 <= place.imag - region.y < region.height


class Scout:
    def __init__(self) -> None:
        self.searched_at = -math.inf
        self._searched: Thumbnail | None = None
        self._builds: dict[str, Verdict] = {}

    def has_seen(self, frame: Frame, thumbnail: Thumbnail) -> bool:
        whole = Region(0, 0, frame.image.shape[1], frame.image.shape[0])
        return self._searched is not None and not has_changed(self._searched, thumbnail, whole)

    def is_due(self, now: float) -> bool:
        return now >= self.searched_at + (_SEATED_PACE if self._builds else _EMPTY_PACE)

    def forget_search(self) -> None:
        """A seamless set shows only as the figure that is asked for, so a new card needs a new search."""
        self._searched = None

    def search(
        self,
        frame: Frame,
        thumbnail: Thumbnail,
        seats: Sequence[Seat],
        card: Card,
        tolerance: Tolerance,
        ignored: Sequence[BaseGeometry],
    ) -> list[Seat] | None:
        """The seats anew if a set has appeared that has none. Those that there were keep their names."""
        self.searched_at, self._searched = frame.time, thumbnail
        found = [
            verdict
            for verdict in judge_each(without(observe(frame.image), ignored), card, tolerance)
            if len(verdict.pieces) >= _ONE_SET or verdict.reason in (Reason.CORRECT, Reason.MIRRORED)
        ]
        for seat in seats:
            last = _middle(self._builds[seat.name])
            if inside := [verdict for verdict in found if _holds(seat.region, _middle(verdict))]:
                self._builds[seat.name] = min(inside, key=lambda verdict: abs(_middle(verdict) - last))
                found.remove(self._builds[seat.name])
        newcomers = sorted(found, key=lambda verdict: _middle(verdict).real)[: MAX_SEATS - len(seats)]
        if not newcomers:
            return None
        for verdict in newcomers:
            self._builds[f"Seat {len(self._builds) + 1}"] = verdict
        shared = seats_around(list(self._builds.values()), frame.image.shape[1], frame.image.shape[0])
        return [replace(seat, name=name) for name, seat in zip(self._builds, shared, strict=True)]
