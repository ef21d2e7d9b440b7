"""Set-up at a live table: the mirror check, names, teams, areas and rules, and then Start."""

import math
from functools import partial

import pygame

from referee.language import later, tr
from referee.modes.fury.lineup import Lineup
from referee.rules.fury.options import MAX_PLAYERS, is_default_name
from referee.sources.source import Source
from referee.table.setup.advice import Advice
from referee.table.setup.profile import TableProfile
from referee.ui import theme
from referee.ui.app import App
from referee.ui.fury.house_rules import RuleBook
from referee.ui.fury.naming import level_words, place_editor
from referee.ui.fury.squares import SquaresScreen
from referee.ui.kit import Button, Child, Panel, Part, Text, Title, counting_down
from referee.ui.widgets import Action

_SELF_START, _AFTER_A_TOUCH = 10.0, 20.0  # seconds
_A_SET = 4  # pieces together that show someone at work
_STILL_USABLE = (Advice.NEAR, Advice.REFLECTED)  # The one is for long figures only, and the other a guess.
_MIRROR_QUESTION = later("Show the camera some writing.\n\nDoes it read properly, or as in a mirror?")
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
        self._is_first_time = saved is None
        self._touched_at = -math.inf
        self._starts_at: float | None = None

    def enter(self) -> None:
        if self.vision.frame:
            self._touched_at = self.source.now()

    def handle(self, event: pygame.Event) -> bool:
        if event.type in _TOUCHES:
            self._touched_at = self.source.now()
        return self._areas.handle(event)

    def layout(self) -> Part:
        return counting_down(super().layout(), self._starts_at, self.source.now())

    def _tools(self) -> list[Child]:
        has_room = len(self.lineup.places) < MAX_PLAYERS and not self.lineup.is_fixed and self.vision.frame
        return [
            Button(tr("Other camera"), partial(self.leave, self._change_camera), pygame.K_c, size=22),
            Button(tr("Flip picture"), self._flip, pygame.K_f, size=22),
            Button(tr("Add a seat"), self._add_seat if has_room else None, pygame.K_a, size=22),
        ]

    def _consider_starting(self) -> None:
        """The mat answers the mirror question. Hands-free, the game starts once nobody is still building."""
        if self.report.mirrored is not None:
            self._asks_about_mirror = False
        if self.report.mirrored:
            self._flip()
            self.app.notify(tr("The mat shows that the picture was mirrored, so it has been flipped."))
        now = self.source.now()
        if not self._is_everyone_in():
            self._starts_at = None
            return
        earliest = now + _SELF_START if self._starts_at is None else self._starts_at
        self._starts_at = max(
            earliest, self.lineup.changed_at + _SELF_START, self._touched_at + _AFTER_A_TOUCH
        )
        if now >= self._starts_at:
            self.leave(self._start)

    def _is_everyone_in(self) -> bool:
        """One square is more likely the quickest of several players than a game for one."""
        places, lineup = self.lineup.places, self.lineup
        is_building = any(not each.accepted and len(each.pieces) >= _A_SET for each in self.report.verdicts)
        is_asking = (
            self._asks_about_mirror or lineup.is_fixed or lineup.objection or not self.source.is_connected
        )
        all_built = len(places) > 1 and all(place.built for place in places)
        is_unusable = any(advice not in _STILL_USABLE for advice in self.report.advice)
        is_waiting = is_building or is_asking or is_unusable or self._awaits_names()
        return self._book.rules.hands_free and all_built and not is_waiting

    def _awaits_names(self) -> bool:
        return self._is_first_time and any(is_default_name(player.name) for player in self.lineup.players)

    def _add_seat(self) -> None:
        if not self.lineup.add():
            self.app.notify(
                tr("There is no room for another seat. Move the squares closer, or raise the camera.")
            )

    def _advice(self) -> tuple[str, bool]:
        if self._areas.chosen in self.lineup.places:
            return tr(
                "Arrows move this area, and Shift with an arrow resizes it. Enter when it is right."
            ), False
        return super()._advice()

    def _prompt(self) -> str:
        if self._asks_about_mirror:
            return _MIRROR_QUESTION()
        return tr("The game will start by itself.") if self._starts_at else super()._prompt()

    def _all_is_well(self) -> str:
        if self._asks_about_mirror:
            return super()._all_is_well()
        if self.lineup.is_fixed:
            words = tr("If the camera has moved, all build the square again.")
        elif helped := {player.handicap: None for player in self.lineup.players if player.handicap}:
            return "\n".join(map(level_words, helped))
        elif self.report.saved_fits is False:
            words = tr("The table has changed since last time, so the areas are new.")
        elif self._awaits_names():
            words = tr("Press a name to change it, and then Start.")
        elif self._starts_at is None:
            words = tr("Start when everyone has a tick.")
        else:
            words = tr("The game will start by itself.")
        return words + "\n" + tr("To change an area, drag it or press its number.")

    def _seats(self) -> list[Part]:
        return [] if self._asks_about_mirror else super()._seats()

    def _below(self) -> list[Child]:
        if self._asks_about_mirror:
            return [self._mirror_check()]
        start = partial(self.leave, self._start) if self.vision.frame and not self.lineup.objection else None
        label = tr("Resume") if self.lineup.is_fixed else tr("Start")
        return [
            not self.lineup.is_fixed and self._book.summary(self.lineup.together),
            Button(label, start, primary=True, size=36),
        ]

    def _mirror_check(self) -> Part:
        return Panel(
            Title(tr("Mirror check"), 40, theme.GOLD),
            Text(_MIRROR_QUESTION, 28, grow=1),
            Button(tr("It reads properly"), self._pass_mirror_check, primary=True, height=80),
            Button(tr("It is mirrored"), self._flip, height=80),
            pad=24,
            grow=1,
        )

    def _who(self, index: int) -> Part:
        return super()._who(index) if self.lineup.is_fixed else place_editor(self.app, self.lineup, index, 26)

    def _pass_mirror_check(self) -> None:
        self._asks_about_mirror = False

    def _flip(self) -> None:
        self.vision.stop()
        self.source.mirrored = not self.source.mirrored
        self.app.prefer(mirrored=self.source.mirrored)
        self.lineup.mirror()
        self._watch(None)
