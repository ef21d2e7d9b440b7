"""The end of a game."""

from referee.cards.names import card_title
from referee.language import tr
from referee.modes.fury.commentary import champion_line
from referee.records.export import duration
from referee.rules.fury.state import State
from referee.ui import theme
from referee.ui.fury.keepsake import Keepsake
from referee.ui.fury.players import hand
from referee.ui.headline import headline
from referee.ui.kit import Column, Panel, Part, Row, Space, Text


def final_standings(state: State, keepsake: Keepsake) -> Part:
    ranked = sorted(state.seats, key=lambda player: (state.still_needs(player), -len(state.hand(player))))
    rows = (Column(keepsake.who(state, p), Row(hand(state, p), place="start"), gap=4) for p in ranked)
    notes = []
    if timed := [won for won in state.won if won.seconds is not None]:
        best = min(timed, key=lambda won: won.seconds or 0)
        card, name = card_title(best.card.card_id, best.card.card_name), state.names((best.player,))
        time = duration(best.seconds or 0)
        notes.append(tr("Fastest card: {card}, by {name} in {time}", card=card, name=name, time=time))
    winner = state.winners[0] if len(state.winners) == 1 and not state.match.together else None
    scores = Panel(*rows, Space(), *(Text(note, 20, theme.MUTED) for note in notes), width=290)
    return Column(
        headline(champion_line(state), winner, bool(state.winners)),
        Row(scores, keepsake.gallery(state), grow=1),
        grow=1,
    )
