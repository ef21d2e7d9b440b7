"""Before a tournament: the names, the format and how long it will take."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame

from referee.modes.tournament.evening import SECTION
from referee.name_lists.sheets import SUFFIXES
from referee.records.names import name_key
from referee.rules.tournament.moves import begin
from referee.rules.tournament.standings import heats_left, seconds_left, took_part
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
from referee.ui.cards.files import FilePicker
from referee.ui.dialogs import Question
from referee.ui.icons import draw_icon
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.tournament.naming import correct_name, take_list, take_names
from referee.ui.tournament.options import OptionsScreen
from referee.ui.tournament.panels import grid, length_words
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_LIST = Box(28, 84, 800, 524)
_LONGEST_TYPED = 400


class EntryScreen(Screen):
    """`draft` is the tournament that would be drawn now. Staff's last press gives it to `drawn`."""

    def __init__(
        self,
        app: App,
        seed: int,
        drawn: Callable[[Tournament], None],
        given: str | Path,
        last: Tournament | None,
    ) -> None:
        self.app, self._seed, self._drawn, self._given = app, seed, drawn, given
        self.names: list[str] = []
        self.plan = app.settings.read(SECTION, Plan())
        self.title, self.season = "", last.season if last else ""
        self.draft: Tournament | None = None
        self._regulars = (
            [last.names[each] for each in sorted(took_part(last) - {*last.forgotten})] if last else []
        )

    def update(self) -> None:
        given, self._given = self._given, ""
        if given:
            self._take_list(given)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPFILE:
            self._given = Path(event.file)
        elif event.type == pygame.DROPTEXT and isinstance(self._given, str):
            self._given += f"{event.text}\n"  # It comes a line at a time.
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
            words = (
                f"Type {FEWEST_PLAYERS} to {MOST_PLAYERS} names, paste a list, or drop a spreadsheet here."
            )
            ui.paragraph(words, _LIST.inflate(-200, 0), theme.LARGE, theme.MUTED)
        for (player, name), cell in zip(
            enumerate(self.names), grid(_LIST.inflate(-24, -24), len(self.names)), strict=False
        ):
            correct = partial(correct_name, self.app, self.names, player, partial(self._rename, player))
            is_hovered = ui.area(f"Correct {name}", cell, correct)
            is_going = ui.area(
                f"Remove {name}", Box(cell.right - 36, cell.y, 36, cell.h), partial(self._remove, name)
            )
            ui.panel(cell, theme.RAISED if is_hovered else theme.DUSK, 8)
            ui.text(name, Box(cell.x + 10, cell.y, cell.w - 42, cell.h), min(28, cell.h * 0.7), align="left")
            draw_icon(
                ui, "cross", (cell.right - 17, cell.centery), 16, theme.BAD if is_going else theme.MUTED
            )
        typed, pasted, opened, again = theme.columns(Box(28, 624, 800, 76), 4, 8)
        ui.button("Type a name", typed, self._type, pygame.K_t, primary=self.draft is None, size=22)
        ui.button("Paste a list", pasted, self._paste, pygame.K_v, size=22)
        ui.button("Open a file", opened, self._pick_file, pygame.K_o, size=22)
        ui.button("Last players", again, self._add_regulars if self._regulars else None, pygame.K_l, size=22)
        self._draw_plan(ui)

    def _draw_plan(self, ui: Widgets) -> None:
        form, seats, rounds, more = theme.rows(Box(848, 84, 404, 280), 4, 8)
        formats = [(each, each.title()) for each in Format]
        ui.chooser("Format", form, formats, self.plan.format, lambda value: self._choose(format=value))
        counts = [(number, str(number)) for number in SEATS]
        ui.chooser("Sets of pieces", seats, counts, self.plan.seats, lambda value: self._choose(seats=value))
        if self.plan.format is Format.POINTS:
            counts = [(number, str(number)) for number in ROUNDS]
            ui.chooser("Rounds", rounds, counts, self.plan.rounds, lambda value: self._choose(rounds=value))
        ui.button(
            "Cards, time and title",
            more if self.plan.format is Format.POINTS else rounds,
            self._show_options,
            size=23,
        )
        ui.panel(Box(848, 376, 404, 232), radius=20)
        about = {
            Format.KNOCKOUT: "Each heat's winner goes on, until one is left.",
            Format.POINTS: "Everyone plays in every round, for 5, 3, 2 and 1 points.",
        }
        ui.paragraph(about[self.plan.format], Box(872, 386, 356, 96), 24, theme.MUTED)
        if self.draft:
            heats = heats_left(self.draft)
            ui.text(f"{heats} {'heat' if heats == 1 else 'heats'}", Box(860, 484, 380, 52), 40, bold=True)
            length = f"About {length_words(seconds_left(self.draft))}"
            ui.text(length, Box(860, 538, 380, 56), 40, theme.GOLD, bold=True)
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
            take_list(self.app, text, self.names, add_and_ask_again)

    def _paste(self) -> None:
        self._given = pygame.scrap.get_text().rstrip()  # A tab at the start is an empty cell.
        if not self._given:
            self.app.notify("There is no text to paste. Copy the list of names first.")

    def _pick_file(self) -> None:
        self.app.push(FilePicker(self._take_list, "a list of players", SUFFIXES, "Downloads"))

    def _take_list(self, source: str | Path) -> None:
        take_list(self.app, source, self.names, self._add)

    def _add_regulars(self) -> None:
        """Whoever is on the list already is the same player."""
        are_two = dict.fromkeys(map(name_key, self._regulars), False)
        take_names(self.app, self._regulars, self.names, self._add, are_two)

    def _add(self, names: list[str]) -> None:
        self.names += names
        self._redraft()

    def _rename(self, player: int, name: str) -> None:
        self.names[player] = name
        self._redraft()

    def _remove(self, name: str) -> None:
        self.names.remove(name)
        self._redraft()

    def _choose(self, **change: Any) -> None:
        self._amend(plan=replace(self.plan, **change))

    def _show_options(self) -> None:
        self.app.push(OptionsScreen(self.plan, self.title, self.season, self._amend))

    def _amend(self, **changes: Any) -> None:
        vars(self).update(changes)
        with self.app.saving():
            self.app.settings.write(SECTION, self.plan)
        self._redraft()

    def _redraft(self) -> None:
        self.draft = None
        if len(self.names) >= FEWEST_PLAYERS:
            self.draft = replace(
                begin(self.names, self.plan, self._seed), title=self.title, season=self.season
            )

    def _finish(self, tournament: Tournament) -> None:
        self._drawn(tournament)
        self.app.pop()
