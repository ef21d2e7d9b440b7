"""A scripted child at a rendered table, who does what the coach's picture shows and makes mistakes."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import shapely

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import FULL_SET, Kind, Pose
from referee.modes.solo.coach import Coach
from referee.modes.solo.solving import all_solutions
from referee.modes.solo.table import TablePieces
from referee.rules.solo.guide import Slot
from referee.rules.solo.matching import Placement, Solutions
from referee.simulator.arranging import shifted, strewn
from referee.simulator.live import LiveTable
from referee.ui.vision_thread import VisionThread

MISTAKES = ("wrong piece", "wrong way round", "flipped", "hand left on")
_LOOKS_AFTER = 1.2  # seconds from putting a piece down to looking up
_LINGER = 2.0
_MOST_LOOKS = 40
_TICKED_WITHIN, _PLAINLY_RIGHT = 0.45, 0.12  # units


@dataclass
class Tally:
    """`waits` are the seconds from a right piece's coming to rest to its tick; infinite if none came."""

    waits: list[float] = field(default_factory=list)
    mistakes: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    looks: int = 0


def child_table(look: str, surface: str, tilt: float, fps: float) -> LiveTable:
    """With room round the figure for the loose pieces."""
    return LiveTable(1, (800, 720), fps, look, surface, tilt, unit=58)


class Child:
    """It knows its own pieces and the picture, and nothing of the card."""

    def __init__(self, table: LiveTable, seed: int = 0, errs: float = 0.3) -> None:
        self.table, self.tally = table, Tally()
        self._player, self._errs = table.players[0], errs
        self._chance = np.random.default_rng(seed)

    def build(self, coach: Coach, step: Callable[[], object]) -> bool:
        """Whether the card was finished. `step` runs one frame."""
        self._step = step
        self._wait(coach, _LOOKS_AFTER)
        for _ in range(_MOST_LOOKS):
            if coach.pieces.is_finished:
                break
            self.tally.looks += 1
            onto_table, slot = self._bearings(coach), coach.guide.next
            if coach.asks_to_spread:
                self._wait(coach, self._player.scatter().clear_at - self.table.now() + _LOOKS_AFTER)
            elif onto_table and slot:
                self._check(coach, slot, onto_table)
                self._follow(coach, slot, onto_table)
            elif onto_table:
                self._wait(coach, _LOOKS_AFTER)
                self._close_up(coach, onto_table)
            else:
                self._wait(coach, _LOOKS_AFTER)
        return coach.pieces.is_finished

    @property
    def _own(self) -> Figure:
        return tuple(piece.pose for piece in self.table.pieces_at(0))

    def _bearings(self, coach: Coach) -> Placement | None:
        """From the picture to the table: by the ticked pieces, or else by the loose ones."""
        own, slots = Solutions([self._own]), coach.guide.slots
        shown = [slot.place if slot.is_right else slot.piece for slot in slots if slot.piece]
        marks = [slot.place for slot in slots if slot.is_right] or shown
        guesses = [guess for mark in marks if mark for guess in own.guesses(mark)]
        return max(
            guesses,
            key=lambda guess: (
                sum(own.lit([guess.of(pose) for pose in shown if pose], _TICKED_WITHIN)),
                math.cos(math.radians(guess.turn - coach.pieces.on_card.turn)),
            ),
            default=None,
        )

    def _nearest(self, pose: Pose, but: tuple[int, ...] = ()) -> int:
        twins = [n for n, kind in enumerate(FULL_SET) if kind is pose.kind and n not in but]
        return min(twins, key=lambda n: _miss(self._own[n], pose))

    def _check(self, coach: Coach, slot: Slot, onto_table: Placement) -> None:
        """Against where the pieces truly lie."""
        for each in coach.guide.slots:
            place = onto_table.of(each.place)
            miss = _miss(self._own[self._nearest(place)], place)
            if each.is_right and miss > _TICKED_WITHIN:
                self.tally.faults.append(f"{coach.card.id}: ticked a {place.kind.label} that is not there")
            elif each is slot and coach.guide.count and miss < _PLAINLY_RIGHT:
                self.tally.faults.append(f"{coach.card.id}: pointed to a {place.kind.label} that is right")
        whole = shapely.union_all([place.polygon for place in coach.guide.figure], grid_size=1e-6)
        if whole.symmetric_difference(coach.card.silhouette, grid_size=1e-6).area > 0.05:
            self.tally.faults.append(f"{coach.card.id}: pointed to a place that leads to no solution")

    def _follow(self, coach: Coach, slot: Slot, onto_table: Placement) -> None:
        goal = onto_table.of(slot.place)
        ticked = tuple(
            self._nearest(onto_table.of(each.place)) for each in coach.guide.slots if each.is_right
        )
        spare = [n for n in range(len(FULL_SET)) if n not in ticked]
        piece = self._nearest(onto_table.of(slot.piece or slot.place), ticked)
        mistake = str(self._chance.choice(MISTAKES)) if self._chance.random() < self._errs else ""
        if goal.kind is Kind.PARALLELOGRAM and self._chance.random() < self._errs:
            mistake = "flipped"
        if mistake == "wrong piece" and (others := [n for n in spare if FULL_SET[n] is not goal.kind]):
            piece = int(self._chance.choice(others))
            goal = replace(goal, kind=FULL_SET[piece])
        elif mistake == "wrong way round":
            goal = replace(goal, angle=goal.angle + self._chance.choice([45, 135]))
        elif mistake == "flipped" and goal.kind is Kind.PARALLELOGRAM:
            goal = replace(goal, flipped=not goal.flipped)
        elif mistake != "hand left on":
            mistake = ""
        self.tally.mistakes.update([mistake] if mistake else [])
        if mistake in MISTAKES[:3]:
            goal = _eased_clear(goal, [self._own[n] for n in ticked])
        elif not self._player.look.is_flush:
            goal = shifted(goal, self._chance.uniform(-0.03, 0.03, 2), self._chance.uniform(-1.5, 1.5))
        figure = [onto_table.of(place) for place in coach.guide.figure]
        for other in spare:
            if other != piece and self._own[other].polygon.distance(goal.polygon) < 0.05:
                (aside,) = strewn(
                    [FULL_SET[other]], self._player.station.room, self._chance, [goal, *figure, *self._own]
                )
                self._wait(coach, self._player.carry(other, aside, 0.6).done_at - self.table.now())
        done_at = self._player.carry(piece, goal, linger=_LINGER * (mistake == "hand left on")).done_at
        ticks, ticked_at = coach.ticks, math.inf
        while self.table.now() < done_at + _LOOKS_AFTER + _LINGER * (mistake == "hand left on"):
            self._step()
            if coach.ticks > ticks or coach.pieces.is_finished:
                ticked_at = min(ticked_at, self.table.now())
        if not mistake:
            self.tally.waits.append(max(ticked_at - done_at, 0))

    def _close_up(self, coach: Coach, onto_table: Placement) -> None:
        """Every piece has its tick, and the picture shows them being pushed together."""
        if not coach.pieces.is_finished:
            places = [onto_table.of(place) for place in coach.guide.figure]
            worst = max(places, key=lambda place: _miss(self._own[self._nearest(place)], place))
            done_at = self._player.carry(self._nearest(worst), worst).done_at
            self._wait(coach, done_at - self.table.now() + _LOOKS_AFTER)

    def _wait(self, coach: Coach, seconds: float) -> None:
        until = self.table.now() + seconds
        while self.table.now() < until and not coach.pieces.is_finished:
            self._step()


def coached_through(cards: Sequence[Card], child: Child) -> Iterator[bool]:
    """Each card starts from the figure before it."""
    pieces = TablePieces(child.table, partial(VisionThread, threaded=False))

    def step() -> None:
        pieces.update()
        coach.update()

    for card in cards:
        all_solutions(card)  # Waited for, so that no result depends on the computer's speed.
        pieces.lay_out(card)
        yield child.build(coach := Coach(pieces, card), step)


def _miss(pose: Pose, place: Pose) -> float:
    return float(pose.polygon.hausdorff_distance(place.polygon))


def _eased_clear(pose: Pose, others: list[Pose]) -> Pose:
    """As near as it can lie without being on top of them."""
    taken = shapely.union_all([other.polygon.buffer(-0.01) for other in others])
    steps = (
        reach * np.exp(1j * bearing) for reach in np.arange(0, 9, 0.15) for bearing in np.arange(0, 6, 0.5)
    )
    return next(
        laid for step in steps if not taken.intersects((laid := pose.moved(step.real, step.imag)).polygon)
    )
