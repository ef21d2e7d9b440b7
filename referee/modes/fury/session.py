"""One game, from frames and people's moves to saved events. One thread drives it; any may read `view`."""

from collections.abc import Sequence
from dataclasses import replace

from referee.cards.card import OPENING_SQUARE, Card
from referee.errors import StorageError
from referee.judging.verdict import DEFAULT, STRICT
from referee.modes.fury.dealers import Deal, Dealer, DeckDealer, Refusal, decks_for
from referee.modes.fury.standings import Standings
from referee.modes.fury.table_dealer import TableDealer
from referee.modes.fury.umpire import Umpire
from referee.modes.fury.view import GameView, Remark
from referee.records.games import GameRecord
from referee.rules.fury import chance
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, Match
from referee.rules.fury.rules import allows, apply, replay
from referee.rules.fury.state import Phase
from referee.sources.frame import Frame
from referee.table.clock import RaceClock, blind_spells
from referee.table.reports import Seat, TableReport
from referee.table.watcher import Watcher

_BLIND_GAP = 10.0  # Seconds without a frame, as when a laptop sleeps, that are not counted as racing.


def _dealer_for(cards: Cards, watcher: Watcher) -> Dealer:
    return TableDealer(watcher) if cards is Cards.PRINTED else DeckDealer(watcher, decks_for(cards))


class GameSession:
    """Player n sits at `seats[n]`. With a `log` it resumes that game, paused if it was in a race."""

    def __init__(
        self,
        match: Match,
        seats: Sequence[Seat],
        record: GameRecord | None = None,
        log: Sequence[ev.Event] = (),
    ) -> None:
        tolerance = replace(STRICT if match.rules.strict else DEFAULT, allow_mirror=match.rules.mirror_images)
        self.seats = tuple(replace(seat, name=str(player + 1)) for player, seat in enumerate(seats))
        self._watcher = Watcher(self.seats, tolerance)
        self._dealer = _dealer_for(match.rules.cards, self._watcher)
        self._record, self._log, self.state = record, tuple(log), replay(match, log)
        self._report: TableReport | None = None
        self._umpire: Umpire | None = None
        self._standings, self._watched_from = Standings(), 0.0
        self._remark: Remark | None = None
        self._save_fault: str | None = None
        self._camera_lost = self._resumes_itself = self._must_break = False
        self._hold(self.state.race.seconds)
        self._publish()

    def step(self, frame: Frame) -> GameView:
        previous = self._report
        if previous and blind_spells(previous.time, frame, _BLIND_GAP):
            self.lose_camera()
        self._report = self._dealer.look(frame)
        if self.state.phase is Phase.DEAL and (self._camera_lost or not previous):
            self._dealer.prepare(frame.time)
        was_lost, self._camera_lost = self._camera_lost, False
        if self._umpire:
            self._referee(self._umpire, self._report)
        else:
            self._standings = self._standings.afterwards(self._report)
        if was_lost and self._resumes_itself:
            self.do(ev.Resumed())
        if self.state.phase is Phase.DEAL:
            self._deal(self._dealer.deal(frame, self.state, self._log))
        return self._publish()

    def do(self, event: ev.Event) -> None:
        """A person's move. One that the game has overtaken since the screen was drawn is dropped."""
        if not allows(self.state, event) or (self._camera_lost and isinstance(event, ev.Resumed)):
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
            self._start_race(self._now - self.state.race.seconds, self._now)
        self._publish()

    def roll(self) -> None:
        earlier = sum(isinstance(event, ev.Rolled) for event in self._log)
        self.do(ev.Rolled(chance.roll(self.state.match.seed, earlier)))

    def pause(self) -> None:
        self._resumes_itself = False
        if self._umpire:
            self.do(ev.Paused(self._umpire.clock.reading(self._now)))

    def claim(self, player: int, at: float) -> None:
        """A player has called "Done!" at that time on the frames' clock."""
        if self._umpire:
            self._umpire.claim(self.state, player, at)
            self._publish()

    def lose_camera(self) -> None:
        """Stop the clock at the last frame. The race goes on by itself with the next."""
        if not self._camera_lost:
            was_running = self._umpire is not None
            self.pause()
            self._camera_lost, self._resumes_itself = True, was_running
            self._publish()

    @property
    def is_saved(self) -> bool:
        return self._record is not None and self._save_fault is None

    @property
    def _now(self) -> float:
        return self._report.time if self._report else 0.0

    @property
    def _card(self) -> Card | None:
        if self.state.phase in (Phase.TRIPLE, Phase.COLOUR):
            return OPENING_SQUARE
        is_out = self.state.phase in (Phase.RACE, Phase.RESULT)
        return self._dealer.known.get(self.state.drawn[-1].card_id) if is_out else None

    def _append(self, event: ev.Event) -> None:
        self._log += (event,)
        is_undo = isinstance(event, ev.Undone)
        self.state = replay(self.state.match, self._log) if is_undo else apply(self.state, event)
        if not isinstance(event, ev.WrongCall):
            self._umpire, self._resumes_itself = None, False
            if self.state.phase not in (Phase.RESULT, Phase.COLOUR):
                self._standings = Standings(self._standings.closeness if self.state.is_racing else {})
                self._watcher.end_round()
        if not self.state.is_racing:
            self._must_break = False
        if isinstance(event, ev.SideChosen):
            self._dealer.prepare(self._now)
        try:
            if self._record:
                self._record.save(self.state, self._log)
                self._save_fault = None
        except StorageError as error:
            self._save_fault = str(error)

    def _hold(self, seconds: float) -> None:
        """A race that has come back, by an undo or a restart, waits until people are ready."""
        if self.state.is_racing and self._card is None:
            self._append(ev.Skipped())
            self._remark = Remark("That card is no longer to hand, so the turn is dealt again.", self._now)
        elif allows(self.state, ev.Paused(seconds)):
            self._append(ev.Paused(seconds))

    def _start_race(self, origin: float, at: float) -> None:
        assert self._card is not None
        limit = self.state.match.rules.time_limit
        # Players who have undone "time is up" want to play on.
        self._umpire = Umpire(
            self._card,
            self._watcher.tolerance,
            RaceClock(origin),
            limit if self.state.race.seconds < limit else 0,
        )
        self._watched_from = at
        self._watcher.start_round(self._card, at, self._must_break or self.state.phase is Phase.TRIPLE)

    def _deal(self, deal: Deal | Refusal | None) -> None:
        if deal and deal.remark:
            self._remark = Remark(deal.remark, self._now)
        if isinstance(deal, Deal) and deal.card:
            self._append(ev.Dealt(deal.card.id, deal.card.name))
            self._start_race(deal.at, deal.at)
        elif isinstance(deal, Deal):
            self._remark = Remark(f"There is no {self.state.colour} card left. Roll again.", self._now)
            self._append(ev.DeckRanOut())

    def _referee(self, umpire: Umpire, report: TableReport) -> None:
        if self._dealer.was_fooled(report):
            self._watcher.start_round(umpire.card, self._watched_from, self._must_break)
            return
        self._standings = self._standings.racing(report)
        call = umpire.call(self.state, report)
        if call:
            self._append(call)
        if isinstance(call, ev.Finished) and self.state.phase is not Phase.SIDE:
            self._standings = self._standings.won_by(call.players[0], report)
        for player in umpire.drop_lapsed(report):
            name = self.state.names((player,))
            self._remark = Remark(
                f"{name}: the figure is not in clear view. Hands off, then call again.", self._now
            )

    def _publish(self) -> GameView:
        self.view = GameView(
            self.state,
            self._log,
            self._report or TableReport(0.0),
            self._card,
            self._umpire.clock.started_at if self._umpire else None,
            self._dealer.reveal_at,
            dict(self._umpire.claims) if self._umpire else {},
            self._standings,
            self._remark,
            self._camera_lost,
            self._save_fault,
        )
        return self.view
