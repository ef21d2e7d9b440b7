"""What is known of one seat: its set's plane and looks, the latest scene, and a track for each piece."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely

from referee.arrays import Array, Colour, Points, Region
from referee.geometry.pieces import FULL_SET, Kind, absent_kinds
from referee.judging.verdict import Verdict
from referee.table.reports import PieceReport, Seat
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.memory import TableMemory
from referee.table.tracking.patch import Patch
from referee.table.tracking.piece import FollowedShape
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import PieceState, PieceTrack
from referee.vision.limits import limits
from referee.vision.scene import Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.steps import Steps

_SAME_PLACE, _SAME_PIECE, _CLASH = 0.9, 0.6, 0.25  # of a piece's area, that another shares
# Seconds between checks of a resting piece, and while nobody is about to finish. Dating uses every frame.
_RECHECK, _CALM_RECHECK = 0.13, 0.35


@dataclass(frozen=True, eq=False)
class TrackedPiece:
    kind: Kind
    colour: Colour
    shape: FollowedShape

    @property
    def track(self) -> PieceTrack:
        return self.shape.track

    def place_in(self, frame: SteadyFrame) -> shapely.Polygon:
        return shapely.Polygon(self.shape.corners_in(frame))

    def centre_in(self, frame: SteadyFrame) -> Array:
        return self.shape.corners_in(frame).mean(axis=0)

    def report(self, frame: SteadyFrame) -> PieceReport:
        return PieceReport(
            self.kind, self.shape.corners_in(frame), self.colour, self.track.state, self.track.arrival
        )


def _sets_the_size(seen: SeenSet, scene: Scene) -> bool:
    """A printed card's figure is a whole set too, but a single real piece dwarfs it.

    While a hand hides some pieces, parts of prints and strays can make up the seven.
    """
    area = sum(piece.shape.area for piece in seen.pieces)
    if scene.known:
        return seen.is_complete
    is_enough = (seen.is_complete and not scene.hands) or scene.fixes_size(seen, fewest=len(FULL_SET) - 1)
    return is_enough and all(blob.shape.area < 2 * area for blob in scene.blobs)


def _clashing(seen: SeenPiece, tracked: list[TrackedPiece], places: Array) -> dict[TrackedPiece, float]:
    """The tracked pieces that it lies on, each with the share of its place that is covered."""
    areas, shared = shapely.area(places), shapely.area(shapely.intersection(places, seen.shape))
    return {
        tracked[n]: shared[n] / areas[n]
        for n in np.flatnonzero(shared > _CLASH * areas.clip(0, seen.shape.area))
    }


class SeatModel:
    """`scene` is from the look at `seen_at`, and `unhidden` from the last that no hand spoiled.

    `hands` are the scene's, less any grain or print that the network took for one.
    `pieces` are all that are tracked, and `own_pieces` the one set of them that is being worked on. `counts`
    has the most of each kind that were in view at once, and `overlooked` is how many the last look missed
    although their edges show. It `may_count_a_stray` for one of a set if it missed any, of more than a set.
    """

    def __init__(self, seat: Seat, memory: TableMemory) -> None:
        self._memory, self.hand_colours = memory, HandColours()
        self.pieces: list[TrackedPiece] = []
        self.own_pieces: list[TrackedPiece] = []
        self.scene = self.unhidden = Scene(seat.region, known=seat.known)
        self.seen_at, self.hands = -math.inf, shapely.union_all([])
        self.counts, self.overlooked, self.may_count_a_stray = Counter(FULL_SET), 0, False
        self.place(seat)

    def place(self, seat: Seat) -> None:
        """In the pixels of the latest frame. From then on it follows the table, if the camera moves."""
        self._placed = self.seat = seat
        self._placed_in = self._seat_in = self._memory.latest.to_picture
        self.moved_at = self._memory.latest.moved_at(seat.region)
        self.pieces = [each for each in self.pieces if seat.region.holds(each.centre_in(self._memory.latest))]
        self.own_pieces = [each for each in self.own_pieces if each in self.pieces]

    @property
    def is_moving(self) -> bool:
        arrivals = (piece.track.arrival for piece in self.own_pieces)
        return any(
            after > -math.inf and by > self._memory.latest.time - _RECHECK / 2 for after, by in arrivals
        )

    def hides_a_piece_in(self, region: Region) -> bool:
        hidden = (piece for piece in self.own_pieces if piece.track.state is PieceState.HIDDEN)
        return any(region.holds(piece.centre_in(self._memory.latest)) for piece in hidden)

    @property
    def shows_whole_set(self) -> bool:
        """A spare set that is whole says nothing for the player's own, beside it."""
        return {seen.is_complete for seen in self.scene.sets if len(seen.pieces) > 2} == {True}

    @property
    def has_lost_its_set(self) -> bool:
        """Whether it had come to rest by the last look, which found little of one."""
        known = self.seat.known
        return self.moved_at <= self.seen_at and (not known or self.scene.shows_little_of(known))

    def follow(self, frame: SteadyFrame, is_calm: bool) -> None:
        if frame.to_picture is not self._seat_in:
            self._move_seat(frame)
        self.moved_at = frame.moved_at(self.seat.region)
        for piece in self.pieces:
            if not (piece.track.state is PieceState.LOST and piece.track.has_left(frame.time)):
                piece.shape.follow(frame, _CALM_RECHECK if is_calm else _RECHECK)

    def take(self, scene: Scene, verdict: Verdict | None, frame: SteadyFrame, may_learn: bool) -> Steps[None]:
        """Bring the tracks in line with a look at a remembered frame. Those of a right figure come first."""
        sets = [seen for seen in scene.sets if scene.known or len(seen.pieces) > 2]
        found = [(piece, seen.profile) for seen in sets for piece in seen.pieces]
        profile = next((seen.profile for seen in sets if _sets_the_size(seen, scene)), None)
        if is_right := bool(verdict and verdict.accepted):
            assert verdict and verdict.profile
            figure, profile = verdict.silhouette, verdict.profile
            others = [each for each in found if not figure.intersects(each[0].shape.centroid)]
            found = [(piece, profile) for piece in verdict.pieces] + others
        self.scene, self.seen_at = scene, frame.time
        patterns = [each for each in scene.hands if self._memory.has_always_shown(each, frame)]
        self.hands = shapely.union_all([each for each in scene.hands if each not in patterns])
        self.hand_colours.learn(scene.views, frame, shapely.union_all(patterns))
        if not scene.hands or self.shows_whole_set:
            self.unhidden = scene
        if profile and may_learn:
            known = replace(profile, to_image=self._placed_in @ frame.to_table @ profile.to_image)
            self._placed = replace(self._placed, known=known)
            self._move_seat(self._memory.latest)
        taken, unseen = yield from self._associate(found, frame, is_right)
        for piece in taken:
            yield 0.03 * len(later := self._memory.frames_after(frame.time)) ** 0.5
            for each in later:
                piece.shape.follow(each, _RECHECK)
        self._remember(taken, unseen, frame)
        self.own_pieces = (
            self.pieces[: len(verdict.pieces)] if verdict and is_right else self._worked_on(frame)
        )

    def shape_at(
        self, corners: Points, plane: Array, frame: SteadyFrame, scene: Scene | None = None
    ) -> FollowedShape:
        """Ready to follow from that frame. `scene` is the look at it, unless that is the latest."""
        return FollowedShape(corners, plane, frame, scene or self.scene, self._memory.bare, self.hand_colours)

    def may_be_a_hand(self, patch: Patch) -> bool:
        return self.hand_colours.account_for(patch.logs)

    def shows_bare(self, patch: Patch) -> bool:
        return self._memory.bare.shows_in(*patch) and not self.may_be_a_hand(patch)

    def own_pieces_in(self, build: Verdict) -> int:
        centres = [piece.centre_in(self._memory.latest) for piece in self.own_pieces]
        hull = shapely.convex_hull(shapely.multipoints(np.concatenate(build.outline)))
        return int(shapely.contains_xy(hull, np.reshape(centres, (-1, 2))).sum())

    def _associate(
        self, found: Sequence[tuple[SeenPiece, SetProfile]], frame: SteadyFrame, is_right: bool
    ) -> Steps[tuple[list[TrackedPiece], list[TrackedPiece]]]:
        """The tracks of what was found, and the other tracks that nothing found contradicts.

        Edges that still show outweigh a look that falls short of a set: a flush pair can pass for one piece.
        """
        old = [piece for piece in self.pieces if piece.track.state is not PieceState.LOST]
        places = np.array([piece.place_in(frame) for piece in old], object)
        taken, replaced = [], set[TrackedPiece]()
        for seen, profile in found:
            clashing = _clashing(seen, old, places)
            same = next(
                (each for each, share in clashing.items() if each.kind is seen.kind and share > _SAME_PIECE),
                None,
            )
            is_followed = any(
                each.track.state is PieceState.VISIBLE for each in ([same] if same else clashing)
            )
            if is_followed and not (same or is_right or self.shows_whole_set):
                continue
            replaced.update(clashing)
            is_touched = self.hands.intersects(seen.shape)
            if same and same not in taken and not is_right and (is_followed or is_touched):
                taken.append(same)
                continue
            yield 0.1
            shape = self.shape_at(seen.corners, profile.to_image, frame)
            if same and same.track.arrival.by <= frame.time and (is_followed or clashing[same] > _SAME_PLACE):
                shape.track.arrival = same.track.arrival
            taken.append(TrackedPiece(seen.kind, seen.colour, shape))
        return taken, [piece for piece in old if piece not in replaced]

    def _remember(self, taken: list[TrackedPiece], unseen: list[TrackedPiece], frame: SteadyFrame) -> None:
        """An unseen piece is kept while its edges show or something lies there, if it is nowhere else."""
        self.counts |= (kinds := Counter(piece.kind for piece in taken))
        self.pieces, self.overlooked, room = list(taken), 0, self.counts - kinds
        for piece in sorted(unseen, key=lambda piece: -piece.track.seen_at):
            corners, is_visible = piece.shape.corners_in(frame), piece.track.state is PieceState.VISIBLE
            is_covered = self.scene.occupancy((corners + corners.mean(axis=0)) / 2).mean() > limits.sure
            if room[piece.kind] > 0 and (is_visible or is_covered):
                room[piece.kind] -= 1
                self.pieces.append(piece)
                self.overlooked += not is_covered
        self.may_count_a_stray = len(self.pieces) > max(len(taken), len(FULL_SET))

    def _worked_on(self, frame: SteadyFrame) -> list[TrackedPiece]:
        """Up to a set, outwards from the piece that came last. A spare set grows from the furthest."""

        def came_at(piece: TrackedPiece) -> tuple[float, bool]:
            changed_at = frame.moved_at(Region.around(piece.place_in(frame).bounds))
            return min(piece.track.arrival.by, changed_at), piece in self.own_pieces

        if not self.pieces:
            return []
        centres = {piece: complex(*piece.centre_in(frame)) for piece in self.pieces}
        sets, left = [[last := max(self.pieces, key=came_at)]], list(self.pieces)
        left.remove(last)
        left.sort(key=lambda piece: abs(centres[piece] - centres[last]))
        if self.counts >= Counter(2 * FULL_SET) and len(left) >= len(FULL_SET):
            sets.append([left.pop()])
        while links := [
            (min(abs(centres[piece] - centres[each]) for each in seen), seen, piece)
            for seen, room in ((seen, absent_kinds(each.kind for each in seen)) for seen in sets)
            for piece in left
            if room[piece.kind]
        ]:
            _, seen, piece = min(links, key=lambda link: link[0])
            seen.append(piece)
            left.remove(piece)
        return sets[0]

    def _move_seat(self, frame: SteadyFrame) -> None:
        move = frame.to_picture @ np.linalg.inv(self._placed_in)
        self.seat, self._seat_in = self._placed.moved(move, self._memory.size), frame.to_picture
