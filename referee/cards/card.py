"""A card: the silhouette to build and, where known, one way to build it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from shapely.geometry.base import BaseGeometry

from referee.geometry.alignment import Outline
from referee.geometry.figure import SEAM, SQUARE, Figure, at_origin, silhouette
from referee.geometry.pieces import Pose
from referee.language import later, looked_up

OWN_PREFIX = "my-"  # No shipped id starts so, now or later: a user's card never loses its id.
NAME_CONTEXT = "a card's name"
UNKNOWN_CARD = "Your card"  # One that the camera reads, and no deck has.


class Deck(StrEnum):
    BLUE = "blue"
    RED = "red"
    YELLOW = "yellow"
    GREEN = "green"

    @property
    def theme(self) -> str:
        """In English, for programs."""
        return _LOOKS[self][0].english

    @property
    def theme_title(self) -> str:
        return _LOOKS[self][0]()

    @property
    def rgb(self) -> tuple[int, int, int]:
        return _LOOKS[self][1]


_LOOKS = {
    Deck.BLUE: (later("Fish & Birds"), (38, 120, 214)),
    Deck.RED: (later("Objects & Shapes"), (218, 58, 54)),
    Deck.YELLOW: (later("People"), (246, 190, 40)),
    Deck.GREEN: (later("Animals"), (44, 160, 92)),
}


@dataclass(frozen=True)
class Card:
    """`pieces` is empty for a card known only by its `traced` outline, which has area 8."""

    id: str
    name: str
    pieces: Figure
    deck: Deck | None = None
    difficulty: float | None = None
    twin: str | None = None
    traced: BaseGeometry | None = None

    @classmethod
    def of(cls, card_id: str, name: str, pieces: Sequence[Pose], deck: Deck | None = None) -> Card:
        return cls(card_id, name, at_origin(pieces), deck)

    @property
    def title(self) -> str:
        """Its `name` in the user's language."""
        return card_title(self.id, self.name)

    @cached_property
    def silhouette(self) -> BaseGeometry:
        return silhouette(self.pieces) if self.traced is None else self.traced

    @cached_property
    def outline(self) -> Outline:
        """What builds are judged against. Slits that a drawing left between pieces are no part of it."""
        return Outline(silhouette(self.pieces, SEAM) if self.traced is None else self.traced)

    def turned(self, degrees: float) -> Card:
        """Clockwise. It must have pieces."""
        return replace(self, pieces=at_origin([pose.moved(turn=degrees) for pose in self.pieces]))

    @cached_property
    def mirrored(self) -> Card:
        traced = None if self.traced is None else self.outline.mirrored.shape
        return replace(self, pieces=tuple(pose.mirrored() for pose in self.pieces), traced=traced)


def card_title(card_id: str | None, name: str) -> str:
    """Records keep a card's English name. One that the user gave stays as it is."""
    return name if (card_id or "").startswith(OWN_PREFIX) else looked_up(NAME_CONTEXT, name)


OPENING_SQUARE = Card.of("opening-square", "The square", SQUARE)
