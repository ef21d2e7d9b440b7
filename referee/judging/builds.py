"""Tell the builds in a scene apart, and judge each in the way that suits what can be seen of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from referee.cards.card import Card
from referee.geometry.pieces import SET_AREA
from referee.judging.by_outline import BuildOutline, judge_outline
from referee.judging.by_pieces import judge_among_strays, judge_set
from referee.judging.faults import spot
from referee.judging.plain import doubted, is_plain
from referee.judging.verdict import DEFAULT, Reason, Tolerance, Verdict
from referee.vision.scene import Blob, Part, Scene, SeenPiece, SeenSet, area_of

_JOINING_GAPS = (0.15, 0.5, 1.5)  # units: a stray may lie near a figure, and a figure may have loose parts
_ONE_PLAYER = 3.0  # units between parts that are still one player's
_FIXES_SIZE = 4  # pieces; fewer could be flush pairs passing for larger ones


def _joined(core: list[Part], parts: Sequence[Part], gap: float) -> list[Part]:
    """The core with everything that a chain of gaps up to `gap` units links to it."""
    group = list(core)
    while True:
        reach = gap * math.sqrt(area_of(group) / SET_AREA)
        whole = shapely.GeometryCollection([part.shape for part in group])
        near = [part for part in parts if part not in group and whole.dwithin(part.shape, reach)]
        if not near:
            return group
        group += near


def _main_set(parts: Sequence[Part], scene: Scene) -> SeenSet | None:
    sharing = [seen for seen in scene.sets if any(piece in parts for piece in seen.pieces)]
    return max(sharing, key=lambda seen: len(seen.pieces), default=None)


def _outline_of(group: Sequence[Part], scene: Scene) -> BuildOutline:
    seen = _main_set(group, scene)
    known = scene.known or (seen.profile if seen and len(seen.pieces) >= _FIXES_SIZE else None)
    pieces = [part for part in group if isinstance(part, SeenPiece)]
    return BuildOutline([part.shape for part in group], pieces, tuple(part.colour for part in group), known)


def _readings(groups: Sequence[list[Part]]) -> Iterable[list[Part]]:
    """Each group whole, then as its blobs of one colour alone, which a misread piece cannot spoil."""
    blobs = [part for part in groups[-1] if isinstance(part, Blob)]
    colour = max(blobs, key=lambda blob: blob.shape.area).colour if blobs else None
    plain: list[list[Part]] = [
        [blob for blob in blobs if blob.colour == colour and blob in each] for each in groups
    ]
    whole = [each for each in plain if area_of(each) > 0.45 * area_of(groups[0])]
    return {frozenset(group): group for group in (*groups, *whole)}.values()


def _next_build(
    parts: list[Part], scene: Scene, card: Card, tolerance: Tolerance
) -> tuple[Verdict, list[Part]]:
    """The verdict on the build round the largest part, and the parts that it is made of."""
    groups = [[max(parts, key=lambda part: part.shape.area)]]
    for gap in (*_JOINING_GAPS, _ONE_PLAYER):
        groups.append(_joined(groups[-1], parts, gap))
    nearby, verdicts = groups[-1], []
    builds = [(_outline_of(group, scene), group) for group in _readings(groups[1:-1])]
    for build, group in builds:
        if build.could_be(card) or build.could_be(card.mirrored):
            verdict = judge_outline(build, card, tolerance)
            if verdict.accepted and not build.known and is_plain(card):
                verdict = doubted(verdict, group, nearby, scene)
            if verdict.reason in (Reason.CORRECT, Reason.STACKED):
                return verdict, group
            verdicts.append(verdict)
    seen = _main_set(nearby, scene)
    if seen and len(seen.pieces) >= _FIXES_SIZE:
        unexplained = shapely.union_all([part.shape for part in nearby]).area / area_of(seen.pieces) - 1
        by_pieces = judge_set(seen, card, tolerance)
        if unexplained < 0.06 or by_pieces.reason is Reason.STACKED:
            return by_pieces, [*nearby, *seen.pieces]
    if not verdicts:
        widest = max((build for build, _ in builds), key=lambda build: build.shape.area)
        verdicts.append(judge_outline(widest, card, tolerance))
    mirrored = [verdict for verdict in verdicts if verdict.reason is Reason.MIRRORED]
    return max(mirrored or verdicts, key=lambda verdict: verdict.closeness), nearby


def _blame_hand(verdict: Verdict, parts: Sequence[Part], hands: Sequence[BaseGeometry]) -> Verdict:
    if verdict.reason in (Reason.CORRECT, Reason.MIRRORED, Reason.STACKED):
        return verdict
    whole = shapely.GeometryCollection([part.shape for part in parts])
    for hand in hands:
        if whole.dwithin(hand, 0.7 * math.sqrt(area_of(parts) / SET_AREA)):
            where = spot(shapely.get_coordinates(shapely.shortest_line(hand, whole))[0])
            return replace(
                verdict, reason=Reason.HIDDEN, message="A hand hides part of the figure.", where=where
            )
    return verdict


def judge_each(scene: Scene, card: Card, tolerance: Tolerance = DEFAULT) -> list[Verdict]:
    """One verdict for each build in the scene."""
    whole_sets = [seen for seen in scene.sets if seen.is_complete]
    loose = [piece for seen in scene.sets if not seen.is_complete for piece in seen.pieces]
    verdicts = [judge_among_strays(seen, loose, card, tolerance) for seen in whole_sets]
    largest = max((area_of(seen.pieces) for seen in whole_sets), default=0.0)
    parts: list[Part] = [*scene.blobs, *loose]
    while parts and area_of(parts) > 0.4 * largest:
        verdict, used = _next_build(parts, scene, card, tolerance)
        if area_of(used) > 0.4 * largest:
            verdicts.append(_blame_hand(verdict, used, scene.hands))
        if verdict.closeness > 0.7:
            largest = max(largest, area_of(used))
        parts = [part for part in parts if part not in used]
    return verdicts
