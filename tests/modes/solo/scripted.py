"""A table whose reports a test dictates. What sessions make of real pixels is tested with the screens."""

import numpy as np

from referee.arrays import Region
from referee.judging.verdict import Reason, Verdict
from referee.modes.solo.table import TablePieces
from referee.sources.frame import Frame
from referee.table.reports import Finish, Seat, SeatReport, SeatState, TableReport
from referee.ui.vision_thread import VisionThread
from referee.vision.scene import Scene

_REGION = Region(0, 0, 8, 8)
_RIGHT = Verdict(Reason.CORRECT, "Right.")


class ScriptedTable:
    """Both the camera and the watcher."""

    is_live = True

    def __init__(self):
        self.time, self.is_connected = 0.0, True
        self.moved_at = {"Seat 1": 0.0, "Seat 2": 0.0}
        self.finishes, self.rounds, self.squares = [], [], set()
        self.pieces = TablePieces(
            self, lambda source, step: VisionThread(source, step, threaded=False), lambda seats: self
        )
        self.pieces.update()

    def now(self):
        return self.time

    def read(self):
        return self._frame(self.time) if self.is_connected else None

    def is_standing(self, card):
        return False

    def start_round(self, card, at, must_break):
        self.finishes = []
        self.rounds.append((card, must_break))

    def step(self, frame):
        seats = tuple(
            SeatReport(
                Seat(name, _REGION),
                SeatState.BUILDING,
                Scene(_REGION),
                _RIGHT if name in self.squares else None,
                0,
                at,
            )
            for name, at in self.moved_at.items()
        )
        return TableReport(frame.time, seats, tuple(self.finishes))

    def finish(self, seat="Seat 1", ago=0.0):
        self.finishes.append(Finish(seat, self._frame(self.time - ago), _RIGHT))

    def wait(self, session, seconds, moving=()):
        session.update()
        for _ in range(round(seconds * 2)):
            self.time += 0.5
            self.moved_at.update(dict.fromkeys(moving, self.time))
            session.update()

    def _frame(self, time):
        return Frame(np.zeros((8, 8, 3), np.uint8), time)
