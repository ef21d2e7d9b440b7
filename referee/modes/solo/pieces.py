"""What a solo game asks of the pieces, whether real or on screen; and the on-screen ones."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from referee.arrays import Colour
from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.modes.solo.card_view import PiecesOnCard
from referee.modes.solo.fair_start import Unready
from referee.records.hall import Board
from referee.rules.solo.board import PieceBoard
from referee.rules.solo.matching import ON_SCREEN_SLACK
from referee.rules.solo.proof import plays_on_screen


class Pieces(ABC):
    """`slack` is how far off its place a piece may lie."""

    run_board: Board
    practice_board: Board
    slack: float

    aided = False  # The player is shown, live, which pieces are in place.
    poses: Figure = ()  # The pieces that lie still, in the card's frame.
    on_card = PiecesOnCard()  # All that are in sight, with their colours.
    seconds = 0.0  # The time on the card, which stops at its finish.
    is_finished = False
    is_heaped = False  # Nothing is begun, and they cannot be told apart until they are spread out.
    is_taken_apart = False  # Since its finish.
    has_ended = False  # A recording has run out.

    @property
    def delay(self) -> float:
        """How late a finish may be reported."""
        return 0.0

    @abstractmethod
    def now(self) -> float: ...

    @abstractmethod
    def may_deal(self, card: Card) -> bool: ...

    def unready_for(self, card: Card) -> Unready | None:
        """Why a timed attempt at this card should not start yet."""
        return None

    @abstractmethod
    def lay_out(self, card: Card) -> object:
        """Begin a card."""

    @abstractmethod
    def lead_to(self, figure: Figure) -> None:
        """A coach is leading the player to this solution, for the rest of the card."""

    @abstractmethod
    def update(self) -> None: ...


class ScreenPieces(Pieces):
    run_board = Board.SCREEN_RUNS
    practice_board = Board.SCREEN_PRACTICE
    slack = ON_SCREEN_SLACK

    def __init__(self, clock: Callable[[], float], colours: Sequence[Colour]) -> None:
        self._clock, self._colours = clock, colours
        self.lay_out(OPENING_SQUARE)

    def now(self) -> float:
        return self._clock()

    def may_deal(self, card: Card) -> bool:
        return plays_on_screen(card)

    def lay_out(self, card: Card) -> None:
        self.board, self._laid_at = PieceBoard(card), self.now()
        self.seconds, self.is_finished = 0.0, False
        self._look()

    def lead_to(self, figure: Figure) -> None:
        self.board.homes = figure

    def update(self) -> None:
        if self.is_finished:
            return
        self.seconds = self.now() - self._laid_at
        self._look()

    def _look(self) -> None:
        held = self.board.selected if self.board.is_holding else None
        poses = tuple(pose for index, pose in enumerate(self.board.pieces) if index != held)
        if poses != self.poses:
            self.poses, self.is_finished = poses, self.board.is_cleared
            colours = tuple(colour for index, colour in enumerate(self._colours) if index != held)
            self.on_card = PiecesOnCard(poses, colours)
