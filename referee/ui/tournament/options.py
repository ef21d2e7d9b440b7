"""What the organiser may choose before the draw, and change after it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from referee.records.names import clean_name
from referee.results.wording import UNTITLED
from referee.rules.tournament.state import Difficulty, Plan
from referee.ui import theme
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen, Window

_LONGEST_TITLE = 60
_CHOICES: Mapping[str, tuple[str, Mapping[Any, str]]] = {
    "difficulty": ("Cards", {Difficulty.EASY: "Easy", Difficulty.MEDIUM: "Medium", Difficulty.HARD: "Hard"}),
    "heat_seconds": (
        "Time for a heat",
        {60: "1 minute", 120: "2 minutes", 180: "3 minutes", 300: "5 minutes", 600: "10 minutes"},
    ),
    "cuts_every": (
        "Cuts give away a piece",
        {
            10: "Every 10 seconds",
            20: "Every 20 seconds",
            30: "Every 30 seconds",
            60: "Every minute",
            0: "Never",
        },
    ),
}


def ask_title(window: Window, title: str, take: Callable[[str], object]) -> None:
    _ask(window, "The tournament's title", title, take)


def _ask(window: Window, prompt: str, text: str, take: Callable[[str], object]) -> None:
    window.push(
        NameEntry(prompt, text, lambda typed: take(typed and clean_name(typed)), _LONGEST_TITLE, True)
    )


class OptionsScreen(Screen):
    """`amend` is given each change by name: a `plan`, a `title` or a `season`."""

    def __init__(self, plan: Plan, title: str, season: str, amend: Callable[..., object]) -> None:
        self.plan, self.title, self.season, self._amend = plan, title, season, amend

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Options")
        *rows, title, season = theme.rows(Box(190, 96, 900, 500), 5)
        for (field, (label, words)), row in zip(_CHOICES.items(), rows, strict=True):
            chosen = getattr(self.plan, field)
            options = {**words, chosen: words.get(chosen, f"{chosen} seconds")}  # The settings allow others.
            ui.chooser(label, row, list(options.items()), chosen, partial(self._choose, field))
        ui.chooser("Title", title, [(None, self.title or UNTITLED())], None, self._ask_title)
        ui.chooser("League season", season, [(None, self.season or "The year")], None, self._ask_season)
        ui.button("Done", Box(190, 624, 900, 76), self.back, primary=True)

    def _choose(self, field: str, value: Any) -> None:
        self._take("plan", replace(self.plan, **{field: value}))

    def _ask_title(self, _: None) -> None:
        ask_title(self.window, self.title, partial(self._take, "title"))

    def _ask_season(self, _: None) -> None:
        prompt = "The season's name. Leave it empty to go by the year."
        _ask(self.window, prompt, self.season, partial(self._take, "season"))

    def _take(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._amend(**{name: value})
