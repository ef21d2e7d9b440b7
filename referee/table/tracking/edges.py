"""How a piece's edges look, and where a frame shows them: the evidence that a track runs on."""

import cv2
import numpy as np

from referee.arrays import Array, following
from referee.geometry.plane import project
from referee.table.tracking.bare_table import BareTable
from referee.table.tracking.hand_colours import HandColours
from referee.table.tracking.steady_frame import SteadyFrame
from referee.table.tracking.track import AT_REST, MOVED, PieceTrack, Sighting
from referee.vision.colours import DEEPEST_SHADOW, SAME_COLOUR, is_alike, is_alike_in_any_light, is_same_thing
from referee.vision.limits import limits
from referee.vision.scene import Scene
from referee.vision.segmentation import HAND, TOP

_SITES = 28  # round a piece
_ACROSS = np.linspace(-0.2, 0.2, 6)  # units inwards from the edge, at which each site is sampled
# In units of edge: what must agree for a piece to be seen, and by how much one place must beat the others.
_LEAST_EDGE, _LEAST_LEAD, _INERTIA = 0.45, 0.2, 0.05
_MOSTLY = 0.35  # of its place
_WHOLE = 0.8  # of its edge, which agrees only where the piece lies exactly

_GRID = np.add.outer(np.arange(-4, 5), 1j * np.arange(-4, 5)).ravel()
_SHIFTS = 0.1 * np.array(sorted(_GRID[np.abs(_GRID) < 3.7], key=abs))
_FINE_SHIFTS = np.append(0.4 * _SHIFTS[:9], (0, 0))
_FINE_TURNS = np.exp(1j * np.radians([0] * 9 + [-6, 6]))
_IS_INSIDE = (_ACROSS > 0).repeat(3)
_IS_DEEP = np.tile(_ACROSS > AT_REST, _SITES)
_MEAN = np.full(len(_IS_INSIDE), 1 / len(_IS_INSIDE), np.float32)


class EdgeModel:
    """Colour profiles across a piece's edges, as one frame showed them. What a hand hid there is left out.

    `corners` are complex units, clockwise, in a plane that `to_table` lays on the table.
    """

    def __init__(
        self,
        corners: Array,
        to_table: Array,
        frame: SteadyFrame,
        scene: Scene,
        bare: BareTable,
        hands: HandColours,
    ) -> None:
        self._to_table, self._bare, self._hands, self._centre = to_table, bare, hands, complex(corners.mean())
        self._learned_from, runs = frame, following(corners) - corners
        ends = np.cumsum(np.abs(runs))
        self._spacing = ends[-1] / _SITES
        along = (np.arange(_SITES) + 0.5) * self._spacing
        side = np.searchsorted(ends, along)
        normals = 1j * (runs / np.abs(runs))[side]
        sites = following(corners)[side] - self._centre + 1j * normals * (ends[side] - along)
        self._taps = (sites[:, None] + normals[:, None] * _ACROSS).ravel()
        spots = self._spots(np.array([self._centre]), 1)
        self._profiles = frame.logs(spots).reshape(_SITES, -1)
        self._inside = self._profiles.reshape(-1, 3)[_IS_DEEP]

        contrast = self._profiles.reshape(_SITES, -1, 3).var(axis=1).mean(axis=1)
        self._tolerances, is_flush = 0.6 * (contrast + SAME_COLOUR**2), contrast < SAME_COLOUR**2
        self._shades = np.where(is_flush, DEEPEST_SHADOW / 3, DEEPEST_SHADOW).astype(np.float32)
        grain = np.abs(self._profiles[:, -3:] - self._profiles[:, -6:-3]).max(axis=1)
        self._leeways = 2.5 + grain / SAME_COLOUR
        self._joins = np.where(is_flush, normals, 0).conj()

        maps = scene.evidence(project(frame.to_picture, spots[0])).reshape(_SITES, len(_ACROSS), -1)
        absence = self._without_it(bare.logs(spots), maps[:, 0, TOP] > limits.sure)
        self._strengths = strengths = (absence**2).mean(axis=1)
        self._absence = (absence / (strengths[:, None] + 1e-6)).astype(np.float32)
        is_telling = (strengths > SAME_COLOUR**2 / 2) & (maps[..., HAND].max(axis=1) < limits.sure)
        self._weights = self._spacing * (strengths / self._tolerances).clip(0, 1) * is_telling
        self._directions = self._weights * normals**2

    def _without_it(self, bare: Array, is_joined: Array) -> Array:
        """How each profile would change, beyond any shade, if the piece were not there.

        A neighbour's edge would still show, so a join tells only as much as the piece differs from the table.
        """
        is_uncovered = _IS_INSIDE | ~is_joined[:, None]
        changes = bare.reshape(_SITES, -1) - self._profiles
        shade = np.average(changes, axis=1, weights=is_uncovered).clip(-DEEPEST_SHADOW, DEEPEST_SHADOW)
        changes = (changes - shade[:, None]) * is_uncovered
        return changes - changes.mean(axis=1).clip(-self._shades, self._shades)[:, None]

    def find(self, frame: SteadyFrame, track: PieceTrack, time: float, is_exact: bool) -> Sighting:
        """In the pose that it last had, or near where it is expected. Unless `is_exact`, a corner will do."""
        centre, turn, expected = track.centre, track.turn, track.expected(time)
        spots = self._spots(np.array([centre]), turn)
        logs = frame.logs(spots)
        (votes,), (absent,) = self._votes(logs, np.array([centre]))
        support = votes @ self._weights
        # One straight edge could slide along itself, so some must run another way.
        is_pinned = support > _LEAST_EDGE and support - abs(votes @ self._directions) > 2 * _LEAST_LEAD
        found = Sighting(centre, turn, is_partial=support < self._weights.sum() / 2)
        may_be_gone = np.count_nonzero(absent > 0.5) > 1
        if expected is None:  # Out of sight, another piece of its colour may have had a corner just there.
            found = found if is_pinned and not found.is_partial else Sighting()
        elif not is_pinned or (is_exact and support < _WHOLE * self._weights.sum()):
            found = self._search(frame, centre if support > _LEAST_EDGE else expected, turn, is_exact)
            if found.centre is not None and abs(found.centre - centre) > AT_REST / 2:
                if not self._is_new(frame, found.centre, found.turn):
                    return Sighting()
                is_leap = found.is_partial and not track.is_under_way and abs(found.centre - centre) > MOVED
                if is_leap and (is_exact or not may_be_gone):
                    # It may be a neighbour's corner. An absence is taken back if the piece shows again.
                    return Sighting(is_gone=is_exact, is_partial=True)
                # A glimpse is enough to show it on its way, but not to show it home.
                is_home = is_exact and abs(found.centre - self._centre) <= AT_REST
                return found._replace(is_partial=found.is_partial and is_home)
            if is_exact and not is_pinned and found.centre is not None:
                found = found._replace(loose_edge=support)
        if may_be_gone and (bare := self._bare_colours(spots, logs)) is not None:
            # Where edges and bare table disagree, neither is believed; nor is table that could be a hand.
            is_edgeless = np.maximum(votes, 0) @ self._weights < _LEAST_EDGE
            return Sighting(is_gone=is_edgeless and not self._hands.account_for(bare))
        return found

    def _is_new(self, frame: SteadyFrame, centre: complex, turn: complex) -> bool:
        """Whether the edges there are more than those that its neighbours showed while it lay in place.

        A hand of the table's colour draws an edge across any neighbour of the piece's.
        """
        if abs(centre - self._centre) <= MOVED:
            return True
        centres = np.array([centre])
        spots = self._spots(centres, turn)
        seen = [each.logs(spots).reshape(1, _SITES, -1) for each in (frame, self._learned_from)]
        now, then = (self._votes(each, centres)[0][0] for each in seen)
        outside, inside = seen[0][0, :, :3], (seen[0] - seen[1])[0, :, -3:]
        is_a_hands = self._hands.include(outside) & is_same_thing(inside)
        return bool(np.maximum(now - np.maximum(then, 0), 0) @ (self._weights * ~is_a_hands) > _LEAST_LEAD)

    def _search(self, frame: SteadyFrame, centre: complex, turn: complex, is_exact: bool) -> Sighting:
        """The pose that most edge agrees with, if no other comes close."""
        supports = self._supports(frame, centre + _SHIFTS, turn)
        supports[0] += _INERTIA
        best = int(supports.argmax())
        others = supports[np.abs(_SHIFTS - _SHIFTS[best]) > MOVED]
        if supports[best] < max(_LEAST_EDGE, others.max() + _LEAST_LEAD):
            return Sighting()
        is_partial = supports[best] < self._weights.sum() / 2
        if not (best or is_exact):
            return Sighting(centre, turn, is_partial=is_partial)
        centres, turns = centre + _SHIFTS[best] + _FINE_SHIFTS, turn * _FINE_TURNS
        # A corner alone hardly fixes the angle, so a turn has to earn its place.
        costs = (_FINE_SHIFTS != 0) * _INERTIA + (_FINE_TURNS != 1) * (
            _LEAST_LEAD if is_partial else _INERTIA
        )
        best = int((self._supports(frame, centres, turns[:, None]) - costs).argmax())
        return Sighting(complex(centres[best]), complex(turns[best]), is_partial=is_partial)

    def _supports(self, frame: SteadyFrame, centres: Array, turns: Array | complex) -> Array:
        return self._votes(frame.logs(self._spots(centres, turns)), centres)[0] @ self._weights

    def _votes(self, logs: Array, centres: Array) -> tuple[Array, Array]:
        """For each pose and site: from -1 to 1 if it looks as it did; and how like the piece's absence."""
        errors = logs.reshape(len(logs), _SITES, -1) - self._profiles
        mean = errors @ _MEAN
        shade = np.minimum(np.maximum(mean, -self._shades), self._shades)
        residual = (errors * errors) @ _MEAN + shade * (shade - 2 * mean)
        absent = (errors * self._absence) @ _MEAN - shade * (self._absence @ _MEAN)
        # A flush join looks the same at any depth, but it would open if the piece drew back.
        is_closed = np.abs(((centres - self._centre)[:, None] * self._joins).real) < AT_REST / 2
        votes = np.maximum(1 - residual / self._tolerances, 0) * is_closed
        # Beside a bold neighbour, any dull colour would pass for the piece's own.
        votes *= is_alike_in_any_light(errors[..., -3:], DEEPEST_SHADOW, self._leeways)
        is_table = residual + self._strengths * (1 - 2 * absent) < SAME_COLOUR**2 / 2
        return np.where(is_table, -1, votes * np.minimum(np.maximum(2 - 4 * absent, -1), 1)), absent

    def _bare_colours(self, spots: Array, logs: Array) -> Array | None:
        """The table's, if enough shows. A hand shades the gap beside it, but shaded table must show more."""
        seen = logs[0, _IS_DEEP]
        table, piece = self._bare.unlike(seen, spots[:, _IS_DEEP]), seen - self._inside
        for shade, share in ((0, _LEAST_EDGE / self._spacing / _SITES), (DEEPEST_SHADOW, _MOSTLY)):
            bare: Array = seen[is_alike(table, shade) & ~is_alike(piece, shade, 1.5)]
            if len(bare) > share * len(seen):
                return bare
        return None

    def _spots(self, centres: Array, turns: Array | complex) -> Array:
        """On the table, for each pose."""
        points = (self._taps * turns + centres[:, None]).astype(np.complex64)
        return cv2.perspectiveTransform(points[..., None].view(np.float32), self._to_table)
