"""Tell the builds in a scene apart, and judge each in the way that suits what can be seen of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from referee.cards.card import Card
from referee.geometry.figure import rings
from referee.geometry.pieces import SET_AREA
from referee.judging.by_outline import Heap, judge_heap
from referee.judging.by_pieces import judge_among_strays, judge_set
from referee.judging.faults import spot
from referee.judging.verdict import DEFAULT, Reason, Tolerance, Verdict
from referee.vision.scene import Blob, Part, Scene, SeenPiece, SeenSet

_JOINING_GAPS = (0.15, 0.5, 1.5)  # units: a stray may lie near a figure, and a figure may have loose parts
_ONE_PLAYER = 3.0  # units between parts that are still one player's
_FIXES_SIZE = 4  # pieces; fewer could be flush pairs passing for larger ones
_PLAIN_CORNERS = 6
_SMALLEST_PLAIN = 40  # pixels across; any speck is square


def _area(parts: Sequence[Part]) -> float:
    """Blobs lie over the pieces of their own colour, which must not count twice."""
    blobs = [part.shape for part in parts if isinstance(part, Blob)]
    apart = [
        part.shape
        for part in parts
        if isinstance(part, SeenPiece) and not shapely.contains_xy(blobs, *part.corners.mean(axis=0)).any()
    ]
    return float(shapely.area(blobs + apart).sum())


def _joined(core: list[Part], parts: Sequence[Part], gap: float) -> list[Part]:
    """The core with everything that a chain of gaps up to `gap` units links to it."""
    group = list(core)
    while True:
        reach = gap * math.sqrt(_area(group) / SET_AREA)
        whole = shapely.GeometryCollection([part.shape for part in group])
        near = [part for part in parts if part not in group and whole.dwithin(part.shape, reach)]
        if not near:
            return group
        group += near


def _main_set(parts: Sequence[Part], scene: Scene) -> SeenSet | None:
    sharing = [seen for seen in scene.sets if any(piece in parts for piece in seen.pieces)]
    return max(sharing, key=lambda seen: len(seen.pieces), default=None)


def _left_over(group: Sequence[Part], nearby: Sequence[Part], scene: Scene) -> Part | None:
    """A part of the same set that the group leaves out, if there seems to be one."""
    if _area(nearby) > 1.3 * _area(group):
        return next(part for part in nearby if part not in group)
    figure = shapely.union_all([part.shape for part in group])
    for seen in scene.sets:
        outside = [piece for piece in seen.pieces if not figure.contains(piece.shape.centroid)]
        is_rival = len(outside) == 1 and (
            len(seen.pieces) == 1 or abs(_area(outside) / figure.area - 1) < 0.3
        )
        if (
            outside
            and not is_rival
            and figure.area < min(0.62 * seen.whole_area, 1.02 * seen.whole_area - _area(outside))
        ):
            return outside[0]
    return None


def _is_plain(card: Card) -> bool:
    return sum(map(len, rings(card.outline.shape.simplify(0.1)))) <= _PLAIN_CORNERS


def _heap(group: Sequence[Part], scene: Scene) -> Heap:
    seen = _main_set(group, scene)
    known = scene.known or (seen.profile if seen and len(seen.pieces) >= _FIXES_SIZE else None)
    pieces = [part for part in group if isinstance(part, SeenPiece)]
    return Heap([part.shape for part in group], pieces, tuple(part.colour for part in group), known)


def _by_outline(
    heap: Heap, group: list[Part], nearby: list[Part], scene: Scene, card: Card, tolerance: Tolerance
) -> Verdict:
    """One, two or five pieces also make a square or a triangle. With no size to go by, the leftovers tell."""
    verdict = judge_heap(heap, card, tolerance)
    if not verdict.accepted or heap.known or not _is_plain(card):
        return verdict
    size = math.sqrt(heap.shape.area)
    if rest := _left_over(group, nearby, scene):
        message, where = (
            "Some pieces are left over. Use all seven.",
            spot(shapely.get_coordinates(rest.shape)),
        )
        return replace(verdict, reason=Reason.MISSING, message=message, where=where)
    if size < _SMALLEST_PLAIN or shapely.dwithin(scene.hands, heap.shape, 0.1 * size).any():
        message, where = (
            "This could be a single piece. Show all seven, in the clear.",
            spot(verdict.outline[0]),
        )
        return replace(verdict, reason=Reason.MISSING, message=message, where=where)
    return verdict


def _readings(groups: Sequence[list[Part]]) -> Iterable[list[Part]]:
    """Each group whole, then as its blobs of one colour alone, which a misread piece cannot spoil."""
    blobs = [part for part in groups[-1] if isinstance(part, Blob)]
    colour = max(blobs, key=lambda blob: blob.shape.area).colour if blobs else None
    plain: list[list[Part]] = [
        [blob for blob in blobs if blob.colour == colour and blob in each] for each in groups
    ]
    whole = [each for each in plain if _area(each) > 0.45 * _area(groups[0])]
    return {frozenset(group): group for group in (*groups, *whole)}.values()


def _next_build(
    parts: list[Part], scene: Scene, card: Card, tolerance: Tolerance
) -> tuple[Verdict, list[Part]]:
    """The verdict on the build round the largest part, and the parts that it is made of."""
    groups = [[max(parts, key=lambda part: part.shape.area)]]
    for gap in (*_JOINING_GAPS, _ONE_PLAYER):
        groups.append(_joined(groups[-1], parts, gap))
    nearby, verdicts = groups[-1], []
    heaps = [(_heap(group, scene), group) for group in _readings(groups[1:-1])]
    for heap, group in heaps:
        if heap.could_be(card) or heap.could_be(card.mirrored):
            verdicts.append(_by_outline(heap, group, nearby, scene, card, tolerance))
            if verdicts[-1].reason in (Reason.CORRECT, Reason.STACKED):
                return verdicts[-1], group
    seen = _main_set(nearby, scene)
    if seen and len(seen.pieces) >= _FIXES_SIZE:
        unexplained = shapely.union_all([part.shape for part in nearby]).area / _area(seen.pieces) - 1
        by_pieces = judge_set(seen, card, tolerance)
        if unexplained < 0.06 or by_pieces.reason is Reason.STACKED:
            return by_pieces, [*nearby, *seen.pieces]
    if not verdicts:
        heap, group = max(heaps, key=lambda each: each[0].shape.area)
        verdicts.append(_by_outline(heap, group, nearby, scene, card, tolerance))
    mirrored = [verdict for verdict in verdicts if verdict.reason is Reason.MIRRORED]
    return max(mirrored or verdicts, key=lambda verdict: verdict.closeness), nearby


def _blame_hand(verdict: Verdict, parts: Sequence[Part], hands: Sequence[BaseGeometry]) -> Verdict:
    if verdict.reason in (Reason.CORRECT, Reason.MIRRORED, Reason.STACKED):
        return verdict
    whole = shapely.GeometryCollection([part.shape for part in parts])
    for hand in hands:
        if whole.dwithin(hand, 0.7 * math.sqrt(_area(parts) / SET_AREA)):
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
    largest = max((_area(seen.pieces) for seen in whole_sets), default=0.0)
    parts: list[Part] = [*scene.blobs, *loose]
    while parts and _area(parts) > 0.4 * largest:
        verdict, used = _next_build(parts, scene, card, tolerance)
        if _area(used) > 0.4 * largest:
            verdicts.append(_blame_hand(verdict, used, scene.hands))
        if verdict.closeness > 0.7:
            largest = max(largest, _area(used))
        parts = [part for part in parts if part not in used]
    return verdicts
