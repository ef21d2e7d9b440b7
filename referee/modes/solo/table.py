"""Real pieces: the camera says where they lie and when a card is finished."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.modes.feed import Feed
from referee.modes.solo.card_view import PiecesOnCard
from referee.modes.solo.fair_start import Unready, unready
from referee.modes.solo.follower import Follower, Look, WatcherMaker
from referee.modes.solo.pieces import Pieces
from referee.records.hall import Board
from referee.rules.solo.matching import ON_TABLE_SLACK
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.reports import SeatReport, TableReport
from referee.table.watcher import Watcher
from referee.vision.scene import SetProfile


class TablePieces(Pieces):
    """Whoever finishes the card first is the player, so spare sets may lie anywhere on the table."""

    run_board = Board.REAL_RUNS
    practice_board = Board.REAL_PRACTICE
    slack = ON_TABLE_SLACK
    delay = 1.5
    aided = True

    def __init__(
        self,
        source: Source,
        feed: Callable[[Source, Callable[[Frame], Look]], Feed[Look]],
        make_watcher: WatcherMaker = Watcher,
    ) -> None:
        self.source = source
        self.look = Look(0, TableReport(source.now()))
        self._follower = Follower(make_watcher)
        self._checked: tuple[object, Unready | None] = None, None
        self.feed = feed(source, self._follower.step)

    def close(self) -> None:
        """The source stays open."""
        self.feed.stop()

    def now(self) -> float:
        return self.source.now()

    def may_deal(self, card: Card) -> bool:
        return bool(card.pieces)

    def unready_for(self, card: Card) -> Unready | None:
        """Every set in view counts: a spare one that stands finished could be nudged to a record."""
        scenes = tuple(seat.scene for seat in self.look.report.seats)
        if self._checked[0] != (card, scenes):
            self._checked = (card, scenes), unready(scenes, card)
        return self._checked[1]

    def lay_out(self, card: Card, must_break: bool = False) -> float:
        """A build that already stands must be made again; `must_break` says so of one not yet seen."""
        at, deal = self.now(), self.look.deal + 1
        self.look, self.finished_at = Look(deal, TableReport(self.look.report.time)), None
        self._order(partial(self._follower.begin, deal, card, at, must_break))
        return at

    def watch_one_player(self, known: SetProfile | None) -> None:
        self._order(partial(self._follower.watch_one_player, known))

    def watch_all_comers(self) -> None:
        self._order(self._follower.watch_all_comers)

    def update(self) -> None:
        look = self.feed.poll()
        if look and look.deal == self.look.deal:
            self.look = look
        report = self.look.report
        self.finished_at = report.outcome.time if report.outcome else None
        self.lost_since = None if self.source.is_connected else report.time
        self.has_ended = self.feed.ended

    @property
    def seat(self) -> SeatReport | None:
        """The seat that finished, or else the one at which something last moved."""
        report = self.look.report
        finished = [finish.seat for finish in report.finishes[:1]]
        return max(report.seats, key=lambda seat: (seat.seat.name in finished, seat.moved_at), default=None)

    @property
    def moved_at(self) -> float:
        return max([self.look.moved_at, *(seat.moved_at for seat in self.look.report.seats)])

    @property
    def on_card(self) -> PiecesOnCard:
        return self.look.on_cards[self.seat.seat.name] if self.seat else PiecesOnCard()

    @property
    def poses(self) -> Figure:
        """None until one is in place: before that, loose pieces lie on the silhouette only by chance."""
        return self.on_card.poses if any(self.on_card.lit) else ()

    def _order(self, order: Callable[[], None]) -> None:
        self.feed.call(partial(self._follower.obey, order))
