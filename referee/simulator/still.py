"""One rendered picture of a table, with the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from referee.arrays import Image, Points
from referee.cards.card import Card
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.table.reports import Seat
from referee.vision.scene import SeenPiece


@dataclass(frozen=True, eq=False)
class Still:
    """`sets` holds the true top faces of each seat's own pieces, hidden or not; a stray is in none."""

    image: Image
    sets: tuple[tuple[SeenPiece, ...], ...]
    seats: tuple[Seat, ...]
    card_corners: Points | None

    @property
    def pieces(self) -> tuple[SeenPiece, ...]:
        return tuple(piece for pieces in self.sets for piece in pieces)


def table(
    card: Card | Sequence[Card],
    *,
    moved: bool = False,
    stacked: bool = False,
    missing: bool = False,
    mirrored: bool = False,
    turned: bool = False,
    extra: bool = False,
    scattered: bool = False,
    stray: bool = False,
    hand: bool = False,
    look: str | Sequence[str] = "seven-colours",
    surface: str = "white",
    tilt: float = 0.0,
    turn: float | None = None,
    sloppiness: float = 0.5,
    light: float = 1.0,
    size: tuple[int, int] | None = None,
    unit: float | None = None,
    printed: Card | Image | None = None,
    fan: bool = False,
    seed: int = 0,
) -> Still:
    """The card built at one seat, or each of several cards at its own. Every seat gets the same faults."""
    cards = [card] if isinstance(card, Card) else card
    mistakes = [
        kind
        for kind, made in zip(Mistake, (moved, stacked, missing, mirrored, turned, extra), strict=True)
        if made
    ]
    if len(mistakes) > 1:
        raise ValueError("choose one of moved, stacked, missing, mirrored, turned and extra")
    if size is None:
        size = (
            (1920, 1080)
            if len(cards) > 2
            else (800, 600)
            if len(cards) == 1 and printed is None
            else (1280, 720)
        )
    live = LiveTable(len(cards), size, 1, look, surface, tilt, sloppiness, unit, seed=seed)
    live.set_light(light)
    for player, built in zip(live.players, cards, strict=True):
        if scattered:
            player.scatter(seconds=0)
        else:
            player.place(built, mistake=next(iter(mistakes), None), turn=turn)
        if stray:
            player.receive_stray()
        if hand:
            player.cover()
    if printed is not None:
        live.lay_card(printed, fan)
    image = next(iter(live)).image
    return Still(image, tuple(map(live.pieces_at, range(len(cards)))), live.seats, live.card_corners)
