"""The part of real-piece play that runs on the vision thread."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from referee.arrays import Region
from referee.cards.card import Card
from referee.modes.solo.card_view import CardView, PiecesOnCard
from referee.modes.solo.solving import known_solutions
from referee.sources.frame import Frame
from referee.table.motion import Thumbnail, has_changed
from referee.table.reports import Seat, SeatReport, TableReport
from referee.table.watcher import Watcher
from referee.vision.scene import SetProfile

_SETTLING = 0.7  # seconds

WatcherMaker = Callable[[Sequence[Seat]], Watcher]


@dataclass(frozen=True)
class Look:
    """One frame's report, with each seat's reflection. `deal` counts the cards laid out before that frame.

    `moved_at` is when the picture last changed, for as long as no seat has been found to say so.
    """

    deal: int
    report: TableReport
    on_cards: Mapping[str, PiecesOnCard] = field(default_factory=dict)
    moved_at: float = -math.inf


class Follower:
    """It begins by watching one player. Orders given before the first frame wait for the picture's size."""

    def __init__(self, make_watcher: WatcherMaker) -> None:
        self._make_watcher = make_watcher
        self._watcher = make_watcher(())
        self._picture: Region | None = None
        self._waiting: list[Callable[[], None]] = [self.watch_one_player]
        self._deal = 0
        self._thumbnail: Thumbnail | None = None
        self._moved_at = -math.inf
        self._card: Card | None = None
        self._card_views: dict[str, CardView] = {}
        self._latest: dict[str, tuple[object, PiecesOnCard]] = {}

    def obey(self, order: Callable[[], None]) -> None:
        if self._picture is None:
            self._waiting.append(order)
        else:
            order()

    def watch_one_player(self, known: SetProfile | None = None) -> None:
        """The whole picture is the seat, so that no border can cut a figure wherever it is built."""
        assert self._picture is not None
        self._watcher, self._card_views = self._make_watcher([Seat("Player", self._picture, known)]), {}

    def watch_all_comers(self) -> None:
        """Seats are found afresh, round the sets as they now lie."""
        self._watcher, self._card_views = self._make_watcher(()), {}

    def begin(self, deal: int, card: Card, at: float, must_break: bool) -> None:
        self._deal, self._card, self._latest = deal, card, {}
        self._watcher.start_round(card, at, must_break or self._watcher.is_standing(card))

    def step(self, frame: Frame) -> Look:
        self._picture = Region(0, 0, frame.image.shape[1], frame.image.shape[0])
        while self._waiting:
            self._waiting.pop(0)()
        report = self._watcher.step(frame)
        before, self._thumbnail = self._thumbnail, None if report.seats else Thumbnail.of(frame)
        if before and self._thumbnail and has_changed(before, self._thumbnail):
            self._moved_at = frame.time
        on_cards = {seat.seat.name: self._on_card(seat, frame.time) for seat in report.seats}
        return Look(self._deal, report, on_cards, self._moved_at)

    def _on_card(self, seat: SeatReport, now: float) -> PiecesOnCard:
        if self._card is None:
            return PiecesOnCard()
        name, solutions = seat.seat.name, known_solutions(self._card)
        is_busy = now - seat.moved_at < _SETTLING
        seen = seat.scene, seat.verdict, solutions, is_busy
        if name not in self._latest or self._latest[name][0] != seen:
            card_view = self._card_views.setdefault(name, CardView())
            self._latest[name] = seen, card_view.place(seat, self._card, solutions, is_busy)
        return self._latest[name][1]
