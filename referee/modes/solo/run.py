"""One run against the clock, from the tap that starts it to its place in the Hall of Fame."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from referee.cards.card import Card
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.pieces import Pieces
from referee.rules.solo.run import deal_run, seconds_for
from referee.table.clock import RaceClock

CHEER_SECONDS = 1.4


class RunStage(Enum):
    READY = auto()
    PLAYING = auto()
    CLEARED = auto()
    OVER = auto()


class RunSession:
    """The score is saved as each level is cleared. `rank` is its place on the board, once it has one."""

    def __init__(self, pieces: Pieces, cards: Sequence[Card], keeper: Scorekeeper, chance: Random) -> None:
        self.pieces, self.keeper = pieces, keeper
        self.run = deal_run(cards, chance, pieces.may_deal)
        self.stage = RunStage.READY
        self.entry_id: int | None = None
        self.rank: int | None = None
        self._clock = RaceClock(0.0)
        self._cleared_at = 0.0

    @property
    def level(self) -> int:
        """The level on show: the one just cleared stays up for a moment."""
        return self.run.levels_cleared if self.stage is RunStage.CLEARED else self.run.level

    @property
    def seconds_left(self) -> float:
        if self.stage is RunStage.CLEARED:
            return self.run.tenths_left[-1] / 10
        spent = 0.0 if self.stage is RunStage.READY else self._clock.reading(self.pieces.now())
        return max(0.0, seconds_for(self.level) - spent)

    def start(self) -> None:
        if self.stage is RunStage.READY:
            self._show_level()

    def update(self) -> None:
        self.pieces.update()
        if self.stage is RunStage.PLAYING:
            self._race()
        elif self.stage is RunStage.CLEARED and self.pieces.now() >= self._cleared_at + CHEER_SECONDS:
            if self.run.is_over:
                self.end()
            else:
                self._show_level()
        if self.pieces.has_ended and self.stage is not RunStage.OVER:
            self.end()

    def end(self) -> None:
        """Time ran out, the last level fell, or the player gave up. The levels cleared still count."""
        self.run, self.stage = self.run.out_of_time(), RunStage.OVER
        if self.run.levels_cleared:
            self._save()

    def sign(self, name: str) -> None:
        """Put this run, and those that follow, under another name."""
        self.keeper.change_player(name)
        if self.entry_id is not None:
            with self.keeper.carefully():
                self.keeper.hall.rename(self.entry_id, self.keeper.player)

    def _show_level(self) -> None:
        self._clock, self.stage = self.pieces.lay_out(self.run.card), RunStage.PLAYING

    def _race(self) -> None:
        now = self.pieces.now()
        if self.pieces.finished_at is not None:
            self.run = self.run.built(self._clock.reading(self.pieces.finished_at))
            if self.run.timed_out:
                self.end()
            else:
                self.stage, self._cleared_at = RunStage.CLEARED, now
                self._save()
        elif self._clock.reading(now) >= seconds_for(self.run.level) + self.pieces.delay:
            self.end()

    def _save(self) -> None:
        hall, board, run = self.keeper.hall, self.pieces.run_board, self.run
        with self.keeper.carefully():
            self.entry_id = hall.save_run(
                board, self.keeper.player, run.levels_cleared, run.score, self.entry_id, self.pieces.aided
            )
            self.rank = hall.rank(board, self.entry_id, aided=self.pieces.aided)
