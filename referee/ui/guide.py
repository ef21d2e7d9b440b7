"""A guide in pictures alone: the figure in the player's colours, ticks, and the next piece's move."""

import math
from dataclasses import replace

import numpy as np

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.pieces import Pose, rotation
from referee.rules.solo.guide import Guide, Help, Slot
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.icons import draw_icon
from referee.ui.kit import Drawn, Part
from referee.ui.puzzle_area import PuzzleArea, draw_tile
from referee.ui.theme import Box, Colour

_CUTS = {Help.CUTS: 7, Help.SOME_CUTS: 3}
_BEAT = 0.9  # seconds for each part of a move
_ROUND_THE_FIGURE = 0.9  # units


def colour_of(slot: Slot) -> Colour:
    blue, green, red = slot.colour or theme.MUTED[::-1]
    return red, green, blue


def guide_picture(
    card: Card,
    guide: Guide,
    time: float,
    turn: float = 0,
    step: Help = Help.COLOURS,
    points: bool = True,
    is_stale: bool = False,
) -> Part:
    """For real pieces, in a box of any size. If it `points`, it acts out the next move.

    Seven right pieces that are no finish yet close up, or come apart if the figure `is_stale`.
    """
    turned = replace(card, pieces=tuple(pose.moved(turn=turn) for pose in card.pieces)) if turn else card

    def paint(canvas: Canvas, box: Box) -> None:
        area = PuzzleArea.around(turned, box, _ROUND_THE_FIGURE)
        seen = _as_seen(guide, turn, area)
        canvas.panel(box, theme.PAPER)
        canvas.surface.set_clip(canvas.pixel_box(box))
        if seen.next or not points:
            draw_places(canvas, area, seen, step)
        else:
            share = theme.ease(time / _BEAT % 2)
            seen = _spread(seen, 0.35 * share if is_stale else 0.15 * (1 - share), area)
        for slot in seen.slots:
            if slot.is_right:
                draw_tile(canvas, area.to_stage(slot.place.corners), colour_of(slot))
        if not is_stale:
            draw_ticks(canvas, area, seen)
        if points:
            draw_move(canvas, area, seen, time)
        canvas.surface.set_clip(None)

    return Drawn(paint)


def _as_seen(guide: Guide, turn: float, area: PuzzleArea) -> Guide:
    """Turned as the player sees it, and with far pieces drawn in to the edge of the picture."""
    low, high = area.to_card(area.box.topleft) + 0.1, area.to_card(area.box.bottomright) - 0.1

    def near(pose: Pose) -> Pose:
        return pose.moved(*(low - pose.corners.min(0)).clip(0) - (pose.corners.max(0) - high).clip(0))

    slots = {
        slot: replace(
            slot, place=slot.place.moved(turn=turn), piece=slot.piece and near(slot.piece.moved(turn=turn))
        )
        for slot in guide.slots
    }
    return Guide(tuple(slots.values()), guide.next and slots[guide.next])


def _spread(guide: Guide, share: float, area: PuzzleArea) -> Guide:
    middle = area.to_card(area.box.center)
    places = (slot.place.moved(*share * (_centre(slot.place) - middle)) for slot in guide.slots)
    return Guide(tuple(replace(slot, place=place) for slot, place in zip(guide.slots, places, strict=True)))


def draw_places(canvas: Canvas, area: PuzzleArea, guide: Guide, step: Help) -> None:
    area.draw_silhouette(canvas, guide.figure[: _CUTS.get(step, 0)])
    for slot in guide.slots if step is Help.COLOURS else ():
        corners = area.to_stage(slot.place.corners)
        canvas.polygon(corners, theme.mix(colour_of(slot), theme.PAPER, 0.55))
        canvas.lines(corners, theme.mix(colour_of(slot), theme.INK, 0.4), 2)


def draw_ticks(canvas: Canvas, area: PuzzleArea, guide: Guide) -> None:
    for slot in guide.slots:
        if slot.is_right:
            _badge(canvas, area, slot.place, "tick", theme.GOOD)


def draw_move(canvas: Canvas, area: PuzzleArea, guide: Guide, time: float) -> None:
    """The piece pulses where it lies. Then a copy flips, turns and slides home, as far as each is needed."""
    if not (slot := guide.next):
        return
    pulse, piece = (1 + math.sin(time * 6)) / 2, slot.piece or slot.place
    home = area.to_stage(slot.place.corners)
    canvas.polygon(home, theme.mix(theme.PAPER, colour_of(slot), 0.3 + 0.4 * pulse))
    _ring(canvas, home, 4)
    acts = ["wait", *["mirror"] * slot.needs_flip, *["turn"] * bool(abs(slot.turn) > 12), "slide", "rest"]
    beat = time / _BEAT % len(acts)
    done = {act: (1 - math.cos(math.pi * min(max(beat - index, 0), 1))) / 2 for index, act in enumerate(acts)}
    for other in guide.in_the_way:
        assert other.piece
        away = _centre(other.piece) - _centre(slot.place) + 1e-3
        pushed = other.piece.corners + 1.5 * away / np.hypot(*away) * theme.ease(beat / 2)
        canvas.shape([area.to_stage(pushed)], colour_of(other), 0.8 * max(0, 1 - beat / 2))
    if not slot.piece:
        return
    shape = piece.corners - _centre(piece)
    lying = area.to_stage(shape * (1 + 0.06 * pulse) + _centre(piece))
    canvas.shape([lying], colour_of(slot), 0.45)
    _ring(canvas, lying, 3 + 3 * pulse)
    shape = shape * (math.cos(math.pi * done.get("mirror", 0)), 1)
    shape = shape @ rotation(slot.turn * done.get("turn", done["slide"])).T
    x, y = _centre(piece) + (_centre(slot.place) - _centre(piece)) * done["slide"]
    canvas.shape([corners := area.to_stage(shape + np.array([x, y]))], colour_of(slot), 0.8)
    canvas.lines(corners, theme.INK, 2)
    act = acts[int(beat)]
    sign = {"mirror": "mirror", "turn": "turn" if slot.turn < 0 else "clockwise"}.get(act, "hand")
    if act != "rest":
        _badge(canvas, area, replace(piece, x=x, y=y), sign, theme.WHITE)


def _centre(pose: Pose) -> Points:
    return np.array([pose.x, pose.y])


def _ring(canvas: Canvas, corners: Points, width: float) -> None:
    """Gold on ink shows against any colour of piece."""
    canvas.lines(corners, theme.INK, width + 3)
    canvas.lines(corners, theme.GOLD, width)


def _badge(canvas: Canvas, area: PuzzleArea, on: Pose, icon: str, fill: Colour) -> None:
    (x, y), radius = area.to_stage(_centre(on)), max(7, round(0.21 * area.unit))
    canvas.circle((x, y), radius + 1.5, theme.INK)
    canvas.circle((x, y), radius, fill)
    draw_icon(canvas, icon, (x, y), round(1.4 * radius), theme.INK)
