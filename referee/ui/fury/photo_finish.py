"""After each race: the winning frame with the card's outline, the time, and how close the others were."""

import numpy as np

from referee.arrays import Region
from referee.modes.fury.commentary import outcome
from referee.modes.fury.standings import Standings
from referee.modes.fury.view import GameView
from referee.rules.fury.state import State
from referee.table.reports import Finish
from referee.ui import theme
from referee.ui.cardface import draw_card, draw_card_back
from referee.ui.fury.players import draw_badge
from referee.ui.fury.turn import BOARD, line
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_PHOTO = Box(BOARD.x, 160, 450, 404)
_FIGURES = Box(866, 160, 386, 404)


def draw_photo(ui: Widgets, picture: PictureView, finish: Finish, box: Box) -> None:
    ui.panel(box, theme.PAPER, 12)
    room = Box(box.x + 10, box.y + 10, box.w - 20, box.h - 48)
    picture.draw(ui, finish.frame.image, room, _around(finish, room.w / room.h))
    picture.outline(ui, finish.verdict.outline, theme.INK, 6)
    picture.outline(ui, finish.verdict.outline, theme.GOOD, 3)
    ui.text("Photo finish", Box(box.x, room.bottom, box.w, 36), 22, theme.INK, bold=True)


def draw_result(ui: Widgets, view: GameView, picture: PictureView) -> None:
    state = view.state
    ui.text(
        outcome(state), line(84, 64), theme.TITLE, theme.GOLD if state.race.first else theme.WHITE, bold=True
    )
    if view.standings.photo:
        draw_photo(ui, picture, view.standings.photo, _PHOTO)
    elif view.card:
        draw_card(ui, view.card, _PHOTO, cuts=True)
    else:
        draw_card_back(ui, state.colour, _PHOTO)
    ui.panel(_FIGURES)
    ui.clock(state.race.seconds, Box(_FIGURES.x, _FIGURES.y + 14, _FIGURES.w, 96), 84)
    ui.text(
        _margin(state, view.standings),
        Box(_FIGURES.x + 14, _FIGURES.y + 112, _FIGURES.w - 28, 40),
        colour=theme.GOLD,
    )
    _draw_standings(ui, state, view.standings)


def _around(finish: Finish, aspect: float) -> Region | None:
    if not finish.verdict.outline:
        return None
    points, (height, width) = np.concatenate(finish.verdict.outline), finish.frame.image.shape[:2]
    span = np.ptp(points, axis=0) * 1.3
    tall = min(max(span[1], span[0] / aspect), height)
    crop = Box(0, 0, min(tall * aspect, width), tall)
    crop.center = ((points.min(axis=0) + points.max(axis=0)) / 2).tolist()
    return Region(*map(int, crop.clamp(0, 0, width, height)))


def _margin(state: State, standings: Standings) -> str:
    if state.race.awarded:
        return "By the players' decision"
    if not state.race.first:
        return "Nobody finished"
    if len(state.race.first) > 1:
        return "A card each" if state.takers else "A new card decides"
    gaps = [gap for player, gap in standings.behind.items() if player not in state.race.first]
    if gaps:
        return f"Won by {min(gaps):.2f} s" if min(gaps) > 0 else "First to make a good call"
    return "Nobody else has finished" if standings.photo and len(state.seats) > 1 else ""


def _draw_standings(ui: Widgets, state: State, standings: Standings) -> None:
    def place(player: int) -> tuple[float, float]:
        return abs(standings.behind.get(player, np.inf)), -standings.closeness.get(player, 0.0)

    for rank, player in enumerate(sorted(state.seats, key=place)):
        row = Box(_FIGURES.x + 16, _FIGURES.y + 166 + rank * 58, _FIGURES.w - 32, 36)
        behind, share = standings.behind.get(player), standings.closeness.get(player, 0.0)
        words = f"{share:.0%} covered" if share else ""
        if behind is not None:
            words = f"{behind:+.2f} s" if behind else "Done"
        draw_badge(ui, player, (row.x + 18, row.y + 24), 17)
        ui.text(state.names((player,)), Box(row.x + 46, row.y, 156, row.h), 26, align="left", bold=True)
        ui.text(words, Box(row.right - 150, row.y, 150, row.h), 24, theme.MUTED, "right")
        bar = Box(row.x + 46, row.bottom + 2, row.w - 46, 8)
        ui.panel(bar, theme.DUSK, 4)
        if filled := bar.w * (share if behind is None else 1):
            ui.panel(Box(bar.topleft, (filled, bar.h)), theme.SEAT_COLOURS[player], 4)
