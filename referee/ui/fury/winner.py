"""The end of a game."""

from referee.modes.fury.commentary import champion_line
from referee.records.export import duration
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.fury.players import draw_badge, draw_hand
from referee.ui.icons import draw_icon
from referee.ui.theme import Box
from referee.ui.widgets import Widgets


def draw_winner(ui: Widgets, state: State) -> None:
    ui.panel(Box(200, 90, 880, 506), radius=24)
    ui.circle((640, 82), 62, theme.GOLD)
    draw_icon(ui, "cup", (640, 84), 76, theme.INK)
    ui.text(champion_line(state), Box(230, 144, 820, 86), 72, theme.GOLD, bold=True)
    ranked = sorted(state.seats, key=lambda player: (state.still_needs(player), -len(state.hand(player))))
    for rank, player in enumerate(ranked):
        top = 262 + rank * 70 + (4 - len(ranked)) * 35
        draw_badge(ui, player, (340, top + 32), 24)
        ui.text(state.names((player,)), Box(380, top, 290, 64), theme.LARGE, align="left", bold=True)
        draw_hand(ui, state, player, Box(684, top, 280, 62))
    if any(map(state.was_helped, state.winners)):
        ui.text("Won with help, so it is not in the Hall of Fame", Box(230, 226, 820, 30), 22, theme.MUTED)
    if timed := [won for won in state.won if won.seconds is not None]:
        best = min(timed, key=lambda won: won.seconds or 0)
        who, time = state.names((best.player,)), duration(best.seconds or 0)
        ui.text(
            f"Fastest card: {best.card.card_name}, by {who} in {time}",
            Box(230, 548, 820, 40),
            colour=theme.MUTED,
        )
