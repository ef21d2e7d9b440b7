"""A table whose reports a test dictates. What sessions make of real pixels is tested with the screens."""

import math
from functools import partial

import numpy as np

from referee.arrays import Region
from referee.judging.verdict import Reason, Verdict
from referee.modes.solo.table import TablePieces
from referee.sources.frame import Frame
from referee.table.reports import Finish, Seat, SeatReport, SeatState, TableReport
from referee.table.table import Table
from referee.table.tracking.track import Span
from referee.ui.vision_thread import VisionThread
from referee.vision.scene import Scene

_REGION = Region(0, 0, 8, 8)
_RIGHT = Verdict(Reason.CORRECT, "Right.")


class ScriptedTable(Table):
    """It is the camera too."""

    is_live = True

    def __init__(self):
        super().__init__(())
        self.time, self.is_connected = 0.0, True
        self.moved_at = {"Seat 1": 0.0, "Seat 2": 0.0}
        self.finishes, self.rounds, self.squares = [], [], set()
        self.pieces = TablePieces(self, partial(VisionThread, threaded=False), self)
        self.pieces.update()

    def now(self):
        return self.time

    def read(self):
        return self._picture(self.time) if self.is_connected else None

    def is_standing(self, card):
        return False

    def start_race(self, card, clock, must_break):
        super().start_race(card, clock, must_break)
        self.finishes = []
        self.rounds.append((card, must_break))

    def step(self, frame):
        self.outages.follow(frame)
        seats = tuple(
            SeatReport(
                Seat(name, Region(4 * (name == "Seat 2"), 0, 4, 8)),
                SeatState.BUILDING,
                Scene(_REGION),
                _RIGHT if name in self.squares else None,
                0,
                at,
            )
            for name, at in self.moved_at.items()
        )
        return TableReport(
            frame.time,
            seats,
            tuple(self.finishes),
            max(self.moved_at.values()),
            self.race and self.race.clock,
        )

    def finish(self, seat="Seat 1", ago=0.0):
        self.finishes.append(
            Finish(seat, self._picture(self.time - ago), _RIGHT, Span(-math.inf, self.time - ago), self.time)
        )

    def wait(self, session, seconds, moving=()):
        session.update()
        for _ in range(round(seconds * 2)):
            self.time += 0.5
            self.moved_at.update(dict.fromkeys(moving, self.time))
            session.update()

    def _picture(self, time):
        return Frame(np.zeros((8, 8, 3), np.uint8), time)
