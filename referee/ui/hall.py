"""The Hall of Fame."""

from functools import partial

import pygame

from referee.language import later, shown_name, tr
from referee.records import export
from referee.records.hall import Board, Entry
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.forgetting import ask_to_forget
from referee.ui.kit import (
    Button,
    Child,
    Column,
    Icon,
    IconButton,
    Panel,
    Part,
    Row,
    Space,
    Text,
    Title,
    Words,
    tabs,
)
from referee.ui.people import avatar
from referee.ui.profiles import ProfilesScreen
from referee.ui.ranking import ranking
from referee.ui.window import Screen

_ROWS = 8
_EARNED_BY = {
    Board.REAL_RUNS: later("Clear a level against the clock with real pieces."),
    Board.SCREEN_RUNS: later("Clear a level against the clock with on-screen pieces."),
    Board.REAL_PRACTICE: later("Practise a card with real pieces."),
    Board.SCREEN_PRACTICE: later("Practise a card with on-screen pieces."),
    Board.FURY_WINS: later("Win a game of Tangram Fury."),
    Board.FASTEST_CARDS: later("Win a card in a game of Tangram Fury."),
    Board.CAFE: later("Finish a card in café mode."),
}

Listing = tuple[Board, bool | None]  # A board, and whether its ticks were on, where that parts it in two.

_PIECES = (later("Real, with ticks"), later("Real, no ticks"), later("On screen"))
_TABS: dict[tuple[Listing, ...], Words] = {
    ((Board.REAL_RUNS, True), (Board.REAL_RUNS, False), (Board.SCREEN_RUNS, None)): later("Runs"),
    ((Board.REAL_PRACTICE, True), (Board.REAL_PRACTICE, False), (Board.SCREEN_PRACTICE, None)): later(
        "Practice"
    ),
    ((Board.FURY_WINS, None),): later("Fury wins"),
    ((Board.FASTEST_CARDS, None),): later("Fastest cards"),
    ((Board.CAFE, None),): later("Café"),
}
_LISTINGS = [listing for tab in _TABS for listing in tab]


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

    def enter(self) -> None:
        self._read()

    def layout(self) -> Part:
        listing, first = (self.board, self.aided), self.page * _ROWS
        tab, shown = next(tab for tab in _TABS if listing in tab), self.entries[first:]
        nobody = Column(
            Icon("cup", 150, theme.RAISED),
            Title(tr("Nobody yet")),
            Text(_EARNED_BY[self.board], 24, theme.MUTED),
        )
        higher = partial(self._turn_page, -1) if self.page else None
        lower = partial(self._turn_page, 1) if len(shown) > _ROWS else None
        foot = Row(
            len(tab) > 1 and tabs(zip(tab, _PIECES, strict=True), listing, self._show),
            Space(),
            bool(higher or lower)
            and IconButton(tr("Previous page"), higher, pygame.K_PAGEUP, icon="left", width=72),
            bool(higher or lower)
            and IconButton(tr("Next page"), lower, pygame.K_PAGEDOWN, icon="right", width=72),
            height=52,
        )
        return self.titled(
            tr("Hall of Fame"),
            tabs(_TABS.items(), tab, lambda tab: self._show(*tab)),
            Panel(
                ranking(shown, _ROWS, self.marked, first + 1, self._more, self._face) if shown else nobody,
                grow=1,
            ),
            foot,
            tools=[
                Button(
                    tr("Players"), lambda: self.app.push(ProfilesScreen(self.app)), pygame.K_w, primary=True
                )
            ],
        )

    def _more(self, entry: Entry) -> list[Part]:
        delete = IconButton(
            f"Delete {entry.id}", partial(self._ask, entry), fill=theme.PANEL, icon="cross", size=22
        )
        return [Text(export.day_of(entry), 21, theme.MUTED, lines=1), delete]

    def _face(self, entry: Entry) -> Child:
        return entry.board is not Board.CAFE and avatar(self.app, entry.name, 40)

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
        name, what = shown_name(entry.name), tr("This entry")
        words = tr("Delete this entry for good, or forget {name} altogether?", name=name)
        if entry.board is Board.FURY_WINS:
            what = tr("One win")
            words = tr("Delete one win for good, or forget {name} altogether?", name=name)
        forget = partial(ask_to_forget, self.app, entry.name, self._read)
        answers = (tr("Keep"), None), (what, partial(self._delete, entry)), (tr("This person"), forget)
        self.app.push(Question(tr("Delete?"), words, answers))

    def _delete(self, entry: Entry) -> None:
        with self.app.saving():
            self.app.hall.delete_entry(entry.id)
        self._read()
