"""The page of players in a game under way: rename, change a level, sit out, leave or add."""

from collections.abc import Callable
from functools import partial

from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import MAX_PLAYERS
from referee.rules.fury.rules import allows
from referee.ui import theme
from referee.ui.fury.naming import ask_name, draw_level, level_words, next_level
from referee.ui.fury.players import draw_badge
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen


class RosterScreen(Screen):
    """`add` seats someone at a table with no camera."""

    def __init__(self, session: GameSession, do: Callable[[ev.Event], None], add: Action) -> None:
        self._session, self._do, self._add = session, do, add

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Players")
        view = self._session.view
        for player, box in enumerate(theme.rows(Box(theme.MARGIN, 84, 1224, 516), MAX_PLAYERS, 10)):
            if player in view.state.seats:
                self._draw_player(ui, player, box)
            elif player == view.state.free_seat and view.has_camera:
                ui.panel(box, theme.DUSK)
                words = "To join, build the square in view of the camera. A seat is offered between cards."
                ui.text(words, box.inflate(-40, 0), 28, theme.MUTED)
            elif player == view.state.free_seat:
                ui.button("Add a player", box.inflate(-800, -44), self._add)
        ui.button("Back to the game", Box(440, 620, 400, 76), self.back, primary=True, size=theme.LARGE)

    def _draw_player(self, ui: Widgets, player: int, box: Box) -> None:
        state = self._session.view.state
        who = state.player(player)
        ui.panel(box)
        draw_badge(ui, player, (box.x + 48, box.centery), 28)
        rename = partial(ask_name, self.window, who.name, lambda name: self._do(ev.Renamed(player, name)))
        ui.button(who.name, Box(box.x + 96, box.y + 12, 440, 64), rename, size=theme.LARGE)
        level, rest, leave = theme.columns(Box(box.x + 552, box.y + 12, box.w - 568, 64), 3)
        change = partial(ev.Handicapped, player)
        following = next_level(who.handicap, lambda each: allows(state, change(each)))
        draw_level(ui, who.handicap, level, partial(self._do, change(following)), theme.BODY)
        ui.text(level_words(who.handicap), Box(level.x, box.y + 78, 650, 36), 22, theme.MUTED, "left")
        if player in state.racers:
            ui.button("Sit out", rest, self._offer(ev.SatOut(player)))
        else:
            ui.button("Come back", rest, self._offer(ev.CameBack(player)), fill=theme.GOLD)
        ui.button("Leave", leave, self._offer(ev.Left(player)))

    def _offer(self, event: ev.Event) -> Action | None:
        return partial(self._do, event) if allows(self._session.view.state, event) else None
