"""The on-screen pieces: drag, turn, mirror, snap, and the rule that clears a level.

Everything is in units, in the card's own frame. Pixel sizes are those of a 1280 x 720 window.
"""

from dataclasses import replace

import numpy as np
import shapely

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import Figure, rings
from referee.geometry.pieces import Kind, Pose

FIELD_PIXELS = (1232, 548)
SNAP_PIXELS = 14
REACH_PIXELS = 12  # A fingertip that just misses a piece still picks it up.
HOME_PIXELS = 45  # From this far, a coached piece that is the right way round goes to its place.
TURN = 45
FORGIVEN_SHARE = 0.01

_LARGEST_UNIT = 82
_TRAY_WIDTH = 3.5
_MARGIN = 0.3

# Each piece's side of the field, and its place there as a share of the field's height.
_TRAY = (
    (Pose(Kind.LARGE, angle=45), -1, 0.25),
    (Pose(Kind.LARGE, angle=45), 1, 0.25),
    (Pose(Kind.MEDIUM, angle=45), 1, 0.55),
    (Pose(Kind.PARALLELOGRAM), -1, 0.85),
    (Pose(Kind.SMALL, angle=45), -1, 0.49),
    (Pose(Kind.SMALL, angle=45), -1, 0.67),
    (Pose(Kind.SQUARE), 1, 0.81),
)


class PieceBoard:
    """A silhouette and seven loose pieces. `order` lists the pieces from the bottom one to the top one."""

    def __init__(self, card: Card) -> None:
        self.card = card
        low, high = np.reshape(card.silhouette.bounds, (2, 2))
        needed = high - low + 2 * np.array([_TRAY_WIDTH, _MARGIN])
        self.unit = float(min(_LARGEST_UNIT, *(FIELD_PIXELS / needed)))
        self.centre: Points = (low + high) / 2
        self._half: Points = np.array(FIELD_PIXELS) / self.unit / 2
        self._outline_corners = np.concatenate(rings(card.silhouette))
        self._grip: Points | None = None
        self.homes: Figure = ()
        self.reset()

    def reset(self) -> None:
        """Put every piece back beside the silhouette."""
        reach, height = self._half[0] - _TRAY_WIDTH / 2, 2 * self._half[1]
        self.pieces = [
            pose.moved(*(self.centre + np.array([side * reach, (share - 0.5) * height])))
            for pose, side, share in _TRAY
        ]
        self.order = list(range(len(self.pieces)))
        self.selected: int | None = None
        self._grip = None

    @property
    def is_holding(self) -> bool:
        return self._grip is not None

    def piece_at(self, point: Points) -> int | None:
        """The top piece under a point, or else the nearest within a fingertip of it."""
        top_first = self.order[::-1]
        distances = shapely.distance(
            [self.pieces[index].polygon for index in top_first], shapely.Point(point)
        )
        return top_first[int(distances.argmin())] if distances.min() <= REACH_PIXELS / self.unit else None

    def select(self, index: int) -> None:
        self.release()
        self.selected = index
        self.order.remove(index)
        self.order.append(index)

    def grab(self, point: Points) -> bool:
        if (index := self.piece_at(point)) is None:
            return False
        self.select(index)
        self._grip = np.array([self.pieces[index].x, self.pieces[index].y]) - point
        return True

    def drag(self, point: Points) -> None:
        if self._grip is not None:
            self._centre_on(point + self._grip)

    def nudge(self, dx: float, dy: float) -> None:
        """Move the selected piece without snapping it, as the arrow keys do."""
        if self.selected is not None:
            pose = self.pieces[self.selected]
            self._centre_on(np.array([pose.x + dx, pose.y + dy]))

    def release(self) -> bool:
        """Let go of the piece in hand, and say whether it snapped."""
        was_holding, self._grip = self.is_holding, None
        return was_holding and self.snap()

    def turn(self, steps: int = 1) -> None:
        """Turn the selected piece clockwise about its centre."""
        if self.selected is not None:
            pose = self.pieces[self.selected]
            self.pieces[self.selected] = replace(pose, angle=(pose.angle + steps * TURN) % 360)
            self.snap()

    def mirror(self) -> None:
        """Flip the selected piece left to right, where it lies."""
        if self.selected is not None:
            pose = self.pieces[self.selected]
            self.pieces[self.selected] = replace(pose.mirrored(), x=pose.x)
            self.snap()

    def snap(self) -> bool:
        """Click the selected piece's nearest corner onto a corner of the outline or of another piece."""
        if self.selected is None or self.is_holding:
            return False
        pose = self.pieces[self.selected]
        for home in self.homes:
            laid = pose.moved(home.x - pose.x, home.y - pose.y)
            is_near = np.hypot(home.x - pose.x, home.y - pose.y) <= HOME_PIXELS / self.unit
            if is_near and laid.polygon.hausdorff_distance(home.polygon) < 0.01:
                self.pieces[self.selected] = laid
                return True
        others = [other.corners for index, other in enumerate(self.pieces) if index != self.selected]
        pulls = (np.concatenate([self._outline_corners, *others])[:, None] - pose.corners).reshape(-1, 2)
        pull = pulls[np.hypot(*pulls.T).argmin()]
        if np.hypot(*pull) > SNAP_PIXELS / self.unit:
            return False
        self.pieces[self.selected] = pose.moved(*pull)
        return True

    def faults(self) -> tuple[float, float]:
        """The area left uncovered and the area that spills over, as shares of the silhouette."""
        covered = shapely.union_all([pose.polygon for pose in self.pieces], grid_size=1e-6)
        target = self.card.silhouette
        common = shapely.intersection(covered, target, grid_size=1e-6).area
        return 1 - common / target.area, (covered.area - common) / target.area

    @property
    def is_cleared(self) -> bool:
        return not self.is_holding and max(self.faults()) <= FORGIVEN_SHARE

    def _centre_on(self, point: Points) -> None:
        """The centre stays in the field, so that no piece can be lost off its edge."""
        assert self.selected is not None
        room = self._half - _MARGIN
        x, y = np.clip(point, self.centre - room, self.centre + room)
        self.pieces[self.selected] = replace(self.pieces[self.selected], x=float(x), y=float(y))
