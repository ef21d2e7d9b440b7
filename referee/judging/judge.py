"""The referee's call on one scene: propose, score, and decide."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from referee.cards.card import Card
from referee.judging import wording
from referee.judging.decision import decide
from referee.judging.free_plane_checks import stands_up
from referee.judging.hypotheses import FREE, Hypothesis, hypotheses_for_blobs, hypotheses_for_set
from referee.judging.proposals import Proposal, propose
from referee.judging.verdict import DEFAULT, Fault, Reason, Tolerance, Verdict
from referee.vision.limits import limits
from referee.vision.scene import Scene
from referee.vision.steps import Steps, run_through

_MOST_SEEDS = 10


class Judged(NamedTuple):
    verdict: Verdict
    proposal: Proposal

    @property
    def hypothesis(self) -> Hypothesis:
        return self.proposal.hypothesis


def _rank(each: Judged) -> tuple[bool, bool, bool, float]:
    return (
        each.verdict.accepted,
        each.hypothesis.is_whole_set,
        each.hypothesis.prior is not FREE,
        each.verdict.closeness,
    )


def _may_be_misread(tried: Sequence[Judged], scene: Scene) -> bool:
    """Whether seven pieces that fail could be the fault of the fitting. Not if they fill the card."""
    verdict, pieces = tried[0].verdict, tried[0].hypothesis.pieces
    faults = (each.verdict.faults for each in tried if each.hypothesis.is_whole_set)
    # A finger can hide from the outline that a piece is turned.
    certain = {Fault.LOOSENESS, Fault.EXTRA, *([Fault.ASKEW] if scene.hands else [])}
    fills_the_card = any(found <= certain for found in faults)
    fitted = sum(piece.shape.area for piece in pieces)
    is_more = sum(blob.shape.area for blob in scene.blobs) > (1 + limits.more_than_a_set) * fitted
    is_near = verdict.closeness > limits.near_miss or (is_more and scene.known is not None)
    return verdict.reason is not Reason.STACKED and is_near and not fills_the_card


def _tried(
    hypotheses: Sequence[Hypothesis], scene: Scene, card: Card, tolerance: Tolerance, is_optional: bool
) -> Steps[list[Judged]]:
    """Each hypothesis of one build, until one is right. Unless `is_optional`, the first is always judged."""
    tried: list[Judged] = []
    for hypothesis in hypotheses:
        is_fallback = tried and hypotheses[0].is_whole_set and not hypothesis.is_whole_set
        if is_fallback and not _may_be_misread(tried, scene):
            break
        # An outline's plane can stretch over a piece that is out of place, so seven outweigh a loose fit.
        gap = tolerance.gap * (limits.free_gap / DEFAULT.gap if is_fallback else 1)
        only_if_alike = is_optional or bool(tried)
        yield 0.6 if hypothesis.prior is FREE else 0.25 if only_if_alike else 0.4
        for proposal in propose(hypothesis, card, scene, only_if_alike):
            yield 0.3 + 0.12 * len(hypothesis.pieces)
            tried.append(Judged(decide(proposal, replace(tolerance, gap=gap)), proposal))
            if tried[-1].verdict.accepted:
                return tried
    return tried


def _best(
    hypotheses: Sequence[Hypothesis], scene: Scene, card: Card, tolerance: Tolerance, is_optional: bool
) -> Steps[Judged | None]:
    tried = yield from _tried(hypotheses, scene, card, tolerance, is_optional)
    best = max(tried, key=_rank, default=None)
    if not (best and best.verdict.accepted):
        mirrored = yield from _tried(hypotheses, scene, card.mirrored, tolerance, is_optional=True)
        if right := next((each for each in mirrored if each.verdict.accepted), None):
            best = right if tolerance.allow_mirror else right._replace(verdict=_as_mirrored(right.verdict))
    alternatives = tuple(each.verdict for each in tried if each is not best)
    return best and best._replace(verdict=replace(best.verdict, alternatives=alternatives))


def _as_mirrored(verdict: Verdict) -> Verdict:
    x, y = np.concatenate(verdict.outline).mean(axis=0).tolist()
    source = f"{verdict.source}, on the mirrored card"
    return replace(verdict, reason=Reason.MIRRORED, words=wording.MIRRORED, where=(x, y), source=source)


def _is_figure(verdict: Verdict) -> bool:
    return verdict.accepted or verdict.reason is Reason.MIRRORED


def judging_each(
    scene: Scene, card: Card, tolerance: Tolerance, most: int | None = None
) -> Steps[list[Verdict]]:
    """`most` limits the hypotheses of each build, and the blobs to start from, for a rough idea only."""
    judged: list[Judged] = []
    for seen in (seen for seen in scene.sets if seen.is_complete):
        hypotheses = hypotheses_for_set(seen, scene)[:most]
        if best := (yield from _best(hypotheses, scene, card, tolerance, is_optional=False)):
            judged.append(best)
    sized = [piece for seen in scene.sets if scene.fixes_size(seen) for piece in seen.pieces]
    for seed in sorted(scene.blobs, key=lambda blob: -blob.shape.area)[: 3 * most if most else _MOST_SEEDS]:
        # With no size to go by, clutter may have been read as one build together with a player's figure.
        firm = [
            each.hypothesis
            for each in judged
            if scene.known or _is_figure(each.verdict) or any(p in sized for p in each.hypothesis.pieces)
        ]
        left = [blob for blob in scene.blobs if not any(blob in each.blobs for each in firm)]
        least = limits.left_over * max((each.area for each in firm), default=0.0)
        if seed not in left or sum(blob.shape.area for blob in left) < least:
            continue
        if scene.known and judged and seed.shape.area < least:
            break
        hypotheses = list(hypotheses_for_blobs([seed, *(blob for blob in left if blob is not seed)], scene))
        if is_claimed := any(seed in each.hypothesis.blobs for each in judged):
            hypotheses = [each for each in hypotheses if each.prior is FREE][:1]
        hypotheses = [each for each in hypotheses if each.area > least][:most]
        best = yield from _best(hypotheses, scene, card, tolerance, is_claimed)
        if best and _is_figure(best.verdict):
            judged = [each for each in judged if not set(each.hypothesis.blobs) & set(best.hypothesis.blobs)]
        if best and (_is_figure(best.verdict) or not is_claimed):
            judged.append(best)
    figures = [proposal for verdict, proposal in judged if _is_figure(verdict)]
    return [
        verdict for verdict, proposal in judged if not (proposal in figures and stands_up(proposal, figures))
    ]


def judge_each(scene: Scene, card: Card, tolerance: Tolerance = DEFAULT) -> list[Verdict]:
    """One verdict for each build in the scene."""
    return run_through(judging_each(scene, card, tolerance))


def best_of(verdicts: Sequence[Verdict], scene: Scene) -> Verdict:
    if verdicts:
        return max(verdicts, key=lambda verdict: (verdict.accepted, len(verdict.pieces), verdict.closeness))
    if scene.hands and scene.known:
        return Verdict(Reason.HIDDEN, wording.ALL_UNDER_A_HAND)
    return Verdict(Reason.NO_PIECES, wording.NO_PIECES)


def judge(scene: Scene, card: Card, tolerance: Tolerance = DEFAULT) -> Verdict:
    """Whether the scene shows the card's figure. Of several builds, the best is judged."""
    return best_of(judge_each(scene, card, tolerance), scene)
