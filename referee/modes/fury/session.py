"""One game, from frames and people's moves to saved events. One thread drives it; any may read `view`."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.cards.card import OPENING_SQUARE, Card
from referee.errors import StorageError
from referee.language import tr
from referee.modes.fury.dealers import Deal, Dealer, DeckDealer, decks_for
from referee.modes.fury.guides import Guides
from referee.modes.fury.photos import FinishPhotos, Shot
from referee.modes.fury.printed_dealer import PrintedDealer
from referee.modes.fury.seats import PlayersSeats, finishes_by_player, seats_by_player, verdict_on
from referee.modes.fury.umpire import Call, CameraUmpire, EyeUmpire, Umpire
from referee.modes.fury.view import GameView
from referee.records.games import GameRecord
from referee.records.witness import Witness
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, Match
from referee.rules.fury.rules import allows, apply, replay
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.table.clock import RaceClock
from referee.table.reports import Seat, TableReport
from referee.table.table import Table

_BLIND_GAP = 10.0  # Seconds without a frame, as when a laptop sleeps, that are not counted as racing.


class GameSession:
    """`seats` are those of the players now at the table, by rising number. With none, the table judges.

    With a `log` it resumes that game, paused if it was in a race.
    """

    def __init__(
        self,
        match: Match,
        seats: Sequence[Seat],
        record: GameRecord | None = None,
        log: Sequence[ev.Event] = (),
    ) -> None:
        self._record, self._log, self.state = record, tuple(log), replay(match, log)
        self._has_camera, self.table = bool(seats), Table((), lost_after=_BLIND_GAP)
        self._seats = PlayersSeats(self.table)
        self._seats.arrange(self.state, dict(zip(self.state.seats, seats, strict=False)))
        self._remarks: list[str] = []
        self._dealer = self._dealer_for(match)
        self.picture_size: tuple[int, int] | None = None
        self._report: TableReport | None = None
        self._umpire: Umpire | None = None
        self._photos, self.witness = FinishPhotos(), Witness()
        self._guides = Guides()
        self._revealed_at = self._watched_from = 0.0  # They differ after a pause.
        self._wrong_call: Shot | None = None
        self._save_fault: str | None = None
        self._must_break = False
        self._hold(self.state.race.seconds)
        self._publish()

    @property
    def seats(self) -> dict[int, Seat]:
        """By player."""
        return self._seats.by_player

    @property
    def known_cards(self) -> Mapping[str, Card]:
        """By id. It grows as cards are read or made."""
        return self._dealer.known

    def step(self, frame: Frame) -> GameView:
        is_afresh = self._report is None or self.table.outages.ended_by(frame)
        self._dealer.follow(frame)
        self._report, self.picture_size = self.table.step(frame), frame.image.shape[1::-1]
        if self.state.phase is Phase.DEAL and is_afresh:
            self._dealer.prepare(frame.time)
        self._photos = self._photos.afterwards(self._report)
        if umpire := self._watching:
            self.witness.watch(frame, self._report, self._card)
            self._referee(umpire, self._report, frame)
        self._guides.follow(self.state, seats_by_player(self._report), self._card if self._watching else None)
        if self.state.phase is Phase.DEAL and (deal := self._dealer.deal(frame, self.state, self._log)):
            self._deal(deal)
        return self._publish()

    def do(self, event: ev.Event) -> None:
        """A person's move. One that the game has overtaken since the screen was drawn is dropped."""
        if not allows(self.state, event):
            return
        if isinstance(event, ev.Skipped | ev.Awarded | ev.Undone):
            self.pause()  # Puts the clock in the log, so that an undo can return to it.
        before = self.state
        self._append(event)
        if isinstance(event, ev.Undone) and self.state.is_racing:
            # Or else the camera would at once repeat the call that was just taken back.
            self._must_break = self._must_break or not before.is_racing
            self._hold(max(before.race.seconds, self.state.race.seconds))
        elif isinstance(event, ev.TripleCalled | ev.Resumed):
            self._must_break = self._must_break or event == ev.Resumed(rebuild=True)
            self._start_race(self._now)
        self._publish()

    def move_seats(self, seats: Mapping[int, Seat]) -> None:
        """Between cards, give these players these seats."""
        if self.state.is_between_cards:
            self._seats.arrange(self.state, seats)
            self._publish()

    def roll(self) -> None:
        earlier = sum(isinstance(event, ev.Rolled) for event in self._log)
        self.do(ev.Rolled(chance.roll(self.state.match.seed, earlier)))

    def pause(self) -> None:
        if umpire := self._watching:
            self.do(ev.Paused(umpire.clock.reading(self._now)))

    def claim(self, player: int, at: float) -> None:
        """A player has called "Done!" at that time on the frames' clock."""
        if (umpire := self._watching) and not self.table.outages.is_lost:
            umpire.claim(self.state, player, at)
            self._publish()

    def rule(self, player: int, is_right: bool) -> None:
        """The table's answer to a claim, where there is no camera."""
        if isinstance(self._umpire, EyeUmpire):
            self._umpire.rule(player, is_right)
            self._publish()

    @property
    def is_saved(self) -> bool:
        return self._record is not None and self._save_fault is None

    @property
    def _watching(self) -> Umpire | None:
        return None if self.state.race.paused else self._umpire

    @property
    def _now(self) -> float:
        return self._report.time if self._report else 0.0

    @property
    def _card(self) -> Card | None:
        if self.state.phase in (Phase.TRIPLE, Phase.COLOUR):
            return OPENING_SQUARE
        is_out = self.state.phase in (Phase.RACE, Phase.RESULT)
        return self._dealer.known.get(self.state.drawn[-1].card_id) if is_out else None

    def _dealer_for(self, match: Match) -> Dealer:
        if match.rules.cards is Cards.PRINTED:
            return PrintedDealer(self.table, self._remarks.append) if self._has_camera else Dealer(self.table)
        return DeckDealer(self.table, decks_for(match.rules.cards, match.rules.difficulty, match.edition))

    def _append(self, event: ev.Event) -> None:
        self._log += (event,)
        self.witness.follow(self._log, self.state.phase)
        is_undo = isinstance(event, ev.Undone)
        self.state = replay(self.state.match, self._log) if is_undo else apply(self.state, event)
        if not isinstance(event, ev.WrongCall | ev.TookLead | ev.Paused | ev.Resumed):
            self._umpire = None
        if not isinstance(event, ev.WrongCall | ev.TookLead):
            self._wrong_call = None
            if self.state.phase not in (Phase.RESULT, Phase.COLOUR):
                self.table.end_race()
                if not (self.state.is_racing and self.state.race.leaders):
                    self._photos = FinishPhotos()
        if is_undo or isinstance(event, ev.RosterChange):
            self._seats.arrange(self.state, {})
        if not self.state.is_racing:
            self._must_break = False
        if self.state.phase is Phase.DEAL:
            self._dealer.prepare(self._now)
        try:
            if self._record:
                self._record.save(self.state, self._log)
                self._save_fault = None
        except StorageError as error:
            if str(error) != self._save_fault:
                self._remarks.append(str(error))
            self._save_fault = str(error)

    def _hold(self, seconds: float) -> None:
        """A race that has come back, by an undo or a restart, waits until people are ready."""
        if self.state.is_racing and self._card is None and type(self._dealer) is not Dealer:
            self._append(ev.Skipped())
            self._remarks.append(tr("That card is no longer to hand, so the turn is dealt again."))
        elif allows(self.state, ev.Paused(seconds)):
            self._append(ev.Paused(seconds))

    def _start_race(self, at: float) -> None:
        """Or go on with it from `at`, with any calls that were made before the pause."""
        card, seconds, limit = self._card, self.state.race.seconds, self.state.time_limit
        clock = RaceClock(at, self.table.outages)
        if seconds:  # As if they had been raced before the camera was first away.
            stopped_at = min([at, *(start for start, _ in clock.outages.spells)])
            clock.started_at, clock.pauses = stopped_at - seconds, [stopped_at, at]
        else:
            self._revealed_at = at
        # Players who have undone "time is up" want to play on.
        limit = limit if seconds < limit else math.inf
        if self._umpire:
            self._umpire.clock = clock
        elif card and self._has_camera:
            self._umpire = CameraUmpire(card, clock, limit)
        else:
            self._umpire = EyeUmpire(clock, limit)
        self._watched_from = at
        if card:
            may_stand = self.state.phase is Phase.TRIPLE or self.state.race.maker is not None
            self.table.start_race(card, at, self._must_break or may_stand)

    def _deal(self, deal: Deal) -> None:
        if deal.card:
            self._append(ev.Dealt(deal.card.id, deal.card.name))
            self._start_race(deal.at)
        else:
            self._remarks.append(tr("That deck has no card left. Roll again."))
            self._append(ev.DeckRanOut())

    def _referee(self, umpire: Umpire, report: TableReport, frame: Frame) -> None:
        if self._dealer.was_fooled(report) and self._card:
            self.table.start_race(self._card, self._watched_from, self._must_break)
            return
        if call := umpire.call(self.state, report):
            if isinstance(call, ev.WrongCall):
                call = replace(call, is_free=self.state.errs_freely(call.player))
            self._photograph(call, report, frame)
            self._append(call)
        for player in umpire.drop_lapsed(report) if self._umpire else ():
            name = self.state.names((player,))
            self._remarks.append(
                tr("{name}: the figure is not in clear view. Hands off, then call again.", name=name)
            )

    def _photograph(self, call: Call, report: TableReport, frame: Frame) -> None:
        if isinstance(call, ev.WrongCall):
            seat, card = seats_by_player(report).get(call.player), self._card
            self._wrong_call = Shot(frame.image, verdict_on(seat, card)) if seat and card else None
        elif isinstance(call, ev.Unclaimed):
            return
        elif self.state.match.together:
            self._photos = self._photos.with_finishes(report)
        elif call.players == self.state.race.leaders:
            self._photos = self._photos.with_rivals(report, frame.image, self._revealed_at)
        elif finishers := [each for each in call.players if each in finishes_by_player(report)]:
            self._photos = FinishPhotos.at_finish(
                finishers[0], report, frame.image, self.witness.film, self._revealed_at
            )

    def _publish(self) -> GameView:
        report = self._report or TableReport(0.0)
        self.view = GameView(
            state=self.state,
            log=self._log,
            time=report.time,
            seats={
                player: seat for player, seat in seats_by_player(report).items() if player in self.state.seats
            },
            has_camera=self._has_camera,
            card=self._card,
            running=self._watching.clock if self._watching else None,
            reveal_at=self._dealer.reveal_at,
            claims=dict(self._umpire.claims) if self._umpire else {},
            photos=self._photos,
            wrong_call=self._wrong_call,
            guides=self._guides.shown,
            remarks=tuple(self._remarks),
        )
        return self.view
