"""How smoothly the scoreboard draws while vision runs."""

import os
import time
from collections.abc import Sequence

import pygame

from referee.cards.card import Deck
from referee.cards.shipped import shipped_deck
from referee.modes.fury.session import GameSession
from referee.modes.fury.view import GameView
from referee.rules.fury import events as ev
from referee.rules.fury.options import Cards, HouseRules, Match, Player
from referee.sources.frame import Frame
from referee.sources.source import Source
from referee.table.reports import Seat
from referee.ui.app import open_guest_app
from referee.ui.display import has_display
from referee.ui.fury.game import GameScreen


def scoreboard_frame_rate(
    source: Source, seats: Sequence[Seat], seconds: float = 5.0, size: tuple[int, int] = (1920, 1080)
) -> float:
    """Frames drawn a second in the window's own loop, mid-race, while the vision thread watches `source`.

    With no display the frames are drawn but not shown.
    """
    if not has_display():
        pygame.display.quit()  # SDL's own fallback copies each frame through a software OpenGL.
        os.environ["SDL_VIDEODRIVER"] = "dummy"
    card = shipped_deck(Deck.BLUE)[0]
    match = Match(tuple(Player(seat.name) for seat in seats), HouseRules(cards=Cards.SHIPPED), seed=0)
    opening = (
        ev.FirstRoller(0),
        ev.Rolled(Deck.BLUE),
        ev.SideChosen(ev.Side.FAN),
        ev.Dealt(card.id, card.name),
    )
    session = GameSession(match, seats, log=opening)

    def step(frame: Frame) -> GameView:
        view = session.step(frame)
        session.do(ev.Resumed())
        return view

    with open_guest_app(size) as app:
        screen = _Timed(app, source, session, step)
        screen.seconds = seconds
        app.run(screen)
    return (len(screen.drawn_at) - 1) / (screen.drawn_at[-1] - screen.drawn_at[0])


class _Timed(GameScreen):
    seconds = 0.0
    drawn_at: tuple[float, ...] = ()

    def update(self) -> None:
        super().update()
        self.drawn_at += (time.perf_counter(),)
        if self.drawn_at[-1] - self.drawn_at[0] > self.seconds:
            self.app.quit()
