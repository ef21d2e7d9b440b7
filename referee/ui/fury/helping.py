"""Beside the card: each Little player's guide, and a chaser's pieces against their extra seconds."""

import math

from referee.language import seconds, tr
from referee.modes.fury.view import GameView
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import figure
from referee.ui.guide import guide_picture
from referee.ui.kit import Bar, Child, Column, Grid, Icon, Panel, Part, Row, Text, Title
from referee.ui.mirror import pips
from referee.ui.people import avatar
from referee.ui.seating import Badge


def has_guides(view: GameView) -> bool:
    return any(view.state.player(player).handicap.is_little for player in view.state.racers)


def guides(app: App, view: GameView) -> Child:
    """With no camera to follow the pieces, a guide is the figure in colours."""
    state, card = view.state, view.card
    players = [p for p in state.builders if state.player(p).handicap.is_little]
    if not (players and view.running and card and card.pieces):
        return None

    def guide(player: int) -> Part:
        shown, who = view.guides[player], (Badge(player, 30), avatar(app, state.player(player).name, 30))
        name = Row(*who, Title(state.names((player,)), 22, align="left", grow=1), gap=6)
        picture = guide_picture(shown.card, shown.guide, app.time, shown.turn)
        return Panel(name, picture, frame=theme.SEAT_COLOURS[player], pad=8, gap=4)

    own = [guide(player) for player in players if player in view.guides]
    pictures = own or [Panel(figure(card.pieces, theme.PAPER), fill=theme.PAPER)]
    warning = Row(
        Icon("eye", 24, theme.MUTED), Text(tr("Everyone can see this guide"), 20, theme.MUTED), gap=8
    )
    return Column(Grid(pictures, min(len(pictures), 2), gap=6, grow=1), warning, gap=2, grow=3)


def chase(view: GameView, clock: float) -> Child:
    state = view.state

    def chaser(player: int) -> Part:
        left, shown = max(state.deadline(player) - clock, 0), view.guides.get(player)
        return Column(
            Row(
                Badge(player, 30),
                Title(state.names((player,)), 26, align="left", grow=1),
                Title(seconds(math.ceil(left), 0), 30, theme.GOLD),
                gap=8,
            ),
            pips(shown.guide.count, theme.GOOD) if shown else None,
            Row(Bar(left / (state.deadline(player) - state.race.led_at), grow=1, height=16)),
            gap=4,
        )

    if not (view.running and state.chasers):
        return None
    return Panel(
        Text(tr("There is still time!"), 24, theme.GOOD),
        *map(chaser, state.chasers),
        fill=theme.RAISED,
        pad=12,
        gap=6,
    )
