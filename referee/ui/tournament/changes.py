"""What staff change during the evening: a result, and who is there."""

from functools import partial

import pygame

from referee.modes.tournament.evening import Evening
from referee.records.names import MAX_NAME_LENGTH
from referee.results.wording import place_words
from referee.rules.tournament import moves
from referee.rules.tournament.state import HeatView, Spot, Tournament, TournamentError
from referee.ui import theme
from referee.ui.dialogs import Question
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.tournament.naming import correct_name, take_list
from referee.ui.tournament.panels import grid
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


def _raced(tournament: Tournament) -> set[Spot]:
    return {heat.spot for heat in tournament.heats if heat.was_raced}


class ResultEditor(Screen):
    """Corrects a heat, or enters one that was judged without the camera."""

    def __init__(self, evening: Evening, heat: HeatView) -> None:
        self.evening, self.heat = evening, heat
        self.places = {
            player: mark.place if (mark := heat.mark_of(player)) else None for player in heat.field
        }

    def draw(self, ui: Widgets) -> None:
        state, heat = self.evening.state, self.heat
        self.header(
            ui, f"{state.heat_name(heat.spot)}: {'who won?' if heat.is_knockout else 'who came where?'}"
        )
        for player, row in zip(
            heat.field, theme.rows(Box(28, 96, 1224, 496), max(4, len(heat.field))), strict=False
        ):
            ui.panel(row, radius=20)
            ui.text(state.names[player], Box(row.x + 28, row.y, 480, row.h), 44, align="left", bold=True)
            room = Box(row.right - 700, row.y + 18, 680, row.h - 36)
            if heat.is_knockout:
                fill = theme.GOOD if self.places[player] == 1 else None
                ui.button(f"{state.names[player]} won", room, partial(self._crown, player), fill=fill)
                continue
            choices = [*range(1, len(heat.field) + 1), None]
            for place, box in zip(choices, theme.columns(room, len(choices), 10), strict=True):
                fill = theme.GOOD if self.places[player] == place else None
                label = place_words(place) if place else "None"
                ui.button(label, box, partial(self.places.__setitem__, player, place), fill=fill)
        again, save = theme.columns(Box(28, 616, 1224, 80), 2, 20)
        ui.button("Play this heat again", again, partial(self._save, {}) if heat.result else None)
        ui.button(
            "Save",
            save,
            partial(self._save, self.places) if any(self.places.values()) else None,
            primary=True,
        )

    def _crown(self, winner: int) -> None:
        self.places = {player: 1 if player == winner else None for player in self.places}

    def _save(self, places: dict[int, int | None]) -> None:
        before = self.evening.state
        # Someone who is away, and was given no place, stays a no-show.
        came = {
            p: place for p, place in places.items() if place or self.heat.mark_of(p) or p not in before.absent
        }
        after = moves.correct(before, self.heat.spot, came)
        if reopened := sorted(_raced(before) - _raced(after) - {self.heat.spot}):
            message = f"These results will no longer stand: {'; '.join(map(before.heat_name, reopened))}."
            answers = (("Keep it as it was", None), ("Change it", partial(self._apply, after)))
            self.window.push(Question("Later heats depend on this", message, answers))
        else:
            self._apply(after)

    def _apply(self, state: Tournament) -> None:
        self.evening.change(state)
        self.window.pop()


class PlayersScreen(Screen):
    def __init__(self, evening: Evening) -> None:
        self.evening, self.is_correcting = evening, False
        self._last_switch: tuple[int, Tournament] | None = None

    def draw(self, ui: Widgets) -> None:
        state = self.evening.state
        marking, correcting = (
            "Players: press a name to mark it as away, or back",
            "Press the name that is wrong",
        )
        self.header(ui, correcting if self.is_correcting else marking)
        box = Box(28, 84, 1224, 524)
        ui.panel(box, radius=20)
        players = sorted(range(len(state.names)), key=lambda player: state.names[player].casefold())
        for player, cell in zip(players, grid(box.inflate(-24, -24), len(players)), strict=False):
            is_away, size = player in state.absent, min(30, cell.h * 0.75)
            is_hovered = ui.area(
                state.names[player],
                cell,
                partial(self._correct if self.is_correcting else self._switch, player),
            )
            ui.panel(cell, theme.RAISED if is_hovered else theme.DUSK, 8)
            ink = theme.MUTED if is_away else theme.WHITE
            ui.text(state.names[player], Box(cell.x + 12, cell.y, cell.w - 96, cell.h), size, ink, "left")
            ui.text("Away" * is_away, cell.inflate(-24, 0), size * 0.8, theme.BAD, "right", bold=True)
        late, correct, done = theme.columns(Box(28, 624, 1224, 76), 3, 20)
        ui.button("Add a late entry", late, self._ask_name, pygame.K_a)
        ui.button(
            "Correct a name",
            correct,
            self._switch_correcting,
            pygame.K_c,
            fill=theme.GOOD if self.is_correcting else None,
        )
        ui.button("Done", done, self.back, primary=True)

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

    def _switch_correcting(self) -> None:
        self.is_correcting = not self.is_correcting

    def _correct(self, player: int) -> None:
        state, self.is_correcting = self.evening.state, False
        correct_name(
            self.window,
            state.names,
            player,
            lambda name: self.evening.change(moves.rename(state, player, name)),
        )

    def _ask_name(self) -> None:
        take = partial(take_list, self.window, entered=self.evening.state.names, add=self._enter)
        self.window.push(NameEntry("The late entry's name", "", take, MAX_NAME_LENGTH))

    def _enter(self, names: list[str]) -> None:
        state = self.evening.state
        for name in names:
            state = moves.enter_late(state, name)
        self.evening.change(state)
