"""Where a guided figure lies on the table. A guide cannot wait for two pieces to fit, and must not jump."""

import math
from collections.abc import Callable, Sequence
from itertools import compress

from referee.geometry.pieces import AREAS, Kind, Pose
from referee.geometry.plane import least_turn
from referee.rules.solo.matching import ON_TABLE_SLACK, Placement, Solutions

# While a hand pushes pieces about, two small ones often meet by chance as a solution has them.
SURE_AREA = 2.5
_ROUGHLY = 25  # degrees
_AS_OFFERED = 0.5  # units
_HANDFUL = 2  # pieces: the one that is laid, and one that it brushes


def footing(
    solutions: Solutions,
    poses: Sequence[Pose],
    is_moved: Sequence[bool],
    held: Placement | None,
    offered: Placement,
    has_room: Callable[[Placement], bool],
    just_laid: Sequence[Pose],
) -> Placement | None:
    """The placement that was `held`, until more of a build lies elsewhere; or None if nothing is begun.

    What has not moved since the card was dealt is the last figure, and no evidence. A large triangle that
    is laid the way up that is `offered` begins the figure wherever it lies, if that leaves room. Away
    from the offered place it must be `just_laid`, and not as one of many that were spread about.
    """

    def built(placement: Placement | None) -> float:
        laid = [placement.of(pose) for pose in poses] if placement else []
        right = [n for n in solutions.filled(laid, ON_TABLE_SLACK).values() if n is not None]
        is_meant = placement is held or any(is_moved[n] for n in right)
        return is_meant * sum(AREAS[poses[n].kind] for n in right)

    def is_upright(placement: Placement) -> bool:
        return abs(least_turn(placement.turn - offered.turn)) <= _ROUGHLY

    moved = list(compress(poses, is_moved))
    joined = [
        found
        for some in (poses, moved)
        if (found := solutions.locate(some, held or offered))
        if built(found) >= SURE_AREA or (is_upright(found) and not built(held))
    ]
    single = [
        (apart, guess)
        for pose in moved
        if pose.kind is Kind.LARGE
        for guess in solutions.guesses(pose)
        if is_upright(guess) and has_room(guess)
        for apart in [math.dist(guess.of(pose).corners.mean(axis=0), offered.of(pose).corners.mean(axis=0))]
        if apart < _AS_OFFERED or (pose in just_laid and len(just_laid) <= _HANDFUL)
    ]
    apart, first = min(single, key=lambda each: each[0], default=(math.inf, None))
    # One that is laid where it was offered outweighs one that was only pushed aside.
    best = max([*joined, *((first, held) if apart < _AS_OFFERED else (held, first))], key=built)
    return best if built(best) else None
