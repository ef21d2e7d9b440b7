"""Before a tournament: the names, the format and how long it will take."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from platformdirs import user_downloads_path

from referee.language import later, tr, tr_n
from referee.modes.acquaintances import known_names
from referee.modes.fury import regulars
from referee.modes.tournament.evening import SECTION
from referee.name_lists.sheets import SUFFIXES
from referee.records.names import name_key
from referee.results.wording import rough_length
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
from referee.ui.kit import Button, Column, Icon, Panel, Part, Pressable, Row, Text, Title, buttons
from referee.ui.name_entry import NameEntry
from referee.ui.people import PeoplePicker
from referee.ui.tournament.naming import correct_name, take_list, take_names
from referee.ui.tournament.options import OptionsScreen, plan_chooser
from referee.ui.tournament.panels import columns
from referee.ui.window import Screen

_LONGEST_TYPED = 400
_ABOUT = {
    Format.KNOCKOUT: later("Each heat's winner goes on, until one is left."),
    Format.POINTS: later("Everyone plays in every round, for 5, 3, 2 and 1 points."),
}


class EntryScreen(Screen):
    """`draft` has no heats until it has enough names. Staff's last press gives it to `drawn`."""

    def __init__(
        self,
        app: App,
        seed: int,
        drawn: Callable[[Tournament], None],
        given: str | Path,
        last: Tournament | None,
    ) -> None:
        self.app, self._drawn, self._given = app, drawn, given
        self.draft = Tournament(
            (), app.settings.read(SECTION, Plan()), seed, season=last.season if last else ""
        )
        self._levels = app.settings.read(regulars.SECTION, regulars.Regulars())
        self._knows_people = bool(known_names(app.keeper))
        self._regulars = [last.names[p] for p in sorted(took_part(last) - {*last.forgotten})] if last else []

    def update(self) -> None:
        given, self._given = self._given, ""
        if given:
            take_list(self.app, given, self.draft.names, self._add)

    def handle(self, event: pygame.Event) -> bool:
        if event.type == pygame.DROPTEXT and isinstance(self._given, str):
            self._given += f"{event.text}\n"  # It comes a line at a time.
        return False

    def drop(self, file: Path) -> None:
        self._given = file

    def back(self) -> None:
        if self.draft.names:
            answers = (tr("Stay"), None), (tr("Leave", context="a page"), self.app.pop)
            self.app.push(Question(tr("Leave this page?"), tr("This list of names will be lost."), answers))
        else:
            self.app.pop()

    def layout(self) -> Part:
        count, button = len(self.draft.names), partial(Button, size=22)
        how = tr(
            "Type {fewest} to {most} names, paste a list, or drop a spreadsheet here.",
            fewest=FEWEST_PLAYERS,
            most=MOST_PLAYERS,
        )
        names = columns(list(map(self._name, range(count)))) if count else Text(how, theme.LARGE, theme.MUTED)
        ways = (
            button(tr("Type a name"), self._type, pygame.K_t, primary=not self.draft.rounds),
            button(tr("Paste a list"), self._paste, pygame.K_v),
            button(tr("Open a file"), self._pick_file, pygame.K_o),
            button(tr("Last players"), self._add_regulars if self._regulars else None, pygame.K_l),
            button(tr("Players"), self._pick_people if self._knows_people else None, pygame.K_w),
        )
        as_equals = any(map(self._levels.handicap, self.draft.names)) and Text(
            tr("Everyone races on equal terms here. Levels count only in Fury."), 21, theme.GOLD
        )
        left = Column(
            Panel(names, pad=12, grow=1),
            as_equals,
            buttons(*ways[:2], gap=6),
            buttons(*ways[2:], gap=6),
            gap=6,
            grow=1,
        )
        title = tr_n("New tournament: {n} player", "New tournament: {n} players", count)
        return self.titled(title, Row(left, self._plan(), grow=1))

    def _name(self, player: int) -> Part:
        names = self.draft.names
        name, before, after = names[player], names[:player], names[player + 1 :]
        correct = partial(
            correct_name, self.app, names, player, lambda to: self._amend(names=(*before, to, *after))
        )
        cell, size = partial(Pressable, fill=theme.DUSK, pad=(8, 0), radius=8), 28 if len(names) <= 16 else 20
        remove = cell(
            tr("Remove {name}", name=name),
            partial(self._amend, names=before + after),
            Icon("cross", 16, theme.MUTED),
        )
        return Row(cell(name, correct, Title(name, size, align="left", bold=False), grow=1), remove, gap=2)

    def _plan(self) -> Part:
        draft, plan, is_ready = self.draft, self.draft.plan, bool(self.draft.rounds)
        formats = {
            Format.KNOCKOUT: tr("Knockout"),
            Format.POINTS: tr("Points", context="a tournament's format"),
        }
        about = Panel(
            Text(_ABOUT[plan.format], 24, theme.MUTED),
            is_ready and Title(tr_n("{n} heat", "{n} heats", heats_left(draft)), 40),
            is_ready
            and Title(tr("About {length}", length=rough_length(seconds_left(draft))), 40, theme.GOLD),
            grow=1,
        )
        start = partial(self.leave, partial(self._drawn, draft)) if is_ready else None
        options = OptionsScreen(lambda: self.draft, self._amend)
        return Column(
            plan_chooser(tr("Format"), plan, "format", formats, self._amend),
            plan_chooser(tr("Sets of pieces"), plan, "seats", {n: str(n) for n in SEATS}, self._amend),
            plan.format is Format.POINTS
            and plan_chooser(tr("Rounds"), plan, "rounds", {n: str(n) for n in ROUNDS}, self._amend),
            Button(tr("Cards, time and title"), partial(self.app.push, options), size=23),
            about,
            Button(tr("Draw the heats"), start, primary=True, size=30),
            width=404,
        )

    def _type(self) -> None:
        def add_and_ask_again(names: list[str]) -> None:
            self._add(names)
            if len(self.draft.names) < MOST_PLAYERS:
                self._type()

        def take(text: str) -> None:
            if text:
                take_list(self.app, text, self.draft.names, add_and_ask_again)

        prompt = tr("Player {number}. Leave it empty when everyone is in.", number=len(self.draft.names) + 1)
        self.app.push(NameEntry(prompt, "", take, _LONGEST_TYPED, True))

    def _pick_people(self) -> None:
        def add_and_ask_again(name: str) -> None:
            self._add([name])
            self._pick_people()

        keys = set(map(name_key, self.draft.names))
        names = [name for name in known_names(self.app.keeper) if name_key(name) not in keys]
        if names and len(self.draft.names) < MOST_PLAYERS:
            self.app.push(PeoplePicker(self.app, names, add_and_ask_again, self._type))

    def _paste(self) -> None:
        self._given = pygame.scrap.get_text().rstrip()  # A tab at the start is an empty cell.
        if not self._given:
            self.app.notify(tr("There is no text to paste. Copy the list of names first."))

    def _pick_file(self) -> None:
        self.app.push(
            FilePicker(self.drop, later("Choose a list of players"), SUFFIXES, user_downloads_path())
        )

    def _add_regulars(self) -> None:
        """Whoever is on the list already is the same player."""
        are_two = dict.fromkeys(map(name_key, self._regulars), False)
        take_names(self.app, self._regulars, self.draft.names, self._add, are_two)

    def _add(self, names: list[str]) -> None:
        self._amend(names=(*self.draft.names, *names))

    def _amend(self, **changes: Any) -> None:
        self.draft = draft = replace(self.draft, rounds=(), **changes)
        if len(draft.names) >= FEWEST_PLAYERS:
            self.draft = replace(draft, rounds=begin(draft.names, draft.plan, draft.seed).rounds)
        if "plan" in changes:
            self.app.keep(SECTION, draft.plan)
