"""When a seat is worth a look with the still judge's eyes, and how hard. The tracks do the rest."""

import math
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from referee.arrays import Image, Region
from referee.geometry.pieces import FULL_SET
from referee.geometry.plane import unit_at
from referee.table.seat_model import SeatModel
from referee.table.tracking.steady_frame import SETTLED, SteadyFrame
from referee.vision.observe import full_look, glance
from referee.vision.scene import Scene, SetProfile
from referee.vision.steps import Job, Steps

PAUSE = 0.06  # seconds without a change: two frames, since a hand that turns about stops for one
NEAR_PACE = 0.35  # seconds between close looks at a figure that may be done, but is never still
_LONG_REST = 2.5  # seconds, after which even a look that promises little is taken
_RESIZED = (0.6, 1.7)  # how far a set's size may jump; a printed card's figure is smaller still
_SHARPER = 1.25  # times; noise changes the sharpness of a still picture by a few hundredths


class Effort(IntEnum):
    GLANCE = 0
    CLOSE = 1
    AFRESH = 2


class Urgency(IntEnum):
    FINISH = 0  # A figure that may be done has lain still since the look's frame.
    STOPPED = 1  # So has a seat that was being worked on.
    SOON = 2
    ROUTINE = 3


class Bid(NamedTuple):
    """A seat's, for a frame's work: on the look that it has begun, or on a new one. The least goes first."""

    can_wait: bool
    urgency: Urgency
    is_new: bool
    last_taken_at: float
    effort: Effort


class Looks:
    """Those of one seat. The last, with that `effort`, was at the frame of `taken_at`; `job` is its rest.

    A job that `is_decisive` may settle a call, so a newer look replaces it only if it has been overtaken.
    One that `has_its_scene` is never replaced: little is left of it, and that may be to date a right figure.
    """

    def __init__(self, model: SeatModel) -> None:
        self.model = model
        self.forget()

    def forget(self) -> None:
        self.effort, self.taken_at, self._sharpness = Effort.GLANCE, -math.inf, math.inf
        self.job, self.is_decisive, self.has_cut_in, self.has_its_scene = Job(), False, False, False
        self._surveyed_at = -math.inf

    @property
    def is_stale(self) -> bool:
        return self.model.moved_at > self.taken_at

    def has_been_overtaken(self, frame: SteadyFrame) -> bool:
        """Whether the seat has changed since the last look's frame, and come to rest.

        One that `has_cut_in` on another is let finish, or a shaking picture would stop them all.
        """
        return not self.has_cut_in and self.taken_at < self.model.moved_at <= frame.time - PAUSE

    def is_worse_in(self, frame: SteadyFrame) -> bool:
        """Whether it only shows more blurred what the last close look saw, as while a lens hunts."""
        is_same = self.effort and not self.is_stale
        return bool(is_same and _SHARPER * frame.sharpness(self.model.seat.region) < self._sharpness)

    def has_fallen_short(self, frame: SteadyFrame) -> bool:
        """Whether a glance at a seat that has come to rest missed a piece, with no hand to hide it."""
        is_at_rest = self.model.moved_at <= min(self.taken_at, frame.time - PAUSE)
        return is_at_rest and not (self.effort or self.model.scene.hands or self.model.shows_whole_set)

    def could_settle(self, figure: Region, worked_at: float, frame: SteadyFrame) -> bool:
        """Whether a close look at a figure that may be done could say more than the last look did."""
        model, now, moved_at = self.model, frame.time, frame.moved_at(figure)
        if moved_at == now and now - max(self.taken_at, worked_at) < NEAR_PACE:
            return False
        is_sharper = frame.sharpness(model.seat.region) > _SHARPER * self._sharpness
        has_settled = self.taken_at - model.moved_at < SETTLED <= now - model.moved_at
        return moved_at > self.taken_at or not self.effort or is_sharper or has_settled

    def due(self, now: float, pace: float, is_far: bool) -> Effort | None:
        """`pace` is the seconds between glances while hands move, and the build `is_far` from the card.

        A set that is not found at its known size is at last sought at any.
        """
        model, still = self.model, now - self.model.moved_at
        if self.is_stale:
            return Effort.GLANCE if now - self.taken_at >= (2 * PAUSE if still >= PAUSE else pace) else None
        if not self.effort:  # Even after a whole set: a stray may stand in for a piece that was missed.
            scene = model.scene
            is_unmeasured = scene.blobs and not (model.seat.known or scene.hands or self.job)
            is_half_done = is_far and scene.known and scene.hands and len(scene.pieces) > len(FULL_SET) / 2
            rest = PAUSE if is_unmeasured else _LONG_REST if is_half_done else SETTLED
            return Effort.CLOSE if still >= rest else None
        is_lost = model.seat.known and not model.shows_whole_set and still >= _LONG_REST
        return Effort.AFRESH if self.effort is Effort.CLOSE and is_lost else None

    def take(
        self,
        image: Image,
        frame: SteadyFrame,
        effort: Effort,
        ignored: Sequence[BaseGeometry],
        near: Region | None,
    ) -> Steps[Scene | None]:
        """A new scene, if there is a better one. A look that fails is not tried again on the same picture.

        `near` is where the last one found a build that may be near the card.
        """
        before, region, known = self.model.scene, self.model.seat.region, self.model.seat.known
        is_fresh = self.model.moved_at <= self.model.seen_at  # The last look may have been given up.
        # Close looks that only frame each other would never find a second build.
        is_all_there_is = near and (
            self.model.moved_at <= self._surveyed_at or frame.moved_at(near) > frame.time - SETTLED
        )
        has_survey = before.blobs and (is_all_there_is or (is_fresh and not self.effort))
        self.effort, self.taken_at, self._sharpness = effort, frame.time, frame.sharpness(region)
        self.has_its_scene = False
        if effort is Effort.AFRESH:
            scene = (yield from full_look(image, region, None)).without(ignored)
            return scene if known and _has_whole_set_like(scene, known) else None
        survey = replace(before, region=region, known=known, hands=()) if effort and has_survey else None
        looking = full_look(image, region, known, survey) if effort else glance(image, region, known)
        scene = yield from looking
        if survey is None:
            self._surveyed_at = frame.time
        self.has_its_scene = True
        return scene.without(ignored)


def _has_whole_set_like(scene: Scene, known: SetProfile) -> bool:
    if not (scene.sets and scene.sets[0].is_complete):
        return False
    place = scene.pieces[0].corners[0]
    size = unit_at(scene.sets[0].profile.to_image, place) / unit_at(known.to_image, place)
    return _RESIZED[0] < size < _RESIZED[1]
