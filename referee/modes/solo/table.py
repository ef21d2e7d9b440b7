"""Real pieces: the camera says where they lie and when a card is finished."""

from collections import defaultdict

from referee.cards.card import Card
from referee.geometry.figure import Figure
from referee.modes.feed import FeedMaker, TableFeed
from referee.modes.solo.card_view import CardView, PiecesOnCard
from referee.modes.solo.fair_start import Unready, unready
from referee.modes.solo.pieces import Pieces
from referee.modes.solo.solving import known_solutions
from referee.records.hall import Board
from referee.rules.solo.matching import ON_TABLE_SLACK
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.clock import RaceClock
from referee.table.reports import WHOLE_PICTURE, Seat, SeatReport, TableReport
from referee.table.table import Table
from referee.table.tracking.track import PieceState
from referee.vision.scene import Scene

_FEWEST_APART = 4  # Until a set's size is known, its seamless square passes for one piece.


class TablePieces(TableFeed, Pieces):
    """Whoever finishes the card first is the player, so spare sets may lie anywhere on the table.

    `on_cards` has each seat's pieces, laid on the card.
    """

    run_board = Board.REAL_RUNS
    practice_board = Board.REAL_PRACTICE
    slack = ON_TABLE_SLACK
    aided = True

    def __init__(self, source: Source, make_feed: FeedMaker, table: Table | None = None) -> None:
        self.on_cards: dict[str, PiecesOnCard] = {}
        self._card_views = defaultdict[str, CardView](CardView)
        self._is_guided = False
        self._asked_about: Card | None = None
        self._checked: tuple[Card | None, tuple[Scene, ...], Unready | None] = None, (), None
        super().__init__(source, make_feed, table or Table([Seat("Player", WHOLE_PICTURE)]))

    def may_deal(self, card: Card) -> bool:
        return bool(card.pieces)

    def unready_for(self, card: Card) -> Unready | None:
        """Every set in view counts: a spare one that stands finished could be nudged to a record."""
        if self.is_lost:
            return Unready.UNSEEN
        scenes = tuple(seat.scene for seat in self.report.seats)
        if self._asked_about is None and self._checked[:2] != (card, scenes):
            self._asked_about = card
            self.order(self._check, card, scenes)
        return self._checked[2] if self._checked[0] == card else Unready.UNCHECKED

    def lay_out(self, card: Card, must_break: bool = False) -> RaceClock:
        """A build that already stands must be made again; `must_break` says so of one not yet seen."""
        self.seconds, self.is_finished = 0.0, False
        self.on_card, self._is_guided = PiecesOnCard(), False
        return self.start_race(card, must_break)

    def lead_to(self, figure: Figure) -> None:
        self._is_guided = True

    def watch(self, seats: list[Seat] | None) -> None:
        """Given None, seats are found afresh round the sets as they now lie."""
        self.order(self._seat, seats)

    def update(self) -> None:
        super().update()
        outcome, seat = self.report.outcome, self.seat
        self.on_card = on_card = self.on_cards.get(seat.seat.name, PiecesOnCard()) if seat else PiecesOnCard()
        self.seconds = self.report.seconds(outcome.time if outcome else self.now())
        self.is_finished, self.has_ended = outcome is not None, self.feed.ended
        # Until one is in place, loose pieces lie on the silhouette only by chance.
        self.poses = on_card.poses if any(on_card.lit) else ()
        if seat and not seat.scene.hands:
            fitted, lying = (
                sum(each.shape.area for each in some) for some in (seat.scene.pieces, seat.scene.blobs)
            )
            is_unread = fitted < lying / 2 or len(on_card.poses) < _FEWEST_APART
            self.is_heaped = bool(lying) and is_unread and not any(on_card.lit)
        moved = [
            piece.state is PieceState.LOST or piece.arrival.after > finish.called
            for finish in self.report.finishes[:1]
            for piece in (seat.pieces if seat else ())
        ]
        self.is_taken_apart = sum(moved) > 1

    @property
    def seat(self) -> SeatReport | None:
        """The seat that finished, or else the one that is being worked at. An arm may pass over any."""
        finished = [finish.seat for finish in self.report.finishes[:1]]

        def claim(seat: SeatReport) -> tuple[bool, float, float]:
            return seat.seat.name in finished, min(seat.worked_at, seat.moved_at), seat.moved_at

        return max(self.report.seats, key=claim, default=None)

    # The rest runs on the vision thread.

    def _seat(self, seats: list[Seat] | None) -> None:
        self.table.end_race()
        self.table.seat(seats)
        self._card_views.clear()

    def _check(self, card: Card, scenes: tuple[Scene, ...]) -> None:
        self._checked, self._asked_about = (card, scenes, unready(scenes, card)), None

    def _start_race(self, card: Card, clock: RaceClock, must_break: bool) -> None:
        self.table.start_race(card, clock, must_break or self.table.is_standing(card))

    def _step(self, frame: Frame) -> TableReport:
        report = self.table.step(frame)
        if race := self.table.race:
            views, solutions = self._card_views, known_solutions(race.card)
            self.on_cards = {
                each.seat.name: views[each.seat.name].place(each, race.card, solutions, self._is_guided)
                for each in report.seats
            }
        return report
