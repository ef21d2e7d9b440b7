"""Keep one seat's scene up to date, looking again only when and as hard as it is worth."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from shapely.geometry.base import BaseGeometry

from referee.geometry.plane import unit_at
from referee.judging.reports import Seat
from referee.sources.frame import Frame
from referee.vision.motion import Thumbnail, has_changed
from referee.vision.observe import glance, observe
from referee.vision.scene import Scene, SetProfile
from referee.vision.scenery import without

_RACING_PACE, _IDLE_PACE = 0.29, 0.6  # seconds between glances at a seat where something moves
_RESTING = 0.7  # seconds of stillness after which a doubtful glance is followed by a full look
_LOST = 2.5  # and after which a set that is not found at its known size is sought at any
_RESIZED = (0.6, 1.7)  # how far a set's size may jump; a printed card's figure is smaller still


class Effort(IntEnum):
    GLANCE = 0
    FULL = 1
    AFRESH = 2


class SeatView:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.scene = Scene(seat.region, known=seat.known)
        self.seen_at = self.moved_at = -math.inf
        self.effort = Effort.GLANCE
        self.is_stale = True
        self._seen: Thumbnail | None = None
        self._latest: Thumbnail | None = None

    @property
    def shows_whole_set(self) -> bool:
        return any(seen.is_complete for seen in self.scene.sets)

    def follow(self, thumbnail: Thumbnail) -> None:
        region = self.seat.region
        if self._latest is None or has_changed(self._latest, thumbnail, region):
            self.moved_at, self.is_stale = thumbnail.time, True
        elif not self.is_stale and self._seen:
            self.is_stale = has_changed(self._seen, thumbnail, region)
        self._latest = thumbnail

    def wanted(self, now: float, is_racing: bool, is_promising: bool) -> Effort | None:
        """The look that is due, if any. A promising scene may be a finish that a glance missed."""
        still, waited = now - self.moved_at, now - self.seen_at
        if self.is_stale and waited >= (_RACING_PACE if is_racing else _IDLE_PACE) / (2 if still else 1):
            return Effort.GLANCE
        if self.shows_whole_set or (self.is_stale and self.effort > Effort.GLANCE):
            return None
        if self.effort is Effort.GLANCE and (is_promising or still >= _RESTING):
            return Effort.FULL
        return Effort.AFRESH if self.effort is Effort.FULL and self.seat.known and still >= _LOST else None

    def look(self, frame: Frame, effort: Effort, ignored: Sequence[BaseGeometry]) -> None:
        region, known = self.seat.region, self.seat.known
        self.effort = effort
        if effort is Effort.AFRESH:
            if not self._has_found_resized(without(observe(frame.image, region), ignored)):
                return
            known = self.seat.known
        self.scene = without((observe if effort else glance)(frame.image, region, known), ignored)
        self.seen_at, self._seen, self.is_stale = frame.time, self._latest, False
        whole = [seen for seen in self.scene.sets if seen.is_complete]
        if whole:
            self.learn(whole[0].profile)

    def learn(self, profile: SetProfile) -> None:
        self.seat = replace(self.seat, known=profile)

    def _has_found_resized(self, scene: Scene) -> bool:
        for seen in scene.sets:
            if seen.is_complete and self.seat.known:
                place = seen.pieces[0].corners[0]
                if (
                    _RESIZED[0]
                    < unit_at(seen.profile.to_image, place) / unit_at(self.seat.known.to_image, place)
                    < _RESIZED[1]
                ):
                    self.learn(seen.profile)
                    return True
        return False
