"""Sounds and large banners, for players whose eyes are on their pieces."""

import math
from dataclasses import dataclass

from referee.judging.verdict import Reason
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.state import Phase, State
from referee.ui import theme
from referee.ui.fury.players import draw_badge, fault_name, told_fault
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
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
    name: str
    words: str
    until: float


def draw_banner(ui: Widgets, box: Box, words: str, player: int | None) -> None:
    """In the player's colour, with their number."""
    ui.panel(box, theme.GOLD if player is None else theme.SEAT_COLOURS[player], 20)
    room = box.inflate(-40, 0)
    if player is not None:
        ui.circle((box.x + box.h / 2, box.centery), box.h * 0.4, theme.INK)
        draw_badge(ui, player, (box.x + box.h / 2, box.centery), box.h * 0.34)
        room = Box(box.x + box.h, box.y, box.w - box.h - 20, box.h)
    ui.text(words, room, box.h * 0.66, theme.INK, bold=True)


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
        self.banners = [
            each for each in self.banners if each.until > self._window.time and view.origin is not None
        ]
        for event in view.log[len(before.log) :]:
            self._seen_at[type(event)] = self._window.time
            self._tell(event, view.state)
        for player in view.state.racers:
            fault = told_fault(view, player)
            # Once each time that they stop.
            if fault and self._told.get(player) != (stop := (fault.reason, view.seats[player].moved_at)):
                self._told[player] = stop
                sound = Sound.MIRROR if fault.reason is Reason.MIRRORED else Sound.NOT_QUITE
                self._call_out(view.state, player, fault_name(fault), sound)
        if not view.has_camera:
            for player in view.claims.keys() - before.claims.keys():
                self._window.play(Sound.READY, player)
        self._tick_countdown(view, now)

    def draw(self, ui: Widgets, box: Box) -> None:
        shown = self.banners[-2:]
        for banner, place in zip(shown, theme.columns(box, len(shown) or 1, 8), strict=False):
            words = f"{banner.words}, {banner.name}" if banner.name and len(shown) == 1 else banner.words
            draw_banner(ui, place, words, banner.player)

    def _tell(self, event: ev.Event, state: State) -> None:
        match event:
            case _ if state.phase is Phase.OVER:
                self._window.play(Sound.WIN, state.winners[0])
            case ev.Finished((player,)) | ev.Awarded(player):
                self._window.play(Sound.DONE, player)
            case ev.Finished():
                self._window.play(Sound.DONE)
            case ev.TripleCalled():
                self._window.play(Sound.TRIPLE)
                self.banners = [
                    Banner(None, "", "Triple! Build the square", self._window.time + _BANNER_SECONDS)
                ]
            case ev.TookLead(players):
                self._call_out(state, players[0], "Done", Sound.READY)
            case ev.WrongCall(player):
                self._call_out(state, player, "Wrong call", Sound.WRONG)
            case _ if sound := _SOUNDS.get(type(event)):
                self._window.play(sound)

    def _call_out(self, state: State, player: int, words: str, sound: Sound) -> None:
        self._window.play(sound, player)
        if player in state.seats:
            banner = Banner(player, state.names((player,)), words, self._window.time + _BANNER_SECONDS)
            self.banners = [*(each for each in self.banners if each.player != player), banner]

    def _tick_countdown(self, view: GameView, now: float) -> None:
        reveal_at = view.reveal_at if view.state.phase is Phase.DEAL else None
        count = 0 if reveal_at is None else math.ceil(reveal_at - now)
        if count != self._count and count > 0:
            self._window.play(Sound.TICK)
        self._count = count
