"""One run against the clock, from the tap that starts it to its place in the Hall of Fame."""

from collections.abc import Sequence
from enum import Enum, auto
from random import Random

from referee.cards.card import Card
from referee.modes.scorekeeper import Scorekeeper
from referee.modes.solo.pieces import Pieces
from referee.records.people import Build
from referee.rules.solo.run import deal_run, seconds_for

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
        self._cleared_at = 0.0
        self._builds: list[int] = []

    @property
    def level(self) -> int:
        """The level on show: the one just cleared stays up for a moment."""
        return self.run.levels_cleared if self.stage is RunStage.CLEARED else self.run.level

    @property
    def seconds_left(self) -> float:
        spent = 0.0 if self.stage is RunStage.READY else self.pieces.seconds
        return max(0.0, seconds_for(self.level) - spent)

    def start(self) -> None:
        """The first level, or the next."""
        self.pieces.lay_out(self.run.card)
        self.stage = RunStage.PLAYING

    def update(self) -> None:
        self.pieces.update()
        if self.stage is RunStage.PLAYING:
            self._race()
        elif self.stage is RunStage.CLEARED and self.pieces.now() >= self._cleared_at + CHEER_SECONDS:
            if self.run.is_over:
                self.end()
            else:
                self.start()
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
        with self.keeper.carefully(), self.keeper.hall.database.transaction():
            for entry_id in filter(None, (self.entry_id, *self._builds)):
                self.keeper.hall.rename(entry_id, self.keeper.player)

    def _race(self) -> None:
        if self.pieces.is_finished and self.seconds_left:
            build = Build(self.run.card.id, self.run.card.name, self.pieces.seconds)
            with self.keeper.carefully():
                self._builds.append(self.keeper.people.save_build(self.keeper.player, build))
            self.run = self.run.built(self.pieces.seconds)
            self.stage, self._cleared_at = RunStage.CLEARED, self.pieces.now()
            self._save()
        elif self.pieces.is_finished or self.pieces.seconds >= seconds_for(self.level) + self.pieces.delay:
            self.end()

    def _save(self) -> None:
        hall, board, run = self.keeper.hall, self.pieces.run_board, self.run
        with self.keeper.carefully():
            self.entry_id = hall.save_run(
                board, self.keeper.player, run.levels_cleared, run.score, self.entry_id, self.pieces.aided
            )
            self.rank = hall.rank(board, self.entry_id, aided=self.pieces.aided)
