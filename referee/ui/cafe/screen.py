"""Café mode's one screen. Nothing but the staff menu leaves it."""

import logging
import signal
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from random import Random

import pygame
from wakepy import keep

from referee.cards.shipped import shipped_cards
from referee.modes.cafe.board import MAX_VISITOR_NAME
from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.modes.cafe.sign import pictures_notice
from referee.modes.scorekeeper import Scorekeeper
from referee.records.staff_pin import has_pin
from referee.sources import devices
from referee.sources.remembered import open_remembered
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe import corner, visit
from referee.ui.cafe.attract import draw_attract
from referee.ui.cafe.branding import Logo
from referee.ui.cafe.camera import AwaitedCamera
from referee.ui.cafe.kiosk import KioskEntry
from referee.ui.cafe.pin import AskPin, ChoosePin, Tries
from referee.ui.cafe.staff import House, StaffMenu
from referee.ui.cafe.staff_key import StaffKey, StaffKeyError
from referee.ui.camera_lost import CAMERA_LOST, draw_camera_lost
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.solo.table_view import TableView
from referee.ui.solo.view import SoloScreen
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Window

_VISITORS_KEYS = (
    pygame.K_RETURN,
    pygame.K_KP_ENTER,
    pygame.K_SPACE,
    pygame.K_TAB,
    pygame.K_LEFT,
    pygame.K_RIGHT,
)
_SOUNDS = {CafeStage.LOBBY: Sound.READY, CafeStage.RACE: Sound.GO, CafeStage.RESULT: Sound.WIN}


def cafe_doorway(app: App) -> Question:
    """Whoever starts café mode from the home screen is told the way out here, since visitors never are."""
    key = _with_usable_key(app, app.settings.read(SECTION, CafeSettings())).staff_key.title()
    message = f"It fills the screen. To open the staff menu or to quit, {corner.HOW}, or press {key}."
    return Question("Café mode", message, (("Start", lambda: app.push(CafeScreen(app))), ("Back", None)))


def _with_usable_key(app: App, options: CafeSettings) -> CafeSettings:
    try:
        StaffKey.parse(options.staff_key)
    except StaffKeyError:  # A key that nobody can press would lock staff out.
        app.notify("The staff key in the settings is no key, so the usual one applies. Choose another.")
        return replace(options, staff_key=CafeSettings().staff_key)
    return options


class CafeScreen(SoloScreen):
    """With no `opener` it uses the remembered camera, and with no `options` those in the settings file."""

    is_public = True

    def __init__(
        self,
        app: App,
        opener: Callable[[], Source] | None = None,
        options: CafeSettings | None = None,
        chance: Random | None = None,
    ) -> None:
        super().__init__(app, Scorekeeper(app.hall, app.settings))
        options, logo = options or app.settings.read(SECTION, CafeSettings()), kept_logo()
        self.house = House(_with_usable_key(app, options), Logo(logo) if logo else None)
        if opener is None:
            devices.ask_permission()
        self._opener = opener or self._open_remembered
        self._camera: AwaitedCamera | None = None
        self._cards, self._chance = shipped_cards(), chance or Random()
        self._was_fullscreen = app.fullscreen
        self._corner, self._tries = corner.CornerTaps(), Tries()
        self._has_met_staff = False
        self._awake = ExitStack()
        self._awake.enter_context(keep.presenting(on_fail="pass"))
        self.view: TableView | None = None
        self.session: CafeSession | None = None

    def enter(self) -> None:
        self._show_fullscreen(True)
        pygame.display.set_allow_screensaver(False)  # For a bare kiosk, with no desktop to ask.
        # SDL turns this signal into the close button, which is ignored here: a shutdown would hang.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if self._has_met_staff:
            self._has_met_staff = False
            if self.session:  # Its clock ran on behind the menu.
                self.session.options = self.house.options
                self.session.reset()

    def close(self) -> None:
        self._awake.close()
        self._drop_camera()
        self._show_fullscreen(self._was_fullscreen)

    def may_quit(self) -> bool:
        return False

    def handle(self, event: pygame.Event) -> bool:
        is_key = StaffKey.parse(self.house.options.staff_key).is_pressed(event)
        if is_key or self._corner.is_completed_by(event, self.app.time):
            self.app.push(
                AskPin(self._tries, self._open_menu) if has_pin() else ChoosePin(self._open_menu, self._leave)
            )
            return True
        return event.type == pygame.KEYDOWN and event.key not in _VISITORS_KEYS

    def update(self) -> None:
        self._camera = self._camera or AwaitedCamera(self._opener, self.app.threaded)
        if self.session is None and (source := self._camera.poll()):
            self.view = TableView(self.app, source)
            self.session = CafeSession(
                self.view.pieces, self._cards, self.keeper, self.house.options, self._chance
            )
        if self.session:
            try:
                self._play(self.session)
            except Exception:  # Nobody is there to start it again: lose one visit, and not the day.
                logging.getLogger(__name__).exception("Café mode is starting afresh after a fault.")
                self._drop_session()
        super().update()

    def draw(self, ui: Widgets) -> None:
        if self.session is None or self.view is None:
            draw_camera_lost(ui, Box(28, 60, 1224, 600), self._camera.trouble if self._camera else "")
        elif self.session.table.is_lost:
            draw_camera_lost(ui, Box(28, 60, 1224, 600), f"{CAMERA_LOST}\nPlease tell a member of staff.")
        elif self.session.stage is CafeStage.ATTRACT:
            draw_attract(ui, self.session, self.view, self.house.logo, self.app.time)
        elif self.session.stage is CafeStage.LOBBY:
            visit.draw_lobby(ui, self.session)
        elif self.session.stage is CafeStage.RACE:
            visit.draw_race(ui, self.session, self.view)
        else:
            visit.draw_result(
                ui, self.session, self.view, self.app.time, partial(self._ask_name, self.session)
            )
        ui.text(pictures_notice(self.house.options), Box(240, 684, 800, 28), 19, theme.MUTED)

    def _show_fullscreen(self, wanted: bool) -> None:
        if self.app.fullscreen != wanted:
            Window.toggle_fullscreen(self.app)  # The app's own would also change the player's setting.

    def _open_menu(self) -> None:
        self._has_met_staff = True
        self.app.push(StaffMenu(self.app, self.keeper, self.house, self.view, self._pick_camera, self._leave))

    def _ask_name(self, session: CafeSession, seat: str) -> None:
        self.app.push(
            KioskEntry("Your name, for the board", "", partial(session.sign, seat), MAX_VISITOR_NAME)
        )

    def _leave(self) -> None:
        self._has_met_staff = False
        self.app.pop()
        self.app.pop()

    def _pick_camera(self) -> None:
        """The camera is let go first, since the picker opens every one for its preview."""
        self._drop_camera()
        self.app.replace(CameraPicker(self.app, self._use_camera, ask=True))

    def _use_camera(self, source: Source) -> None:
        self._opener, self._camera = self._open_remembered, AwaitedCamera(lambda: source, self.app.threaded)

    def _drop_camera(self) -> None:
        self._drop_session()
        if self._camera:
            self._camera.close()
        self._camera = None

    def _play(self, session: CafeSession) -> None:
        before, finished = session.stage, len(session.result.claims)
        session.update()
        if session.stage is not before and session.stage in _SOUNDS:
            ran_out = session.stage is CafeStage.RESULT and not session.has_everyone_finished
            self.app.play(Sound.WRONG if ran_out else _SOUNDS[session.stage])
        elif len(session.result.claims) > finished:
            self.app.play(Sound.WIN)
        if session.table.has_ended:
            self.app.pop()

    def _open_remembered(self) -> Source:
        return open_remembered(self.app.settings)

    def _drop_session(self) -> None:
        if self.view:
            self.view.close()
        self.view = self.session = None
