"""Café mode's one screen. Once it has a camera, nothing but the staff menu leaves it."""

import logging
import math
import signal
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from random import Random

import pygame
from wakepy import keep

from referee import language
from referee.cards.shipped import shipped_cards
from referee.language import tr
from referee.modes.cafe.board import MAX_VISITOR_NAME
from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
from referee.modes.cafe.script import script
from referee.modes.cafe.session import CafeSession, CafeStage
from referee.modes.cafe.sign import pictures_notice
from referee.modes.solo.table import TablePieces
from referee.records.staff_pin import has_pin
from referee.sources import devices
from referee.sources.remembered import open_remembered
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe import visit
from referee.ui.cafe.attract import attract
from referee.ui.cafe.corner import CornerTaps
from referee.ui.cafe.pin import AskPin, ChoosePin
from referee.ui.cafe.staff import House, StaffMenu
from referee.ui.cafe.staff_key import StaffKey, StaffKeyError, key_words
from referee.ui.camera_lost import camera_lost
from referee.ui.cameras import CameraPicker
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Column, Part, Row, Text
from referee.ui.languages import language_switch
from referee.ui.logo import Logo
from referee.ui.name_entry import NameEntry
from referee.ui.picture import PictureView
from referee.ui.sounds import Sound
from referee.ui.vision_thread import VisionThread
from referee.ui.waiting import in_background, waiting
from referee.ui.widgets import Action
from referee.ui.window import ARROWS, Screen, Window
from referee.voice.lines import Line

RETRY_SECONDS = 3.0
_VISITORS_KEYS = (pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_TAB, pygame.K_ESCAPE, *ARROWS)
_SOUNDS = {CafeStage.LOBBY: Sound.READY, CafeStage.RACE: Sound.GO, CafeStage.RESULT: Sound.WIN}


def cafe_doorway(app: App) -> Question:
    """Whoever starts café mode from the home screen is told the way out here, since visitors never are."""
    words = tr(
        "Café mode locks the screen. To open the staff menu or to quit, "
        "tap the top left corner five times quickly, or press {key}.",
        key=key_words(_with_usable_key(app, app.settings.read(SECTION, CafeSettings())).staff_key),
    )
    answers = (
        (tr("Not now"), None),
        (tr("Lock the screen"), lambda: app.push(CafeScreen(app, is_attended=True))),
    )
    return Question(tr("Start café mode?"), words, answers)


def _with_usable_key(app: App, options: CafeSettings) -> CafeSettings:
    try:
        StaffKey.parse(options.staff_key)
    except StaffKeyError:  # A key that nobody can press would lock staff out.
        app.notify(tr("The staff key in the settings is no key, so the usual one applies. Choose another."))
        return replace(options, staff_key=CafeSettings().staff_key)
    return options


class CafeScreen(Screen):
    """With no `opener` it uses the remembered camera, and with no `options` those in the settings file.

    A camera is waited for, so that a café may switch things on in any order. If it `is_attended`, whoever
    started it needs no PIN to give up waiting.
    """

    is_public = True

    def __init__(
        self,
        app: App,
        opener: Callable[[], Source] | None = None,
        options: CafeSettings | None = None,
        chance: Random | None = None,
        is_attended: bool = False,
    ) -> None:
        options, logo = options or app.settings.read(SECTION, CafeSettings()), kept_logo()
        self.app, self.house = app, House(_with_usable_key(app, options), Logo(logo) if logo else None)
        self.session: CafeSession | None = None
        if opener is None:
            devices.ask_permission()
        self._opener = opener or partial(open_remembered, app.settings)
        self._camera: Future[Source] | None = None
        self._trouble, self._tried_at = "", -math.inf
        self._chance = chance or Random()
        self._is_attended = is_attended
        self._was_fullscreen = app.fullscreen
        self._picture, self._corner, self._pin_pad = PictureView(), CornerTaps(), AskPin()
        self._language, self._visited_at, self._has_met_staff = language.current(), app.time, False
        self._awake = ExitStack()
        self._awake.enter_context(keep.presenting(on_fail="pass"))

    def enter(self) -> None:
        self._show_fullscreen(True)
        pygame.display.set_allow_screensaver(False)  # For a bare kiosk, with no desktop to ask.
        # SDL turns this signal into the close button, which is ignored here: a shutdown would hang.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)
        if self._has_met_staff:
            self._has_met_staff, self._language = False, language.current()
            if self.session:  # Its clock ran on behind the menu.
                self.session.options = self.house.options
                self.session.reset()

    def close(self) -> None:
        self._awake.close()
        self._drop_camera()
        self._show_fullscreen(self._was_fullscreen)

    def back(self) -> None:
        if self.session is None and (self._is_attended or not has_pin()):
            self.app.pop()
        elif self.session is None:
            self._ask_pin(self.app.pop)

    def handle(self, event: pygame.Event) -> bool:
        is_key = StaffKey.parse(self.house.options.staff_key).is_pressed(event)
        if is_key or self._corner.is_completed_by(event, self.app.time):
            self._ask_pin(self._open_menu)
            return True
        return event.type == pygame.KEYDOWN and event.key not in _VISITORS_KEYS

    def update(self) -> None:
        if self.session is None:
            self._await_camera()
            return
        try:
            self._play(self.session)
        except Exception:  # Nobody is there to start it again: lose one visit, and not the day.
            logging.getLogger(__name__).exception("Café mode is starting afresh after a fault.")
            self._drop_session()

    def script(self) -> Iterable[Line]:
        return script(self.session) if self.session else ()

    def layout(self) -> Part:
        notice = Text(pictures_notice(self.house.options), 19, theme.MUTED, height=22)
        return Column(self._page(self.session) if self.session else self._no_camera(), notice, gap=6)

    def _no_camera(self) -> Part:
        page = (
            camera_lost(self._trouble)
            if self._trouble
            else waiting(tr("Starting the camera…"), self.app.time)
        )
        return Column(
            page, Row(Button(tr("Quit café mode"), self.back, pygame.K_ESCAPE, primary=True)), grow=1
        )

    def _page(self, session: CafeSession) -> Part:
        if session.table.is_lost:
            return camera_lost(tr("Please tell a member of staff."))
        if session.stage is CafeStage.LOBBY:
            return visit.lobby(session)
        if session.stage is CafeStage.RACE:
            return visit.race(session, self._picture)
        if session.stage is CafeStage.RESULT:
            return visit.result(session, self._picture, partial(self._ask_name, session))
        page = attract(session, self._picture, self.house.logo, self.app.time)
        return Column(
            page, self.house.options.offer_languages and language_switch(self._speak), gap=4, grow=1
        )

    def _await_camera(self) -> None:
        if self._camera is None and self.app.time >= self._tried_at + RETRY_SECONDS:
            self._camera, self._tried_at = in_background(self.app, self._opener, may_hang=True), self.app.time
        if not self._camera or not self._camera.done():
            return
        if error := self._camera.exception():
            self._camera, self._trouble = None, str(error)
            return
        table = TablePieces(self._camera.result(), partial(VisionThread, threaded=self.app.threaded))
        self.session = CafeSession(table, shipped_cards(), self.app.keeper, self.house.options, self._chance)
        self._is_attended, self._trouble = False, ""

    def _play(self, session: CafeSession) -> None:
        before, finished = session.stage, len(session.result.claims)
        session.update()
        if session.stage is not before and session.stage in _SOUNDS:
            ran_out = session.stage is CafeStage.RESULT and not session.has_everyone_finished
            self.app.play(Sound.WRONG if ran_out else _SOUNDS[session.stage])
        elif len(session.result.claims) > finished:
            self.app.play(Sound.WIN)
        if session.stage is not CafeStage.ATTRACT or session.is_being_tried:
            self._visited_at = self.app.time
        elif self.app.time > self._visited_at + session.options.idle_seconds:
            self._speak(self._language)
        if session.table.has_ended:
            self.app.pop()

    def _speak(self, code: str) -> None:
        """A visitor's language is never saved, and lasts until they have gone."""
        self._visited_at = self.app.time
        if code != language.current():
            language.use(code)

    def _show_fullscreen(self, wanted: bool) -> None:
        if self.app.fullscreen != wanted:
            Window.toggle_fullscreen(self.app)  # The app's own would also change the player's setting.

    def _ask_name(self, session: CafeSession, seat: str) -> None:
        self.app.push(
            NameEntry(tr("Your name, for the board"), "", partial(session.sign, seat), MAX_VISITOR_NAME)
        )

    def _ask_pin(self, admit: Action) -> None:
        self._speak(self._language)
        self.app.push(self._pin_pad.before(admit) if has_pin() else ChoosePin(admit, self.app.pop))

    def _open_menu(self) -> None:
        self._has_met_staff, table = True, self.session.table if self.session else None
        self.app.push(StaffMenu(self.app, self.house, table, self._pick_camera, self.app.pop))

    def _pick_camera(self) -> None:
        """The camera is let go first, since the picker opens every one for its preview."""
        self._drop_camera()
        self.app.replace(CameraPicker(self.app, self._use_camera, ask=True))

    def _use_camera(self, source: Source) -> None:
        self._opener, self._camera = partial(open_remembered, self.app.settings), Future()
        self._camera.set_result(source)

    def _drop_camera(self) -> None:
        self._drop_session()
        camera, self._camera = self._camera, None
        if camera:
            camera.add_done_callback(lambda job: None if job.exception() else job.result().close())

    def _drop_session(self) -> None:
        if self.session:
            self.session.table.close()
        self.session = None
