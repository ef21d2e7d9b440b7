"""What one player has solved: the tally, the bests, the streak, and which card to offer next."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

from referee.cards.card import Card, Deck
from referee.modes.scorekeeper import Scorekeeper
from referee.records.hall import Board, Entry
from referee.rules.solo.daily import streak_on
from referee.rules.solo.run import easiest_first

SECTION = "solo"


@dataclass(frozen=True)
class SoloSettings:
    ticks: bool = True


class Collection:
    """A card is `solved` by any finish in solo play, with either kind of pieces and with or without help."""

    def __init__(self, cards: Sequence[Card], keeper: Scorekeeper) -> None:
        self.cards, self.keeper = tuple(cards), keeper
        self._history: list[Entry] = []
        self.read()

    def read(self) -> None:
        hall, boards = self.keeper.hall, (Board.REAL_PRACTICE, Board.SCREEN_PRACTICE)
        built: set[str] = set()
        with self.keeper.carefully():
            self._history = [entry for board in boards for entry in hall.history(board, self.keeper.player)]
            built = {build.card_id for build in self.keeper.people.builds(self.keeper.player)}
        self.solved = {entry.card_id for entry in self._history} | built
        self._days = {entry.daily for entry in self._history if entry.daily}
        latest = max(self._history, key=lambda entry: entry.id, default=None)
        self.last_was_on_screen = latest is None or latest.board is Board.SCREEN_PRACTICE

    def sign(self, name: str) -> None:
        self.keeper.change_player(name)
        self.read()

    @property
    def has_solved_today(self) -> bool:
        return str(self.keeper.hall.today()) in self._days

    @property
    def streak(self) -> int:
        return streak_on(self.keeper.hall.today(), self._days)

    def count(self, deck: Deck | None = None) -> tuple[int, int]:
        """How many cards are solved, and of how many."""
        ids = {card.id for card in self.cards if deck in (None, card.deck)}
        return len(ids & self.solved), len(ids)

    def history(self, board: Board, aided: bool) -> list[Entry]:
        """Oldest first. Times with and without ticks are kept apart."""
        return [entry for entry in self._history if (entry.board, entry.aided) == (board, aided)]

    def bests(self, board: Board, aided: bool) -> dict[str | None, Entry]:
        """By card. A hinted time is never a best."""
        unhinted = [entry for entry in self.history(board, aided) if not entry.hinted]
        slowest_first = sorted(unhinted, key=lambda entry: (entry.seconds, entry.id), reverse=True)
        return {entry.card_id: entry for entry in slowest_first}

    def after(self, card: Card, may_deal: Callable[[Card], bool], chance: Random | None = None) -> Card:
        """An unsolved card while there is one: the next harder of the same deck or, with `chance`, any."""
        ladder = easiest_first(self.cards)
        place = next((index for index, each in enumerate(ladder) if each.id == card.id), len(ladder))
        others = [each for each in ladder[place + 1 :] + ladder[:place] if each.deck is card.deck]
        others += [each for each in ladder if each.deck is not card.deck]
        if chance:
            chance.shuffle(others)
        return next(filter(may_deal, sorted(others, key=lambda each: each.id in self.solved)), card)
