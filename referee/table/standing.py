"""A figure that may have stood before the race began, and counts only once it has been taken apart."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.cards.card import Card
from referee.judging.verdict import Reason, Tolerance, Verdict
from referee.table.seat_tracker import GLANCE_ERROR, SeatTracker

_BARE = 0.05  # the chance of a piece, an edge or a hand


class StandingFigure:
    def __init__(self, tracker: SeatTracker, card: Card, tolerance: Tolerance) -> None:
        self._tracker, self._card, self._tolerance = tracker, card, tolerance
        self._place: BaseGeometry | None = None
        self._strays = 0.0

    def is_broken(self, verdict: Verdict) -> bool:
        """A hand or a poor look hides pieces, so a refusal alone proves nothing."""
        if verdict.accepted:
            self._place = shapely.MultiPoint(
                [point for ring in verdict.outline for point in ring]
            ).convex_hull
            self._strays = self._area_outside(self._place)
            return False
        if not verdict.profile:
            return False
        if self._is_in_clear_view(verdict):
            return True
        if self._place is None:
            return self._is_too_wide()
        return bool(self._area_outside(self._place) > self._strays + self._place.area / 50)

    def _is_in_clear_view(self, verdict: Verdict) -> bool:
        tracker = self._tracker
        if tracker.shows_whole_set:
            return (verdict.gap or 0) > self._tolerance.gap + GLANCE_ERROR
        is_doubtful = verdict.reason is Reason.MISSING and verdict.closeness > 0.6
        is_sure = self._is_bare(verdict) or not (is_doubtful or tracker.moved_at >= tracker.seen_at)
        return is_sure and not tracker.scene.hands

    def _is_bare(self, verdict: Verdict) -> bool:
        """Whether a close look is sure that the missing piece's place is table."""
        tracker = self._tracker
        return bool(
            verdict.reason is Reason.MISSING
            and tracker.effort
            and verdict.where
            and tracker.scene.evidence(np.array(verdict.where)).max() < _BARE
        )

    def _area_outside(self, place: BaseGeometry) -> float:
        near = place.buffer(0.1 * place.area**0.5)
        return sum(piece.shape.difference(near).area for piece in self._tracker.scene.pieces)

    def _is_too_wide(self) -> bool:
        """Whether a set's pieces lie further apart than the figure is wide."""
        widest = shapely.minimum_bounding_radius(self._card.silhouette) + self._tolerance.gap
        clusters = [
            shapely.MultiPolygon([each.pose.polygon for each in seen.pieces])
            for seen in self._tracker.scene.sets[:1]
        ]
        return bool((shapely.minimum_bounding_radius(clusters) > widest).any())
