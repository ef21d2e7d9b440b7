"""Set-up at a live table: the mirror check, names, teams, areas and rules, and then Start."""

import math

import pygame

from referee.modes.fury.lineup import Lineup
from referee.rules.fury.options import MAX_PLAYERS
from referee.sources.source import Source
from referee.table.setup.profile import TableProfile
from referee.ui import theme
from referee.ui.app import App
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.naming import draw_place, level_words
from referee.ui.fury.squares import RULES, SIDE, START, SquaresScreen
from referee.ui.fury.turn import draw_seconds_left
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

_TOOLS = Box(theme.MARGIN, 648, 800, 54)
_SELF_START, _AFTER_A_TOUCH = 10.0, 20.0  # seconds
_A_SET = 4  # pieces together that show someone at work
_TOUCHES = (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.MOUSEMOTION)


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
        self._touched_at = -math.inf
        self._starts_at: float | None = None

    def enter(self) -> None:
        if self.vision.frame:
            self._touched_at = self.source.now()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _TOUCHES:
            self._touched_at = self.source.now()
        return self._areas.handle(event)

    def draw(self, ui: Widgets) -> None:
        super().draw(ui)
        camera, flip, add = theme.columns(_TOOLS, 3, 12)
        rate = self.source.frame_rate
        label = f"Camera: {rate:.0f} fps" if rate else "Camera"
        ui.button(label, camera, self._leave_for_camera, pygame.K_c, size=22)
        ui.button("Flip the picture", flip, self._flip, pygame.K_f, size=22)
        has_room = len(self.lineup.places) < MAX_PLAYERS and not self.lineup.is_fixed and self.vision.frame
        ui.button("Add a seat", add, self._add_seat if has_room else None, pygame.K_a, size=22)

    def _consider_starting(self) -> None:
        """The mat answers the mirror question. Hands-free, the game starts once nobody is still building."""
        if self.report.mirrored is not None:
            self._asks_about_mirror = False
        if self.report.mirrored:
            self._flip()
            self.app.notify("The mat shows that the picture was mirrored, so it has been flipped.")
        now = self.source.now()
        if not self._is_everyone_in():
            self._starts_at = None
            return
        earliest = now + _SELF_START if self._starts_at is None else self._starts_at
        self._starts_at = max(
            earliest, self.lineup.changed_at + _SELF_START, self._touched_at + _AFTER_A_TOUCH
        )
        if now >= self._starts_at:
            self._begin()

    def _is_everyone_in(self) -> bool:
        """One square is more likely the quickest of several players than a game for one."""
        places, lineup = self.lineup.places, self.lineup
        is_building = any(not each.accepted and len(each.pieces) >= _A_SET for each in self.report.verdicts)
        is_asking = (
            self._asks_about_mirror or lineup.is_fixed or lineup.objection or not self.source.is_connected
        )
        all_built = len(places) > 1 and all(place.built for place in places)
        return self._book.rules.hands_free and all_built and not (is_building or is_asking)

    def _add_seat(self) -> None:
        if not self.lineup.add():
            self.app.notify(
                "There is no room for another seat. Move the squares closer, or raise the camera."
            )

    def _advice(self) -> tuple[str, bool]:
        if self._areas.chosen in self.lineup.places:
            return "Arrows move this area, and Shift with an arrow resizes it. Enter when it is right.", False
        return super()._advice()

    def _all_is_well(self) -> str:
        editing = "To change an area, drag it or press its number."
        if self.lineup.is_fixed:
            return f"If the camera has moved, all build the square again.\n{editing}"
        if helped := {player.handicap: None for player in self.lineup.players if player.handicap}:
            return "\n".join(map(level_words, helped))
        if self.report.saved_fits is False:
            return f"The table has changed since last time, so the areas are new.\n{editing}"
        start = (
            "Start when everyone has a tick." if self._starts_at is None else "The game will start by itself."
        )
        return f"{start}\n{editing}"

    def _draw_side(self, ui: Widgets) -> None:
        if self._asks_about_mirror:
            self._draw_mirror_check(ui)
            return
        super()._draw_side(ui)
        if not self.lineup.is_fixed:
            self._book.draw_summary(ui, RULES)
        start = self._begin if self.vision.frame and not self.lineup.objection else None
        label = "Resume" if self.lineup.is_fixed else "Start"
        ui.button(label, START, start, primary=True, size=40)
        if start and self._starts_at is not None:
            draw_seconds_left(ui, START, math.ceil(self._starts_at - self.source.now()))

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
        else:
            draw_place(ui, self.app, self.lineup, index, box)

    def _pass_mirror_check(self) -> None:
        self._asks_about_mirror = False

    def _leave_for_camera(self) -> None:
        self.app.pop()
        self._change_camera()

    def _flip(self) -> None:
        self.vision.stop()
        self.source.mirrored = not self.source.mirrored
        self.lineup.mirror()
        self._watch(None)
        with self.app.saving():
            self.app.settings.prefer(mirrored=self.source.mirrored)
