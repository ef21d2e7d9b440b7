"""Set-up at a live table: the mirror check, names, teams, areas and rules, and then Start."""

import re
import unicodedata
from functools import partial

import pygame

from referee.modes.fury.lineup import Lineup, Place
from referee.records.names import MAX_NAME_LENGTH, clean_name
from referee.rules.fury.options import MAX_PLAYERS
from referee.sources.source import Source
from referee.table.setup.profile import TableProfile
from referee.table.setup.session import SetupReport, TableSetup
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import TextEntry
from referee.ui.fury.house_rules import HouseRulesScreen, RuleBook
from referee.ui.fury.squares import SIDE, SquaresScreen
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets

_TOOLS = Box(theme.MARGIN, 648, 800, 54)


class SetupScreen(SquaresScreen):
    """The square's mirror image is a square too, so only people or the marker mat can spot a flip."""

    def __init__(
        self,
        app: App,
        source: Source,
        lineup: Lineup,
        start: Action,
        saved: TableProfile | None,
        change_camera: Action,
    ) -> None:
        super().__init__(app, source, lineup, start, None if lineup.is_fixed else saved)
        self._book, self._change_camera = RuleBook(app), change_camera
        self._asks_about_mirror = saved is None and not lineup.is_fixed

    def handle(self, event: pygame.Event) -> bool:
        return self._areas.handle(event)

    def draw(self, ui: Widgets) -> None:
        super().draw(ui)
        camera, flip, add = theme.columns(_TOOLS, 3, 12)
        rate = self.source.frame_rate
        label = f"Camera: {rate:.0f} fps" if rate else "Camera"
        ui.button(label, camera, self._leave_for_camera, pygame.K_c, size=22)
        ui.button("Flip the picture", flip, self._flip, pygame.K_f, size=22)
        has_room = len(self.lineup.places) < MAX_PLAYERS and not self.lineup.is_fixed and self.vision.frame
        ui.button("Add a seat", add, self.lineup.add if has_room else None, pygame.K_a, size=22)

    def _consider_starting(self) -> None:
        """People start the game. The mat, though, answers the mirror question for them."""
        if self.report.mirrored is not None:
            self._asks_about_mirror = False
        if self.report.mirrored:
            self._flip()
            self.app.notify("The mat shows that the picture was mirrored, so it has been flipped.")

    def _advice(self) -> tuple[str, bool]:
        if self._areas.chosen in self.lineup.places:
            return "Arrows move this area, and Shift with an arrow resizes it. Enter when it is right.", False
        return super()._advice()

    def _all_is_well(self) -> str:
        editing = "To change an area, drag it or press its number."
        if self.lineup.is_fixed:
            return f"If the camera has moved, all build the square again.\n{editing}"
        if self.report.saved_fits is False:
            return f"The table has changed since last time, so the areas are new.\n{editing}"
        return f"Start when everyone has a tick.\n{editing}"

    def _draw_side(self, ui: Widgets) -> None:
        if self._asks_about_mirror:
            self._draw_mirror_check(ui)
            return
        super()._draw_side(ui)
        if not self.lineup.is_fixed:
            self._book.draw_rule(ui, "goal", Box(SIDE.x, 476, SIDE.w, 56))
            rules = partial(self.app.push, HouseRulesScreen(self._book))
            ui.button("House rules", Box(SIDE.x, 544, SIDE.w, 56), rules, pygame.K_h)
        start = self._begin if self.vision.frame and not self.lineup.objection else None
        label = "Resume" if self.lineup.is_fixed else "Start"
        ui.button(label, Box(SIDE.x, 612, SIDE.w, 90), start, primary=True, size=40)

    def _draw_mirror_check(self, ui: Widgets) -> None:
        ui.panel(SIDE)
        ui.text("Mirror check", Box(SIDE.x, 110, SIDE.w, 60), 40, theme.GOLD, bold=True)
        words = "Show the camera some writing.\n\nDoes it read properly, or as in a mirror?"
        ui.paragraph(words, Box(SIDE.x + 24, 180, SIDE.w - 48, 300), 28)
        right, wrong = theme.rows(Box(SIDE.x + 24, 506, SIDE.w - 48, 172), 2)
        ui.button("It reads properly", right, self._pass_mirror_check, primary=True)
        ui.button("It is mirrored", wrong, self._flip)

    def _draw_player(self, ui: Widgets, index: int, box: Box) -> None:
        if self.lineup.is_fixed:
            super()._draw_player(ui, index, box)
            return
        place, name = self.lineup.places[index], self.lineup.players[index].name
        naming = TextEntry("Name of the player or team", name, partial(_rename, place), MAX_NAME_LENGTH)
        ui.button(name, Box(box.x, box.y, box.w, 44), partial(self.app.push, naming))
        members = " & ".join(place.members)
        teaming = TextEntry(
            "Who is in the team? Put & between names", members, partial(_team_up, place), 200, True
        )
        team = Box(box.x, box.y + 47, box.w - (0 if place.built else 100), 32)
        ui.button(members or "Make a team", team, partial(self.app.push, teaming), size=18)
        if not place.built:
            remove = partial(self.lineup.places.remove, place)
            ui.button("Remove", Box(team.right + 6, team.y, 94, team.h), remove, size=18)

    def _pass_mirror_check(self) -> None:
        self._asks_about_mirror = False

    def _leave_for_camera(self) -> None:
        self.app.pop()
        self._change_camera()

    def _flip(self) -> None:
        self.vision.stop()
        self.source.mirrored = not self.source.mirrored
        self.lineup.mirror()
        self.report = SetupReport()
        self.vision = VisionThread(self.source, TableSetup().step, self.app.threaded)
        with self.app.saving():
            self.app.settings.prefer(mirrored=self.source.mirrored)


def _kept(name: str) -> str:
    """Cut short and not refused: composing letters can make a name longer than it was typed."""
    return clean_name(unicodedata.normalize("NFC", name).strip()[:MAX_NAME_LENGTH])


def _rename(place: Place, name: str) -> None:
    place.name = _kept(name)


def _team_up(place: Place, names: str) -> None:
    place.members = tuple(_kept(name) for name in re.split("[&,;+、]", names) if name.strip())
