"""What staff change during the evening: a result, and who is there."""

from functools import partial, reduce

import pygame

from referee.language import sort_key, tr
from referee.modes.tournament.evening import Evening
from referee.modes.tournament.script import name_of
from referee.records.names import MAX_NAME_LENGTH
from referee.results.wording import place_words
from referee.rules.tournament import moves
from referee.rules.tournament.state import HeatView, Spot, Tournament, TournamentError
from referee.ui import theme
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Grid, Panel, Part, Pressable, Row, Text, Title, buttons
from referee.ui.name_entry import NameEntry
from referee.ui.tournament.naming import correct_name, take_list
from referee.ui.tournament.panels import columns
from referee.ui.window import Screen


def _raced(tournament: Tournament) -> set[Spot]:
    return {heat.spot for heat in tournament.heats if heat.was_raced}


class ResultEditor(Screen):
    """Corrects a heat, or enters one that was judged without the camera."""

    def __init__(self, evening: Evening, heat: HeatView) -> None:
        self.evening, self.heat = evening, heat
        self.places = {p: mark.place if (mark := heat.mark_of(p)) else None for p in heat.field}

    def layout(self) -> Part:
        heat, name = self.heat, self.evening.state.heat_name(self.heat.spot)
        title = (
            tr("{heat}: who won?", heat=name)
            if heat.is_knockout
            else tr("{heat}: who came where?", heat=name)
        )
        foot = buttons(
            Button(tr("Play this heat again"), partial(self._save, {}) if heat.result else None),
            Button(
                tr("Save"),
                partial(self._save, self.places) if any(self.places.values()) else None,
                primary=True,
            ),
            height=76,
        )
        return self.titled(title, Grid(map(self._row, heat.field), 1, 4, grow=1), foot)

    def _row(self, player: int) -> Part:
        name, places = name_of(self.evening.state, player), range(1, len(self.places) + 1)
        choices: dict[int | None, str] = {place: place_words(place) for place in places}
        choices[None] = tr("Unfinished", context="in a heat")
        others = self.places
        if self.heat.is_knockout:
            choices, others = {1: tr("{name} won", name=name)}, dict.fromkeys(self.places)
        picks = (
            Button(
                label,
                partial(setattr, self, "places", {**others, player: place}),
                fill=theme.GOOD if self.places[player] == place else None,
            )
            for place, label in choices.items()
        )
        return Row(Title(name, 44, align="left", grow=2), buttons(*picks, grow=3), fill=theme.PANEL, pad=20)

    def _save(self, places: dict[int, int | None]) -> None:
        before = self.evening.state
        # Someone who is away, and was given no place, stays a no-show.
        came = {p: at for p, at in places.items() if at or self.heat.mark_of(p) or p not in before.absent}
        after = moves.correct(before, self.heat.spot, came)
        apply = partial(self.leave, partial(self.evening.change, after))
        if reopened := sorted(_raced(before) - _raced(after) - {self.heat.spot}):
            words = tr(
                "These results will no longer stand: {heats}.",
                heats="; ".join(map(before.heat_name, reopened)),
            )
            answers = (tr("Keep it as it was"), None), (tr("Change it"), apply)
            self.window.push(Question(tr("Later heats depend on this"), words, answers))
        else:
            apply()


class PlayersScreen(Screen):
    def __init__(self, evening: Evening) -> None:
        self.evening, self.is_correcting = evening, False
        self._last_switch: tuple[int, Tournament] | None = None

    def layout(self) -> Part:
        names, is_on = self.evening.state.names, self.is_correcting
        players = sorted(range(len(names)), key=lambda player: sort_key(names[player]))
        switch = partial(setattr, self, "is_correcting", not is_on)
        foot = buttons(
            Button(tr("Add a late entry"), self._ask_name, pygame.K_a),
            Button(tr("Correct a name"), switch, pygame.K_c, fill=theme.GOOD if is_on else None),
            Button(tr("Done"), self.back, primary=True),
        )
        title = (
            tr("Press the name that is wrong") if is_on else tr("Press a name to mark it as away, or back")
        )
        return self.titled(title, Panel(columns(list(map(self._cell, players))), pad=12, grow=1), foot)

    def _cell(self, player: int) -> Part:
        state, press = self.evening.state, self._correct if self.is_correcting else self._switch
        name = name_of(state, player)
        is_away = player in state.absent
        size = 30 if len(state.names) <= 36 else 22
        away = is_away and Text(tr("Away", context="in a heat"), 0.8 * size, theme.BAD, lines=1)
        face = Row(Title(name, size, theme.MUTED if is_away else theme.WHITE, "left", False, grow=1), away)
        return Pressable(name, partial(press, player), face, fill=theme.DUSK, pad=(12, 0), radius=8)

    def _switch(self, player: int) -> None:
        state = self.evening.state
        if self._last_switch == (player, state):  # A slip of the finger changes nobody's heat.
            self.evening.undo()
            return
        try:
            self.evening.change((moves.readmit if player in state.absent else moves.withdraw)(state, player))
            self._last_switch = player, self.evening.state
        except TournamentError as error:
            self.window.notify(str(error))

    def _correct(self, player: int) -> None:
        state, self.is_correcting = self.evening.state, False
        correct_name(
            self.window, state.names, player, lambda to: self.evening.change(moves.rename(state, player, to))
        )

    def _ask_name(self) -> None:
        def enter(names: list[str]) -> None:
            self.evening.change(reduce(moves.enter_late, names, self.evening.state))

        take = partial(take_list, self.window, entered=self.evening.state.names, add=enter)
        self.window.push(NameEntry(tr("The late entry's name"), "", take, MAX_NAME_LENGTH))
