"""Play a rendered day through café mode's real screen, in fast time, and check its board and its memory.

python -m tools.cafe_day [--hours 12] [--seed 1]
"""

import os
import sys
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

import click
import psutil

from referee.cards.card import OPENING_SQUARE
from referee.modes.cafe.session import RESULT_SECONDS, CafeSession, CafeStage
from referee.records.hall import Board
from referee.records.visits import visits_up_to
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.simulator.player import SimulatedPlayer
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.ui.app import App, open_app
from referee.ui.cafe.screen import CafeScreen

MIDNIGHT = datetime(2027, 3, 2)
_FPS = 3
_TIMING_ERROR = 2 / _FPS + 0.01
_PATIENCE = 60  # frames
_FLAT_MEGABYTES = 10
_USUAL = ("solo",) * 4 + ("second_go", "second_go", "duel", "duel", "idler", "fiddler")


class FastTable(Source):
    """A rendered table whose clock can leap over the minutes in which nothing moves."""

    is_live = True

    def __init__(self, seed: int) -> None:
        super().__init__("Rendered café")
        self.table, self.skipped = LiveTable(2, (800, 420), fps=_FPS, seed=seed), 0.0

    def now(self) -> float:
        return self.table.now() + self.skipped

    @property
    def is_connected(self) -> bool:
        return self.table.is_connected

    def _next(self) -> Frame | None:
        frame = self.table.read()
        return frame and Frame(frame.image, frame.time + self.skipped)

    def _release(self) -> None:
        """Nothing is open."""


@dataclass(frozen=True)
class TrueTime:
    day: date
    card_id: str
    seconds: float


class CafeDay:
    """Each public method with no argument is one kind of visitor. `faults` lists what went wrong."""

    def __init__(self, app: App, opens: datetime, seed: int) -> None:
        self.app, self.source, self._chance = app, FastTable(seed), Random(seed)
        self.truth: list[TrueTime] = []
        self.started: Counter[date] = Counter()
        self.finished: Counter[date] = Counter()
        self.faults: list[str] = []
        self.megabytes: list[float] = []
        self._players = self.source.table.players
        app.hall.clock = lambda: opens.timestamp() + self.source.now()
        app.push(screen := CafeScreen(app, lambda: self.source, chance=Random(seed)))
        self._frames(2)
        assert screen.session
        self._screen = screen
        self.cafe: CafeSession = screen.session

    def play(self, visitors: Sequence[str], seconds: float) -> None:
        for number, visitor in enumerate(visitors, 1):
            getattr(self, visitor)()
            self._frames(_FPS)  # The table is seen at rest before the clock leaps.
            self._leap(max(60.0, seconds * number / len(visitors) - self.source.now()))
            if self.cafe.stage is CafeStage.RESULT:  # Someone who walked off is shown the solution.
                self._leap(RESULT_SECONDS + 1)
            self._until("the attract screen", lambda: self.cafe.stage is CafeStage.ATTRACT)
            self.megabytes.append(psutil.Process().memory_info().rss / 1e6)
        self._check_records()

    def solo(self) -> None:
        self._solve(self._arrive(1))

    def second_go(self) -> None:
        self.solo()
        self._solve(self._arrive(1))

    def duel(self) -> None:
        self._solve(self._arrive(2))

    def idler(self) -> None:
        self._arrive(1)

    def fiddler(self) -> None:
        self._chance.choice(self._players).scatter(0.7)
        self._frames(8)
        self._until("the camera's picture", lambda: self.cafe.is_being_tried)

    def lost_piece(self) -> None:
        self._mix()
        self._players[0].place(OPENING_SQUARE, mistake=Mistake.MISSING)
        self._until("a lost piece to be named", lambda: len(self.cafe.lost_pieces) == 1)
        self._leap(300)
        self._until("it to stay named", lambda: len(self.cafe.lost_pieces) == 1)

    def unplug(self) -> None:
        self._solve(self._arrive(1), unplugged=4)

    def _mix(self) -> None:
        for player in self._players:
            player.scatter(0)
        self._frames(2 * _FPS)

    def _arrive(self, count: int) -> list[SimulatedPlayer]:
        players = self._chance.sample(self._players, count)
        self._mix()
        for player in players:
            player.place(OPENING_SQUARE)
        self._until(
            "the lobby", lambda: self.cafe.stage is CafeStage.LOBBY and self.cafe.is_duel == (count > 1)
        )
        self._day = self.app.hall.today()
        self.source.skipped += self.cafe.starts_in
        self._until("the card", lambda: self.cafe.stage is CafeStage.RACE)
        self._began_at = self.source.now()
        self.started[self._day] += 1
        return players

    def _solve(self, players: Sequence[SimulatedPlayer], unplugged: int = 0) -> None:
        self._leap(self._chance.uniform(5, 30))
        if unplugged:
            self.source.table.unplug(unplugged)
            self._frames(unplugged * _FPS + 2)
        for count, player in enumerate(players, 1):
            player.place(self.cafe.card)
            seconds = self.source.now() - self._began_at - unplugged
            self.truth.append(TrueTime(self._day, self.cafe.card.id, seconds))
            self._until("a time", partial(self._has_times, count))
        self.finished[self._day] += 1
        self._until("the result", lambda: self.cafe.stage is CafeStage.RESULT)

    def _has_times(self, count: int) -> bool:
        return len(self.cafe.result.claims) == count

    def _check_records(self) -> None:
        hall = self.app.hall
        saved = sorted(hall.top(Board.CAFE, None), key=lambda entry: entry.id)
        if len(saved) != len(self.truth) or self._screen.session is not self.cafe:
            self.faults.append(
                f"{len(saved)} times are saved, of {len(self.truth)}, or the session restarted"
            )
        for entry, true in zip(saved, self.truth, strict=False):
            is_ranked = entry.daily == str(true.day) and entry.claim
            is_timed = abs((entry.seconds or 0) - true.seconds) <= _TIMING_ERROR
            if not is_ranked or entry.card_id != true.card_id or not is_timed:
                self.faults.append(f"{entry} should be {true}")
        today = [entry for entry in saved if entry.daily == str(hall.today())]
        if self.cafe.board.entries != sorted(today, key=lambda entry: entry.seconds or 0):
            self.faults.append("the board on screen is not today's, in order")
        for day in visits_up_to(hall.database, hall.today(), 2):
            if (day.started, day.finished) != (self.started[day.day], self.finished[day.day]):
                self.faults.append(f"{day} is miscounted")

    def _leap(self, seconds: float) -> None:
        self.source.skipped += seconds
        self.app.time += seconds
        self._frames(2)

    def _frames(self, count: int) -> None:
        for _ in range(count):
            self.app.tick(1 / _FPS)

    def _until(self, what: str, condition: Callable[[], object]) -> None:
        for _ in range(_PATIENCE):
            if condition():
                return
            self._frames(1)
        self.faults.append(f"At {self.source.now():.0f} s it waited in vain for {what}")


@click.command()
@click.option("--hours", default=12, type=click.IntRange(2, 24))
@click.option("--seed", default=1)
def main(hours: int, seed: int) -> None:
    """Six visitors an hour, and the last hour after midnight."""
    chance = Random(seed)
    visitors = chance.choices(_USUAL, k=6 * hours)
    for rare, place in zip(("lost_piece", "unplug"), chance.sample(range(len(visitors)), 2), strict=True):
        visitors[place] = rare
    with TemporaryDirectory() as home:
        os.environ.update(TANGRAM_REFEREE_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        os.environ["WAKEPY_FAKE_SUCCESS"] = "yes"  # Nothing is on the real display.
        with open_app() as app:
            app.threaded = False
            day = CafeDay(app, MIDNIGHT - timedelta(hours=hours - 1), seed)
            day.play(visitors, hours * 3600)
    third = len(day.megabytes) // 3
    thirds = [median(day.megabytes[start : start + third]) for start in (0, third, 2 * third)]
    if thirds[2] - thirds[1] > _FLAT_MEGABYTES:
        day.faults.append("memory is growing")
    click.echo(f"{dict(Counter(visitors))}\n{len(day.truth)} finishes")
    click.echo(f"Memory by thirds of the day: {', '.join(f'{each:.0f}' for each in thirds)} MB")
    click.echo("\n".join(day.faults) or "The board is true.")
    sys.exit(bool(day.faults))


if __name__ == "__main__":
    main()
