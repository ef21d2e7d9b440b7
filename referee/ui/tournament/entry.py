"""Before a tournament: the names, the format and how long it will take."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import pygame

from referee.modes.tournament.evening import SECTION
from referee.rules.tournament.moves import begin
from referee.rules.tournament.standings import heats_left, seconds_left
from referee.rules.tournament.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    ROUNDS,
    SEATS,
    Format,
    Plan,
    Tournament,
)
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.icons import draw_icon
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.tournament.naming import take_names
from referee.ui.tournament.panels import grid, length_words
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_LIST = Box(28, 84, 800, 524)
_LONGEST_TYPED = 400


class EntryScreen(Screen):
    """`draft` is the tournament that would be drawn now. Staff's last press gives it to `drawn`."""

    def __init__(self, app: App, seed: int, drawn: Callable[[Tournament], None], text: str = "") -> None:
        self.app, self._seed, self._drawn, self._given = app, seed, drawn, text
        self.names: list[str] = []
        self.plan = app.settings.read(SECTION, Plan())
        self.draft: Tournament | None = None

    def update(self) -> None:
        text, self._given = self._given, ""
        if text:
            take_names(self.app, text, self.names, self._add)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPTEXT:
            self._given += f"{event.text}\n"
        return False

    def back(self) -> None:
        if self.names:
            answers = (("Stay", None), ("Leave", self.app.pop))
            self.app.push(Question("Leave?", "This list of names will be lost.", answers))
        else:
            self.app.pop()

    def draw(self, ui: Widgets) -> None:
        self.header(
            ui, f"New tournament: {len(self.names)} {'player' if len(self.names) == 1 else 'players'}"
        )
        ui.panel(_LIST, radius=20)
        if not self.names:
            words = f"Type or paste {FEWEST_PLAYERS} to {MOST_PLAYERS} names, with commas or one to a line."
            ui.paragraph(words, _LIST.inflate(-200, 0), theme.LARGE, theme.MUTED)
        for name, cell in zip(self.names, grid(_LIST.inflate(-24, -24), len(self.names)), strict=False):
            is_hovered = ui.area(f"Remove {name}", cell, partial(self._remove, name))
            ui.panel(cell, theme.RAISED if is_hovered else theme.DUSK, 8)
            ui.text(name, Box(cell.x + 10, cell.y, cell.w - 42, cell.h), min(28, cell.h * 0.7), align="left")
            draw_icon(ui, "cross", (cell.right - 17, cell.centery), 16, theme.MUTED)
        typed, pasted = theme.columns(Box(28, 624, 800, 76), 2)
        ui.button("Type a name", typed, self._type, pygame.K_t, primary=self.draft is None)
        ui.button("Paste a list", pasted, self._paste, pygame.K_v)
        self._draw_plan(ui)

    def _draw_plan(self, ui: Widgets) -> None:
        form, seats, rounds = theme.rows(Box(848, 84, 404, 216), 3, 10)
        formats = [(each, each.title()) for each in Format]
        ui.chooser("Format", form, formats, self.plan.format, lambda value: self._choose(format=value))
        counts = [(number, str(number)) for number in SEATS]
        ui.chooser("Sets of pieces", seats, counts, self.plan.seats, lambda value: self._choose(seats=value))
        if self.plan.format is Format.POINTS:
            counts = [(number, str(number)) for number in ROUNDS]
            ui.chooser("Rounds", rounds, counts, self.plan.rounds, lambda value: self._choose(rounds=value))
        ui.panel(Box(848, 312, 404, 296), radius=20)
        about = {
            Format.KNOCKOUT: "Each heat's winner goes on, until one is left.",
            Format.POINTS: "Everyone plays in every round, for 5, 3, 2 and 1 points.",
        }
        ui.paragraph(about[self.plan.format], Box(872, 326, 356, 110), theme.BODY, theme.MUTED)
        if self.draft:
            heats = heats_left(self.draft)
            ui.text(f"{heats} {'heat' if heats == 1 else 'heats'}", Box(860, 456, 380, 56), 40, bold=True)
            length = f"About {length_words(seconds_left(self.draft))}"
            ui.text(length, Box(860, 516, 380, 60), 40, theme.GOLD, bold=True)
        start = partial(self._finish, self.draft) if self.draft else None
        ui.button("Draw the heats", Box(848, 624, 404, 76), start, primary=True, size=30)

    def _type(self) -> None:
        prompt = f"Player {len(self.names) + 1}. Leave it empty when everyone is in."
        self.app.push(NameEntry(prompt, "", self._typed, _LONGEST_TYPED, True))

    def _typed(self, text: str) -> None:
        def add_and_ask_again(names: list[str]) -> None:
            self._add(names)
            if len(self.names) < MOST_PLAYERS:
                self._type()

        if text:
            take_names(self.app, text, self.names, add_and_ask_again)

    def _paste(self) -> None:
        self._given = pygame.scrap.get_text().strip()
        if not self._given:
            self.app.notify("There is no text to paste. Copy the list of names first.")

    def _add(self, names: list[str]) -> None:
        self.names += names
        self._redraft()

    def _remove(self, name: str) -> None:
        self.names.remove(name)
        self._redraft()

    def _choose(self, **change: Any) -> None:
        self.plan = replace(self.plan, **change)
        with self.app.saving():
            self.app.settings.write(SECTION, self.plan)
        self._redraft()

    def _redraft(self) -> None:
        self.draft = begin(self.names, self.plan, self._seed) if len(self.names) >= FEWEST_PLAYERS else None

    def _finish(self, tournament: Tournament) -> None:
        self._drawn(tournament)
        self.app.pop()
