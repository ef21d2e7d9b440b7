"""Pages over a game under way: its players, and overruling the referee."""

from collections.abc import Callable
from functools import partial

from referee.language import tr
from referee.modes.fury.session import GameSession
from referee.rules.fury import events as ev
from referee.rules.fury.options import MAX_PLAYERS, Handicap
from referee.rules.fury.rules import allows
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.app import App
from referee.ui.fury.naming import level_button, level_words, name_button
from referee.ui.fury.turn import player_buttons
from referee.ui.kit import Button, Child, Column, Grid, Panel, Part, Row, Text, Title
from referee.ui.seating import Badge
from referee.ui.widgets import Action
from referee.ui.window import Screen


def may_be_given(state: State) -> list[int]:
    return [player for player in state.seats if allows(state, ev.Awarded(player))]


class OverruleScreen(Screen):
    def __init__(self, session: GameSession, do: Callable[[ev.Event], None]) -> None:
        self._session, self._do = session, do

    def layout(self) -> Part:
        state = self._session.view.state
        if state.match.together:
            clear = partial(self.leave, partial(self._do, ev.Awarded(state.racers[0])))
            answers = Button(tr("Everyone built it!"), clear), Button(tr("Cancel"), self.back, primary=True)
            return self.titled(tr("Overrule"), Row(*answers))
        return self.titled(
            tr("Overrule"),
            Title(tr("Who really won?"), theme.TITLE, theme.GOLD),
            player_buttons(
                state, may_be_given(state), lambda p: self.leave(partial(self._do, ev.Awarded(p)))
            ),
            Row(Button(tr("Cancel"), self.back, primary=True), pad=16),
        )


class RosterScreen(Screen):
    """`add` seats someone at a table with no camera."""

    def __init__(self, app: App, session: GameSession, do: Callable[[ev.Event], None], add: Action) -> None:
        self.app, self._session, self._do, self._add = app, session, do, add

    def layout(self) -> Part:
        seats = Grid((self._seat(player) or Column() for player in range(MAX_PLAYERS)), 1, grow=1)
        done = Button(tr("Back to the game"), self.back, primary=True, size=theme.LARGE)
        return self.titled(tr("Players"), seats, Row(done))

    def _seat(self, player: int) -> Child:
        view = self._session.view
        if player in view.state.seats:
            return self._player(player, view.state)
        if not view.has_camera:
            return player == view.state.free_seat and Column(Row(Button(tr("Add a player"), self._add)))
        words = tr("To join, build the square in view of the camera. A seat is offered between cards.")
        return player == view.state.free_seat and Panel(Text(words, 28, theme.MUTED), fill=theme.DUSK)

    def _player(self, player: int, state: State) -> Part:
        who, change = state.player(player), partial(ev.Handicapped, player)
        controls = Row(
            Badge(player, 56),
            name_button(
                self.app, who.name, partial(self._rename, player), 30, [*map(state.player, state.seats)]
            ),
            level_button(
                who.handicap, lambda to: self._do(change(to)), 26, lambda to: allows(state, change(to))
            ),
            Button(tr("Sit out"), self._offer(ev.SatOut(player)))
            if player in state.racers
            else Button(tr("Come back"), self._offer(ev.CameBack(player)), fill=theme.GOLD),
            Button(tr("Leave"), self._offer(ev.Left(player))),
        )
        return Panel(controls, Text(level_words(who.handicap), 21, theme.MUTED, "right"), gap=6, pad=(16, 8))

    def _rename(self, player: int, name: str, level: Handicap | None) -> None:
        if name != self._session.view.state.player(player).name:
            self._do(ev.Renamed(player, name))
        if level is not None:
            self._do(ev.Handicapped(player, level))

    def _offer(self, event: ev.Event) -> Action | None:
        return partial(self._do, event) if allows(self._session.view.state, event) else None
