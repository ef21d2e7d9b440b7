"""What a solo game asks of the pieces, whether real or on screen; and the on-screen ones."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.modes.solo.fair_start import Unready
from referee.records.hall import Board
from referee.rules.solo.board import PieceBoard
from referee.rules.solo.matching import ON_SCREEN_SLACK
from referee.rules.solo.proof import plays_on_screen
from referee.table.clock import RaceClock


class Pieces(ABC):
    """`slack` is how far off its place a piece may lie, and `delay` how late a finish may be reported."""

    run_board: Board
    practice_board: Board
    slack: float
    delay = 0.0

    aided = False  # The player is shown, live, which pieces are in place.
    finished_at: float | None = None
    has_ended = False  # A recording has run out.

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def may_deal(self, card: Card) -> bool: ...

    @property
    def is_lost(self) -> bool:
        """Whether the camera is."""
        return False

    def unready_for(self, card: Card) -> Unready | None:
        """Why a timed attempt at this card should not start yet."""
        return None

    @abstractmethod
    def lay_out(self, card: Card) -> RaceClock:
        """Begin a card, and return its clock."""

    @abstractmethod
    def update(self) -> None:
        """Bring `poses` and `finished_at` up to date."""

    @property
    @abstractmethod
    def poses(self) -> Figure:
        """The pieces that lie still, in the card's frame."""


class ScreenPieces(Pieces):
    run_board = Board.SCREEN_RUNS
    practice_board = Board.SCREEN_PRACTICE
    slack = ON_SCREEN_SLACK

    def __init__(self, clock: Callable[[], float]) -> None:
        self.board = PieceBoard(OPENING_SQUARE)
        self._clock = clock
        self._checked: Figure = ()

    def now(self) -> float:
        return self._clock()

    def may_deal(self, card: Card) -> bool:
        return plays_on_screen(card)

    def lay_out(self, card: Card) -> RaceClock:
        self.board, self.finished_at = PieceBoard(card), None
        return RaceClock(self.now())

    def update(self) -> None:
        if self.finished_at is None and self.poses != self._checked:
            self._checked = self.poses
            self.finished_at = self.now() if self.board.is_cleared else None

    @property
    def poses(self) -> Figure:
        held = self.board.selected if self.board.is_holding else None
        return tuple(pose for index, pose in enumerate(self.board.pieces) if index != held)
