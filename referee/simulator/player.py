"""A simulated player, who builds what they are told when they are told."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import FULL_SET, Kind, Pose
from referee.simulator import arranging
from referee.simulator.arm_art import PALM_MIDDLE, Arm
from referee.simulator.arranging import Mistake, Room
from referee.simulator.looks import SetLook
from referee.simulator.sliding import Route, Slide, find_route
from referee.simulator.tracks import Spot, Track

WITHDRAWAL = 0.3  # Seconds from putting the last piece down to the hand being out of the picture.
STRAY_SLOT = len(FULL_SET)
_SWEEP_SHARE = 0.2
NEAR = 0.15  # Units from its place within which a piece is as good as there.
_TO_CORNER, _TO_COVER = 0.1, 0.15  # seconds
_FINGERTIPS, _PALM = Spot(0, 0), Spot(*PALM_MIDDLE)


@dataclass(frozen=True)
class Timing:
    """The last piece is down at `done_at`, and the hand has left the picture by `clear_at`.

    For the last `near_for` seconds before it is down, the piece is already within NEAR of where it ends.
    """

    done_at: float
    clear_at: float
    near_for: float = 0.0


@dataclass(frozen=True, eq=False)
class Station:
    """`lap` is on the table's plane, out of the picture: hands rest there, and so do pieces taken away."""

    room: Room
    lap: Points
    faces_down: bool


class SimulatedPlayer:
    """An order takes effect `at` a time on the table's clock, or now, and replaces any plan from then on."""

    def __init__(
        self,
        station: Station,
        look: SetLook,
        sloppiness: float,
        rng: np.random.Generator,
        clock: Callable[[], float],
        lock: threading.RLock,
    ) -> None:
        self.station, self.look, self.arm = station, look, Arm.random(rng)
        self.sloppiness = 0.0 if look.is_flush else sloppiness
        self.kinds: tuple[Kind, ...] = (*FULL_SET, FULL_SET[rng.integers(2, len(FULL_SET))])
        self.lap = Spot(*station.lap)
        self.hand = Track(self.lap)
        self.hand_part = Track(_FINGERTIPS)  # Which point of the hand is at `hand`, in its own coordinates.
        self.pieces = [Track(self.lap) for _ in self.kinds]
        self._rng, self._clock, self._lock = rng, clock, lock

    @contextmanager
    def _order(self, at: float | None) -> Iterator[float]:
        with self._lock:
            now = self._clock()
            start = now if at is None else max(at, now)
            for track in (self.hand, self.hand_part, *self.pieces):
                track.forget(now)
                track.stop(start)
            self.hand_part.move(start, start + _TO_COVER, _FINGERTIPS)
            yield start

    def _goals(self, card: Card | Figure, mistake: Mistake | None, turn: float | None) -> list[Spot]:
        poses = arranging.in_set_order(card.pieces if isinstance(card, Card) else card)
        if mistake == Mistake.MIRRORED:
            poses = [pose.mirrored() for pose in poses]
        if mistake == Mistake.TURNED and (turned := arranging.with_square_turned(poses)):
            poses = turned
        elif mistake in (Mistake.MOVED, Mistake.TURNED):
            poses = arranging.with_one_moved(poses, self._rng)
        if mistake == Mistake.EXTRA:
            poses = arranging.with_one_extra(poses, self.kinds[STRAY_SLOT], self._rng)
        poses = arranging.loosened(poses, self.sloppiness, self._rng)
        poses = arranging.laid_in(self.station.room, poses, self._rng, turn)
        on_top = None
        if mistake == Mistake.STACKED:
            poses, on_top = arranging.with_one_stacked(poses, self._rng)
        goals = [Spot.of(pose, int(slot == on_top)) for slot, pose in enumerate(poses)]
        if mistake == Mistake.MISSING:
            goals[self._rng.integers(2, len(goals))] = self.lap
        return goals

    def _loose(self, kinds: Sequence[Kind], clear_of: Sequence[Spot] = ()) -> list[Spot]:
        taken = [spot.pose(kind) for spot, kind in zip(clear_of, self.kinds, strict=False)]
        return [Spot.of(pose) for pose in arranging.strewn(kinds, self.station.room, self._rng, taken)]

    def _sweep(self, start: float, seconds: float, goals: Sequence[Spot]) -> None:
        """The hand comes in and pushes everything at once. A neighbour's piece is handed back."""
        middle = self.station.room.centre
        self.hand.move(start, start + seconds / 2, Spot(*middle))
        self.hand.move(start + seconds / 2, start + seconds, Spot(*middle + self._rng.uniform(-1, 1, 2)))
        for track, goal in zip(self.pieces, (*goals, self.lap), strict=False):
            track.move(start + seconds / 2, start + seconds, goal)

    def _withdraw(self, time: float) -> Timing:
        self.hand.move(time, time + WITHDRAWAL, self.lap)
        self.hand_part.move(time, time + WITHDRAWAL, _FINGERTIPS)
        return Timing(time, time + WITHDRAWAL)

    def build(
        self,
        card: Card | Figure,
        seconds: float = 3.0,
        at: float | None = None,
        mistake: Mistake | None = None,
        pieces: int = len(FULL_SET),
        turn: float | None = None,
        linger: float = 0.0,
        slide: Slide | None = None,
    ) -> Timing:
        """Break up what is there, then lay that many `pieces` one by one, the largest first.

        With a `slide`, which is part of the `seconds`, the last is put down nearby and pushed home.
        A fingertip stays on the figure for `linger` seconds afterwards.
        """
        if slide and not 0 <= slide.pause < slide.seconds < seconds:
            raise ValueError(
                f"a slide must outlast its pause, and take less than the build's {seconds} seconds"
            )
        laying = seconds - (slide.seconds if slide else 0)
        with self._order(at) as start:
            goals = self._goals(card, mistake, turn)
            self._sweep(start, _SWEEP_SHARE * laying, self._loose(FULL_SET, goals))
            # A piece that is to be missing goes first, so that the figure is never whole on the way.
            slots = sorted(range(pieces), key=lambda slot: (goals[slot] != self.lap, goals[slot].level))
            # An extra piece is laid first, for the same reason.
            slots = [*range(STRAY_SLOT, len(goals)), *slots]
            if slide:
                route = self._plan_slide(goals, slots, slide)
                slots.sort(key=lambda slot: slot == route.slot)
                grip_at = self._near_side(goals[route.slot], self.kinds[route.slot])
                goals[route.slot] = Spot.of(route.start)
            times = np.linspace(start + _SWEEP_SHARE * laying, start + laying, 2 * len(slots) + 1).tolist()
            for step, slot in enumerate(slots):
                reach, grip, drop = times[2 * step : 2 * step + 3]
                self.hand.move(reach, grip, self.pieces[slot].at(grip)[0])
                self.hand.move(grip, drop, goals[slot])
                self.pieces[slot].move(grip, drop, goals[slot])
            done_at = start + seconds
            if slide:
                self.hand.move(times[-2], times[-1], goals[route.slot].shifted(*grip_at))
                for begun, ended, poses in route.timed(times[-1], slide):
                    self.hand.slide(begun, ended, [Spot.of(pose).shifted(*grip_at) for pose in poses])
                    self.pieces[route.slot].slide(begun, ended, [Spot.of(pose) for pose in poses])
            elif linger:
                self.hand.move(done_at, done_at + _TO_CORNER, self._fingertip_on(goals))
            near_for = self._near_for(slots[-1], times[-2], done_at) if slots else 0.0
            return Timing(done_at, self._withdraw(done_at + linger).clear_at, near_for)

    def _plan_slide(self, goals: Sequence[Spot], slots: Sequence[int], slide: Slide) -> Route:
        poses = [goal.pose(kind) for goal, kind in zip(goals, self.kinds, strict=False)]
        flat = [
            slot for slot in slots if slot != STRAY_SLOT and goals[slot] != self.lap and not goals[slot].level
        ]
        return find_route(poses, flat, slide, self.station.room, self._rng)

    def _near_side(self, spot: Spot, kind: Kind) -> Points:
        """From a piece's middle to where fingers push it and leave about half of it in sight."""
        corners = spot.pose(kind).corners - (spot.x, spot.y)
        towards = -1 if self.station.faces_down else 1
        return 0.5 * corners[np.argmax(towards * corners[:, 1])] + (0, 0.2 * towards)

    def _near_for(self, slot: int, since: float, done_at: float) -> float:
        times = np.linspace(done_at, since, 60).tolist()
        corners = np.array([self.pieces[slot].at(time)[0].pose(self.kinds[slot]).corners for time in times])
        is_near = np.linalg.norm(corners - corners[0], axis=2).max(axis=1) <= NEAR
        return done_at - times[int(is_near.cumprod().sum()) - 1]

    def _fingertip_on(self, goals: Sequence[Spot]) -> Spot:
        """The hand's place when its longest finger covers the corner nearest to the player."""
        poses = [goal.pose(kind) for goal, kind in zip(goals, self.kinds, strict=False) if goal != self.lap]
        towards = -1 if self.station.faces_down else 1
        x, y = max(np.concatenate([pose.corners for pose in poses]), key=lambda corner: towards * corner[1])
        return Spot(x, y - towards * 0.15)

    def place(
        self,
        card: Card | Figure,
        at: float | None = None,
        mistake: Mistake | None = None,
        turn: float | None = None,
    ) -> None:
        """Have the figure there at once, with no hand in sight."""
        with self._order(at) as start:
            self._sweep(start, 0, self._goals(card, mistake, turn))
            self.hand.move(start, start, self.lap)

    def carry(self, slot: int, to: Pose, seconds: float = 1.0, linger: float = 0.0) -> Timing:
        """Fetch one piece and lay it down. The fingers stay on it for `linger` seconds."""
        with self._order(None) as start:
            grip, done_at = start + seconds / 2, start + seconds
            self.hand.move(start, grip, self.pieces[slot].at(start)[0])
            for track in (self.hand, self.pieces[slot]):
                track.move(grip, done_at, Spot.of(to))
            return Timing(done_at, self._withdraw(done_at + linger).clear_at)

    def scatter(self, seconds: float = 0.5, at: float | None = None) -> Timing:
        return self._clear(self._loose(FULL_SET), seconds, at)

    def leave(self, seconds: float = 0.5, at: float | None = None) -> Timing:
        """Take the set off the table."""
        return self._clear([self.lap] * len(FULL_SET), seconds, at)

    def _clear(self, goals: Sequence[Spot], seconds: float, at: float | None) -> Timing:
        with self._order(at) as start:
            self._sweep(start, seconds, goals)
            if not seconds:
                self.hand.move(start, start, self.lap)
            return self._withdraw(start + seconds)

    def stop(self, at: float | None = None) -> Timing:
        """Let go, and leave the pieces where they are."""
        with self._order(at) as start:
            return self._withdraw(start)

    def wave(self, seconds: float = 1.0, at: float | None = None) -> Timing:
        """Pass the arm over the figure without touching it."""
        with self._order(at) as start:
            x, y = self.station.room.centre
            self.hand.move(start, start + seconds / 3, Spot(x - 1.2, y))
            self.hand.move(start + seconds / 3, start + seconds, Spot(x + 1.2, y))
            return self._withdraw(start + seconds)

    def hover(self, seconds: float = 1.0, at: float | None = None) -> Timing:
        """Keep the open hand wandering over the figure."""
        with self._order(at) as start:
            middle = self._palm_over(range(STRAY_SLOT), start)
            wander = [middle.shifted(*self._rng.uniform(-0.5, 0.5, 2)) for _ in range(1 + int(3 * seconds))]
            self.hand.slide(start + _TO_COVER, start + _TO_COVER + seconds, wander)
            return self._withdraw(start + _TO_COVER + seconds)

    def rest(self, seconds: float = 1.0, at: float | None = None, on_eighth: bool = False) -> Timing:
        """Keep the palm still on the middle of the figure, or else on an eighth piece."""
        with self._order(at) as start:
            if on_eighth and self.pieces[STRAY_SLOT].at(start)[0] == self.lap:
                raise ValueError("there is no eighth piece to rest on: build with Mistake.EXTRA first")
            self._palm_over([STRAY_SLOT] if on_eighth else range(STRAY_SLOT), start)
            return self._withdraw(start + _TO_COVER + seconds)

    def _palm_over(self, slots: Sequence[int], start: float) -> Spot:
        spots = [spot for slot in slots if (spot := self.pieces[slot].at(start)[0]) != self.lap]
        places = [(spot.x, spot.y) for spot in spots]
        middle = Spot(*np.mean(places, axis=0) if places else self.station.room.centre)
        self.hand.move(start, start + _TO_COVER, middle)
        self.hand_part.move(start, start + _TO_COVER, _PALM)
        return middle

    def cover(self, at: float | None = None) -> None:
        """Rest a hand on the figure until the next order."""
        with self._order(at) as start:
            self.hand.move(start, start, self.pieces[2].at(start)[0])

    def receive_stray(self, at: float | None = None) -> None:
        """A neighbour's piece turns up, clear of whatever is planned. The plan goes on."""
        with self._lock:
            time = self._clock() if at is None else at
            final = [track.at(float("inf"))[0] for track in self.pieces[:STRAY_SLOT]]
            if self.pieces[STRAY_SLOT].at(float("inf"))[0] == self.lap:
                self.pieces[STRAY_SLOT].move(time, time, self._loose(self.kinds[STRAY_SLOT:], final)[0])
