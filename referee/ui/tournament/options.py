"""What the organiser may choose before the draw, and change after it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from referee.language import tr
from referee.records.names import clean_name
from referee.results.wording import length_words, title_of
from referee.rules.tournament.state import Difficulty, Plan, Tournament
from referee.ui.kit import Button, Chooser, Grid, Part, setting
from referee.ui.name_entry import NameEntry
from referee.ui.window import Screen, Window

_LONGEST_TITLE = 60
_HEAT_SECONDS, _CUTS_EVERY = (60, 120, 180, 300, 600), (10, 20, 30, 60, 0)


def plan_chooser(
    label: str, plan: Plan, name: str, words: Mapping[Any, str], amend: Callable[..., object]
) -> Part:
    return Chooser(
        label, list(words.items()), getattr(plan, name), lambda to: amend(plan=replace(plan, **{name: to}))
    )


def title_setting(window: Window, tournament: Tournament, amend: Callable[..., object]) -> Part:
    ask = partial(_ask, window, tr("The tournament's title"), tournament, "title", amend)
    return setting(tr("Title"), title_of(tournament), ask)


def _ask(
    window: Window, prompt: str, tournament: Tournament, name: str, amend: Callable[..., object]
) -> None:
    text = getattr(tournament, name)
    window.push(
        NameEntry(prompt, text, lambda to: amend(**{name: to and clean_name(to)}), _LONGEST_TITLE, True)
    )


class OptionsScreen(Screen):
    """`amend` is given each change to the `tournament` by name: a `plan`, a `title` or a `season`."""

    def __init__(self, tournament: Callable[[], Tournament], amend: Callable[..., object]) -> None:
        self._tournament, self._amend = tournament, amend

    def layout(self) -> Part:
        state, amend = self._tournament(), self._amend
        plan, prompt = state.plan, tr("The season's name. Leave it empty to go by the year.")
        levels = dict(zip(Difficulty, (tr("Easy"), tr("Medium"), tr("Hard")), strict=True))
        # The settings file allows other times than those on offer.
        times = {each: length_words(each) for each in (*_HEAT_SECONDS, plan.heat_seconds)}
        cuts = {each: length_words(each) if each else tr("Never") for each in (*_CUTS_EVERY, plan.cuts_every)}
        rows = (
            plan_chooser(tr("Cards"), plan, "difficulty", levels, amend),
            plan_chooser(tr("Time for a heat"), plan, "heat_seconds", times, amend),
            plan_chooser(tr("Time between two hints"), plan, "cuts_every", cuts, amend),
            title_setting(self.window, state, amend),
            setting(
                tr("League season"),
                state.season or tr("The year"),
                partial(_ask, self.window, prompt, state, "season", amend),
            ),
            Button(tr("Done"), self.back, primary=True),
        )
        return self.titled(tr("Options"), Grid(rows, 1, width=900, height=520))
