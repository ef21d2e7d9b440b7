"""Sounds and large banners, for players whose eyes are on their pieces."""

import math
from dataclasses import dataclass

from referee.judging.verdict import Reason
from referee.language import later, tr
from referee.modes.fury.commentary import told_fault
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.state import Phase, State
from referee.ui.fury.players import fault_name
from referee.ui.headline import headline
from referee.ui.kit import Child, Words, buttons
from referee.ui.sounds import Sound
from referee.ui.window import Window

_BANNER_SECONDS = 3.5
_SOUNDS: dict[type, Sound] = {
    ev.Rolled: Sound.ROLL,
    ev.Dealt: Sound.GO,
    ev.Unclaimed: Sound.WRONG,
    ev.Joined: Sound.READY,
}


@dataclass(frozen=True)
class Banner:
    """With no `player`, it is for everyone."""

    player: int | None
    words: Words
    is_good: bool
    until: float


class Announcer:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.banners: list[Banner] = []
        self._seen_at: dict[type, float] = {}
        self._told: dict[int, tuple[Reason, float]] = {}
        self._count = 0

    def since(self, kind: type) -> float:
        """Seconds from the latest event of that kind."""
        return self._window.time - self._seen_at.get(kind, -math.inf)

    def follow(self, before: GameView, view: GameView, now: float) -> None:
        self.banners = [each for each in self.banners if each.until > self._window.time and view.running]
        for event in view.log[len(before.log) :]:
            self._seen_at[type(event)] = self._window.time
            self._tell(event, view.state, before.state)
        for player in view.state.racers:
            fault = told_fault(view, player)
            # Once each time that they stop.
            if fault and self._told.get(player) != (stop := (fault.reason, view.seats[player].moved_at)):
                self._told[player] = stop
                sound = Sound.MIRROR if fault.reason is Reason.MIRRORED else Sound.NOT_QUITE
                words = tr("{name}: {fault}", name=view.state.names((player,)), fault=fault_name(fault))
                self._call_out(player, words, sound)
        for player in view.guides.keys() & before.guides.keys():
            if view.guides[player].guide.count > before.guides[player].guide.count:
                self._window.play(Sound.TICK)
        if not view.has_camera:
            for player in view.claims.keys() - before.claims.keys():
                self._window.play(Sound.READY, player)
        self._tick_countdown(view, now)

    def layout(self) -> Child:
        """No cup, which a child would take to mean that the race is over."""
        shown = [headline(each.words, each.player, each.is_good, 44, "tick") for each in self.banners[-2:]]
        return buttons(*shown, gap=8) if shown else None

    def _tell(self, event: ev.Event, state: State, before: State) -> None:
        match event:
            case _ if state.phase is Phase.OVER and state.match.together:
                self._window.play(Sound.WIN if state.winners else Sound.NOT_QUITE)
            case _ if state.phase is Phase.OVER:
                self._window.play(Sound.WIN, state.winners[0])
            case ev.Finished((player,)) | ev.Awarded(player):
                self._window.play(Sound.DONE, player)
            case ev.Finished():
                self._window.play(Sound.DONE)
            case ev.TripleCalled():
                self._call_out(None, later("Triple! Build the square"), Sound.TRIPLE, is_good=True)
            case ev.TookLead(players) if new := sorted({*players} & {*state.seats} - {*before.race.leaders}):
                player = new[0]
                self._call_out(
                    player, later("{name} is done", name=state.names((player,))), Sound.READY, True
                )
            case ev.WrongCall(player) if player in state.seats:
                self._call_out(player, later("{name}: wrong call", name=state.names((player,))), Sound.WRONG)
            case _ if sound := _SOUNDS.get(type(event)):
                self._window.play(sound)

    def _call_out(self, player: int | None, words: Words, sound: Sound, is_good: bool = False) -> None:
        self._window.play(sound, player)
        banner = Banner(player, words, is_good, self._window.time + _BANNER_SECONDS)
        self.banners = [*(each for each in self.banners if player not in (each.player, None)), banner]

    def _tick_countdown(self, view: GameView, now: float) -> None:
        reveal_at = view.reveal_at if view.state.phase is Phase.DEAL else None
        count = 0 if reveal_at is None else math.ceil(reveal_at - now)
        if count != self._count and count > 0:
            self._window.play(Sound.TICK)
        self._count = count
