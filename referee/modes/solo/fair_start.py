"""A timed attempt starts from mixed pieces or the square, and never from most of the answer."""

from collections.abc import Sequence
from enum import Enum

from referee.cards.card import OPENING_SQUARE, Card
from referee.judging.judge import judge_each
from referee.judging.verdict import Verdict
from referee.language import later
from referee.modes.solo.solving import known_solutions
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement
from referee.table.seating import bounds_of
from referee.vision.scene import Scene

_MOST_IN_PLACE = 2  # Two pieces often meet by chance as a solution has them.
_MOST_COVERED = 0.75  # A figure that is only loosened has no piece in place, but covers most of the card.


class Unready(Enum):
    """Each value is the cure, in words for the player."""

    HEAD_START = later("Mix the pieces up, or build the square.")
    UNSEEN = later("Lift your hands, and spread the pieces where the camera can see them.")
    UNCHECKED = later("Looking at the table…")


def unready(scenes: Sequence[Scene], card: Card) -> Unready | None:
    if any(_has_head_start(scene, card) for scene in scenes):
        return Unready.HEAD_START
    return None if any(map(_is_in_view, scenes)) else Unready.UNSEEN


def _is_in_view(scene: Scene) -> bool:
    """A hand may be hiding the finished figure."""
    return any(seen.is_complete for seen in scene.sets) or bool(
        (scene.sets or scene.blobs) and not scene.hands
    )


def _has_head_start(scene: Scene, card: Card) -> bool:
    """The square is everyone's start, however much of a card it happens to share."""
    near = [build for build in judge_each(scene, card) if _is_well_begun(build, card)]
    return bool(near) and len(near) > sum(
        any(_is_same_build(square, build) and square.closeness >= build.closeness for build in near)
        for square in judge_each(scene, OPENING_SQUARE)
    )


def _is_well_begun(build: Verdict, card: Card) -> bool:
    if build.accepted or build.closeness > _MOST_COVERED:
        return True
    solutions, poses = known_solutions(card), [piece.pose for piece in build.pieces]
    if len(poses) <= _MOST_IN_PLACE or not (placement := solutions.locate(poses, Placement())):
        return False
    return sum(solutions.nearest([placement.of(pose) for pose in poses], ON_TABLE_SLACK)[1]) > _MOST_IN_PLACE


def _is_same_build(square: Verdict, build: Verdict) -> bool:
    low, high = bounds_of(square)
    centre = bounds_of(build).mean(axis=0)
    return bool((low < centre).all() and (centre < high).all())
