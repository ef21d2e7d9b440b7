"""Many figures in one picture."""

import math
from collections.abc import Sequence

from referee.cards.card import Card
from referee.ui import theme
from referee.ui.cardface import shape_of
from referee.ui.kit import Column, Grid, Part, Title
from referee.ui.kit.stacks import png_of

_CELL = (240, 274)


def contact_sheet(cards: Sequence[Card], fan: bool, names: bool) -> bytes:
    """A PNG. Without `names` the figures are numbered, so that someone can be asked what each shows."""

    def cell(number: int, card: Card) -> Part:
        ink = theme.mix(card.deck.rgb, theme.INK, 0.25) if card.deck and names else theme.INK
        return Column(shape_of(card, fan), Title(card.id if names else str(number), 17, ink), pad=12)

    across = min(len(cards), 10 if len(cards) > 30 else 5)
    sheet = Grid((cell(*each) for each in enumerate(cards, 1)), across, gap=0)
    return png_of(sheet, (across * _CELL[0], math.ceil(len(cards) / across) * _CELL[1]), theme.WHITE)
