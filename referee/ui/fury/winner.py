"""The end of a game."""

from referee.cards.names import card_title
from referee.language import tr
from referee.modes.fury.commentary import champion_line
from referee.records.export import duration
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.fury.players import hand
from referee.ui.headline import headline
from referee.ui.kit import Column, Panel, Part, Row, Text, Title
from referee.ui.seating import Badge


def final_standings(state: State) -> Part:
    ranked = sorted(state.seats, key=lambda player: (state.still_needs(player), -len(state.hand(player))))
    rows = (
        Row(Badge(player, 48), Title(state.names((player,)), align="left", grow=1), hand(state, player, 58))
        for player in ranked
    )
    notes = []
    if timed := [won for won in state.won if won.seconds is not None]:
        best = min(timed, key=lambda won: won.seconds or 0)
        card, name = card_title(best.card.card_id, best.card.card_name), state.names((best.player,))
        time = duration(best.seconds or 0)
        notes.append(tr("Fastest card: {card}, by {name} in {time}", card=card, name=name, time=time))
    return Panel(
        headline(champion_line(state), state.winners[0] if len(state.winners) == 1 else None, size=60),
        Column(*rows, grow=1, width=680),
        *(Text(note, 24, theme.MUTED) for note in notes),
        pad=24,
        grow=1,
    )
