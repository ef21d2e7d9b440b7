"""The referee's call on one scene."""

from collections.abc import Sequence

from referee.cards.card import Card
from referee.judging.builds import judge_each
from referee.judging.verdict import DEFAULT, Reason, Tolerance, Verdict
from referee.vision.scene import Scene


def best_of(verdicts: Sequence[Verdict], scene: Scene) -> Verdict:
    if verdicts:
        return max(verdicts, key=lambda verdict: (verdict.accepted, len(verdict.pieces), verdict.closeness))
    if scene.hands and scene.known:
        return Verdict(Reason.HIDDEN, "A hand hides the pieces.")
    return Verdict(Reason.NO_PIECES, "No pieces can be seen. Lay them on a plain surface of another colour.")


def judge(scene: Scene, card: Card, tolerance: Tolerance = DEFAULT) -> Verdict:
    """Whether the scene shows the card's figure. Of several builds, the best is judged."""
    return best_of(judge_each(scene, card, tolerance), scene)
