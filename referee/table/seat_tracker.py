"""Keep one seat's scene up to date, looking again only when and as hard as it is worth."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from shapely.geometry.base import BaseGeometry

from referee.arrays import Region
from referee.geometry.plane import unit_at
from referee.sources.frame import Frame
from referee.table.motion import Thumbnail, has_changed
from referee.table.reports import Seat
from referee.vision.observe import full_look, glance
from referee.vision.scene import Scene, SetProfile
from referee.vision.steps import Steps

GLANCE_ERROR = 0.15  # units by which a glance may misjudge a gap
_STILL_PACE = 0.16  # seconds between glances, at most, once something has stopped moving
# Seconds of stillness after which a glance is followed by a full look, by how likely it is to have erred.
_RESTING_CLOSE, _RESTING, _RESTING_HAND = 0.09, 0.7, 2.0
_LOST = 2.5  # and after which a set that is not found at its known size is sought at any
_RESIZED = (0.6, 1.7)  # how far a set's size may jump; a printed card's figure is smaller still


class Effort(IntEnum):
    GLANCE = 0
    FULL = 1
    AFRESH = 2


class Progress(IntEnum):
    """How near the last look came to a finish."""

    FAR_OFF = 0
    CLOSE = 1
    PROMISING = 2


class SeatTracker:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.scene = Scene(seat.region, known=seat.known)
        self.seen_at = self.moved_at = -math.inf
        self.effort, self.close_looks = Effort.GLANCE, 0  # since the last glance
        self.is_stale = True
        self._seen: Thumbnail | None = None
        self._latest: Thumbnail | None = None
        self._figure: Region | None = None  # round the largest blob
        self._figure_moved_at = -math.inf

    @property
    def shows_whole_set(self) -> bool:
        """A spare set that is whole says nothing for the player's own, beside it."""
        return {seen.is_complete for seen in self.scene.sets if len(seen.pieces) > 2} == {True}

    def follow(self, thumbnail: Thumbnail) -> None:
        region = self.seat.region
        if has_changed(self._latest, thumbnail, region):
            self.moved_at, self.is_stale = thumbnail.time, True
            if self._figure and has_changed(self._latest, thumbnail, self._figure):
                self._figure_moved_at = thumbnail.time
        elif not self.is_stale and self._seen:
            self.is_stale = has_changed(self._seen, thumbnail, region)
        self._latest = thumbnail

    def wanted(self, now: float, pace: float, progress: Progress) -> Effort | None:
        """The look that is due, if any, with `pace` seconds between glances while something moves."""
        still, waited = now - self.moved_at, now - self.seen_at
        if still:
            pace = _STILL_PACE
        elif self.seen_at < self._figure_moved_at < now:  # An arm moves on after it leaves the figure.
            pace /= 2
        if self.is_stale and waited >= pace:
            return Effort.GLANCE
        if progress is Progress.PROMISING:
            return Effort.FULL
        if self.is_stale or (self.shows_whole_set and (self.effort or progress is Progress.FAR_OFF)):
            return None
        if self.effort is Effort.GLANCE:
            far_off = _RESTING_HAND if self.scene.hands else _RESTING
            return Effort.FULL if still >= (_RESTING_CLOSE if progress else far_off) else None
        return Effort.AFRESH if self.effort is Effort.FULL and self.seat.known and still >= _LOST else None

    def look(self, frame: Frame, effort: Effort, ignored: Sequence[BaseGeometry]) -> Steps[Scene | None]:
        """A new scene, if there is a better one. `frame` is the last that was followed."""
        region, known = self.seat.region, self.seat.known
        if effort is Effort.GLANCE:
            return (yield from glance(frame.image, region, known, self.scene.sets)).without(ignored)
        if effort is Effort.FULL:
            is_fresh = self.scene.blobs and not self.is_stale
            survey = replace(self.scene, region=region, known=known) if is_fresh else None
            return (yield from full_look(frame.image, region, known, survey)).without(ignored)
        scene = (yield from full_look(frame.image, region, None)).without(ignored)
        return scene if self._has_whole_set_of_its_size(scene) else None

    def keep(self, scene: Scene | None, effort: Effort, shot: Thumbnail) -> None:
        """Take the result of a look. Until then, nothing may count the seat as seen."""
        self.effort, self._seen, self.is_stale = effort, shot, self.moved_at > shot.time
        self.close_looks = self.close_looks + 1 if effort else 0
        if scene:
            self.scene, self.seen_at = scene, shot.time
            largest = max((blob.shape for blob in scene.blobs), key=lambda shape: shape.area, default=None)
            self._figure = largest and Region.around(largest.bounds)
            if effort and (whole := [seen for seen in scene.sets if seen.is_complete]):
                self.learn(whole[0].profile)

    def learn(self, profile: SetProfile) -> None:
        self.seat = replace(self.seat, known=profile)

    def _has_whole_set_of_its_size(self, scene: Scene) -> bool:
        if not (self.seat.known and scene.sets and scene.sets[0].is_complete):
            return False
        place = scene.pieces[0].corners[0]
        size = unit_at(scene.sets[0].profile.to_image, place) / unit_at(self.seat.known.to_image, place)
        return _RESIZED[0] < size < _RESIZED[1]
