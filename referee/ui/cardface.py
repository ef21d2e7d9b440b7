"""Cards and figures on screen."""

import math
from collections.abc import Sequence
from typing import Unpack

import numpy as np
import pygame

from referee.arrays import Points
from referee.cards.card import Card, Deck
from referee.geometry.figure import rings
from referee.geometry.pieces import Pose, rotation
from referee.language import tr
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.icons import draw_icon
from referee.ui.kit import Drawn, Part
from referee.ui.kit.stacks import Sizing
from referee.ui.theme import Box, Colour
from referee.ui.wrapping import width_of


def fit_into(loops: Sequence[Points], box: Box, turn: float = 0.0) -> list[Points]:
    """Turn loops of points together, and scale and shift them to fill a box."""
    turned = [loop @ rotation(turn).T for loop in loops]
    low, high = np.concatenate(turned).min(axis=0), np.concatenate(turned).max(axis=0)
    scale = (box.size / (high - low)).min()
    return [(loop - (low + high) / 2) * scale + box.center for loop in turned]


def draw_pieces(canvas: Canvas, pieces: Sequence[Pose], box: Box, seam: Colour = theme.NIGHT) -> None:
    """A figure in seven colours, as large as the box allows."""
    loops = fit_into([pose.corners for pose in sorted(pieces, key=lambda pose: pose.kind)], box)
    for loop, colour in zip(loops, theme.PIECE_COLOURS, strict=False):
        canvas.shape([loop], colour)
    for loop in loops:
        canvas.lines(loop, seam, max(1.5, min(box.size) / 80))


def figure(pieces: Sequence[Pose], seam: Colour = theme.PANEL) -> Part:
    return Drawn(lambda ui, box: draw_pieces(ui, pieces, box, seam))


def shape_of(card: Card, cuts: bool = False) -> Part:
    """A card's figure alone, for a light ground."""
    return Drawn(lambda ui, box: _draw_shape(ui, card, card.pieces if cuts else (), box))


def _draw_shape(canvas: Canvas, card: Card, cuts: Sequence[Pose], box: Box, turn: float = 0) -> None:
    edges = rings(card.silhouette)
    loops = fit_into(edges + [pose.corners for pose in cuts], box, turn)
    canvas.shape(loops[: len(edges)], theme.INK)
    for loop in loops[len(edges) :]:
        canvas.lines(loop, theme.PAPER, max(1.5, max(box.size) / 120))


def draw_card(
    canvas: Canvas,
    card: Card,
    box: Box,
    cuts: bool,
    turn: float = 0.0,
    flip: float = 1.0,
    hints: int = 0,
    both_ways: bool = False,
) -> None:
    """The Fan side if `cuts`, else the Expert side with as many pieces drawn in as there are `hints`.

    As `flip` runs from 0 to 1 the card turns face up. `both_ways` adds a copy for the far side of the table.
    """
    drawn_in = len(card.pieces) if cuts else min(hints, len(card.pieces))
    if flip < 0.5:
        side = _back_of(canvas, card.deck, box)
    else:
        side = canvas.sprite(
            (card, drawn_in, turn, both_ways),
            box.size,
            lambda sprite: _face(sprite, card, box, drawn_in, turn, both_ways),
        )
    if 0 < flip < 1:
        width = max(1, round(side.width * abs(math.cos(math.pi * flip))))
        side = pygame.transform.scale(side, (width, side.height))
    canvas.place(side, box.center)


def card_face(card: Card, cuts: bool, aspect: float | None = None, **sizing: Unpack[Sizing]) -> Part:
    return Drawn(lambda ui, box: draw_card(ui, card, box, cuts), aspect, **sizing)


def card_back(deck: Deck | None, aspect: float | None = None) -> Part:
    return Drawn(lambda ui, box: ui.place(_back_of(ui, deck, box), box.center), aspect)


def _back_of(canvas: Canvas, deck: Deck | None, box: Box) -> pygame.Surface:
    return canvas.sprite(("back", deck), box.size, lambda sprite: _back(sprite, deck, box))


def _back(canvas: Canvas, deck: Deck | None, box: Box) -> None:
    whole, unit = Box((0, 0), box.size), min(box.size) / 100
    fill = deck.rgb if deck else theme.RAISED
    canvas.panel(whole, theme.PAPER, 6 * unit)
    canvas.panel(whole.inflate(-6 * unit, -6 * unit), fill, 4 * unit)
    centre = (whole.centerx, whole.centery - 6 * unit)
    diamond = np.array([(0, -1), (1, 0), (0, 1), (-1, 0)]) * 36 * unit + centre
    canvas.shape([diamond], theme.mix(fill, theme.INK, 0.22))
    draw_icon(canvas, deck or "pieces", centre, 34 * unit, theme.PAPER)
    band = Box(6 * unit, whole.bottom - 19 * unit, whole.w - 12 * unit, 12 * unit)
    canvas.text(deck.theme_title if deck else tr("Tangram"), band, 9 * unit, theme.ink_on(fill), bold=True)


def _face(canvas: Canvas, card: Card, box: Box, drawn_in: int, turn: float, both_ways: bool) -> None:
    whole, unit = Box((0, 0), box.size), min(box.size) / 100
    fill = card.deck.rgb if card.deck else theme.RAISED
    canvas.panel(whole, fill, 6 * unit)
    paper = Box(2.5 * unit, 2.5 * unit, whole.w - 5 * unit, whole.h - 15 * unit)
    canvas.panel(paper, theme.PAPER, 4 * unit)
    band = Box(14 * unit, paper.bottom, whole.w - 28 * unit, 12.5 * unit)
    # On a small card, a long name is better tiny than cut short.
    size = np.clip((band.w - 1) / max(width_of(card.title, 1, bold=True), 1), 3.5 * unit, 7.5 * unit)
    canvas.text(card.title, band, float(size), theme.ink_on(fill), bold=True)
    draw_icon(canvas, card.deck or "pieces", (8.5 * unit, band.centery), 8 * unit, theme.ink_on(fill))
    cuts = sorted(card.pieces, key=lambda pose: -pose.polygon.area)[:drawn_in]
    room = paper.inflate(-10 * unit, -10 * unit)
    places = [room]
    if both_ways:
        wide, tall = np.ptp(np.concatenate(fit_into(rings(card.silhouette), room, turn)), axis=0)
        half = (
            room.inflate(0, -room.h / 2 - 2.5 * unit)
            if wide > tall
            else room.inflate(-room.w / 2 - 2.5 * unit, 0)
        )
        places = [half.move_to(bottomright=room.bottomright), half.move_to(topleft=room.topleft)]
    for half_turns, place in enumerate(places):
        _draw_shape(canvas, card, cuts, place, turn + 180 * half_turns)
