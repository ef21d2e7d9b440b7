"""The Hall of Fame."""

from collections.abc import Sequence
from functools import partial

import pygame

from referee.records import export
from referee.records.hall import Board, Entry
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.forgetting import ask_to_forget
from referee.ui.icons import draw_icon
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_ROWS = 8
_MEDALS = (theme.GOLD, (205, 212, 228), (226, 152, 98))
_EARNED_BY = {
    Board.REAL_RUNS: "Clear a level against the clock with real pieces.",
    Board.SCREEN_RUNS: "Clear a level against the clock with on-screen pieces.",
    Board.REAL_PRACTICE: "Practise a card with real pieces.",
    Board.SCREEN_PRACTICE: "Practise a card with on-screen pieces.",
    Board.FURY_WINS: "Win a game of Tangram Fury.",
    Board.FASTEST_CARDS: "Win a card in a game of Tangram Fury.",
    Board.CAFE: "Finish a card in café mode.",
}

Listing = tuple[Board, bool | None]  # A board, and whether its ticks were on, where that parts it in two.


def _by_pieces(real: Board, on_screen: Board) -> dict[str, Listing]:
    return {"Real, with ticks": (real, True), "Real, no ticks": (real, False), "On screen": (on_screen, None)}


_TABS: dict[str, dict[str, Listing]] = {
    "Runs": _by_pieces(Board.REAL_RUNS, Board.SCREEN_RUNS),
    "Practice": _by_pieces(Board.REAL_PRACTICE, Board.SCREEN_PRACTICE),
    **{board.heading: {"": (board, None)} for board in (Board.FURY_WINS, Board.FASTEST_CARDS, Board.CAFE)},
}
_LISTINGS = [listing for tab in _TABS.values() for listing in tab.values()]


def draw_ranking(
    ui: Widgets, entries: Sequence[Entry], box: Box, count: int, marked: int | None = None, first: int = 1
) -> list[Box]:
    """`count` rows, filled or not. Returns the rows' boxes."""
    boxes = theme.rows(box, count, 8)
    for index, row in enumerate(boxes):
        entry = entries[index] if index < len(entries) else None
        is_marked = entry is not None and entry.id == marked
        ui.panel(row, theme.RAISED if is_marked else theme.DUSK, 12)
        if is_marked:
            ui.frame(row, theme.GOLD)
        _draw_place(ui, first + index, row, entry is not None)
        if entry:
            _draw_entry(ui, entry, Box(row.x + 66, row.y, row.w - 84, row.h))
    return boxes


def _draw_place(ui: Widgets, place: int, row: Box, is_taken: bool) -> None:
    has_medal = is_taken and place <= len(_MEDALS)
    if has_medal:
        ui.circle((row.x + 33, row.centery), 20, _MEDALS[place - 1])
    ink = theme.INK if has_medal else theme.MUTED if is_taken else theme.RAISED
    ui.text(str(place), Box(row.x + 8, row.y, 50, row.h), 24, ink, bold=True)


def _draw_entry(ui: Widgets, entry: Entry, row: Box) -> None:
    detail, result = export.cells(entry)
    if entry.levels:
        detail += " level" if entry.levels == 1 else " levels"
    if entry.board is Board.FURY_WINS:
        result += " win" if entry.score == 1 else " wins"
    width = ui.width_of(result, 28, bold=True) + 4
    ui.text(result, Box(row.right - width, row.y, width, row.h), 28, theme.GOLD, "right", bold=True)
    if row.w > 800:
        ui.text(entry.public_name, Box(row.x, row.y, 420, row.h), 28, align="left", bold=True)
        ui.text(detail, Box(row.x + 440, row.y, 290, row.h), 23, theme.MUTED, "left")
        ui.text(export.day_of(entry), Box(row.x + 740, row.y, 140, row.h), 21, theme.MUTED, "left")
    else:
        room = row.w - width - 12
        ui.text(entry.public_name, Box(row.x, row.centery - 28, room, 32), 25, align="left", bold=True)
        ui.text(detail, Box(row.x, row.centery + 4, room, 22), 18, theme.MUTED, "left")


class HallScreen(Screen):
    """Opens on the page that holds the `marked` entry."""

    def __init__(
        self, app: App, board: Board | None = None, marked: int | None = None, aided: bool = True
    ) -> None:
        self.app, self.marked = app, marked
        self.board, self.aided = _LISTINGS[0]
        self.entries: list[Entry] = []
        self.page = 0
        with app.saving():
            asked = [each for each in _LISTINGS if each in ((board, aided), (board, None))]
            self._show(*(asked or _LISTINGS))
            rank = app.hall.rank(self.board, marked, aided=self.aided) if marked else None
            self.page = ((rank or 1) - 1) // _ROWS
            self._read()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Hall of Fame")
        self._draw_tabs(ui)
        ui.panel(Box(28, 152, 1224, 492), radius=20)
        shown = self.entries[self.page * _ROWS :]
        if not shown:
            draw_icon(ui, "cup", (640, 330), 150, theme.RAISED)
            ui.text("Nobody yet", Box(28, 420, 1224, 56), theme.LARGE, bold=True)
            ui.text(_EARNED_BY[self.board], Box(28, 476, 1224, 40), 24, theme.MUTED)
            return
        rows = draw_ranking(ui, shown, Box(44, 166, 1132, 464), _ROWS, self.marked, self.page * _ROWS + 1)
        for entry, row in zip(shown, rows, strict=False):
            box = Box(row.right + 8, row.y, 52, row.h)
            ui.button(f"Delete {entry.id}", box, partial(self._ask, entry), fill=theme.DUSK, icon="cross")
        if self.page or len(shown) > _ROWS:
            higher = partial(self._turn_page, -1) if self.page else None
            lower = partial(self._turn_page, 1) if len(shown) > _ROWS else None
            ui.button("Higher", Box(800, 656, 220, 52), higher, pygame.K_PAGEUP, size=22)
            ui.button("Lower", Box(1032, 656, 220, 52), lower, pygame.K_PAGEDOWN, size=22)

    def _draw_tabs(self, ui: Widgets) -> None:
        shown, boxes = (self.board, self.aided), theme.columns(Box(28, 84, 1224, 56), len(_TABS), 10)
        for (title, tab), box in zip(_TABS.items(), boxes, strict=True):
            is_open = shown in tab.values()
            ui.button(
                title, box, partial(self._show, *tab.values()), fill=theme.PAPER if is_open else None, size=23
            )
            if is_open and len(tab) > 1:
                for (label, listing), part in zip(
                    tab.items(), theme.columns(Box(28, 656, 730, 52), 3, 10), strict=True
                ):
                    fill = theme.PAPER if listing == shown else None
                    ui.button(label, part, partial(self._show, listing), fill=fill, size=22)

    def _show(self, *listings: Listing) -> None:
        """The first of them that has an entry."""
        with self.app.saving():
            filled = (each for each in listings if self.app.hall.top(each[0], 1, aided=each[1]))
            self.board, self.aided = next(filled, listings[0])
        self.page = 0
        self._read()

    def _turn_page(self, step: int) -> None:
        self.page += step
        self._read()

    def _read(self) -> None:
        with self.app.saving():
            self.entries = self.app.hall.top(self.board, (self.page + 1) * _ROWS + 1, aided=self.aided)
        self.page = min(self.page, max(0, len(self.entries) - 1) // _ROWS)

    def _ask(self, entry: Entry) -> None:
        what = "One win" if entry.board is Board.FURY_WINS else "This entry"
        answers = (
            ("Keep", None),
            (what, partial(self._delete, entry)),
            ("This person", partial(ask_to_forget, self.app, entry.name, self._read)),
        )
        message = f"Delete {what.lower()} for good, or forget {entry.name} altogether?"
        self.app.push(Question("Delete?", message, answers))

    def _delete(self, entry: Entry) -> None:
        with self.app.saving():
            self.app.hall.delete_entry(entry.id)
        self._read()
