"""Café mode's one screen. Nothing but the staff key leaves it."""

import logging
import signal
from collections.abc import Callable
from random import Random

import pygame

from referee.cards.library import all_cards
from referee.modes.cafe.session import SECTION, CafeSession, CafeSettings, CafeStage
from referee.modes.scorekeeper import Scorekeeper
from referee.sources import devices
from referee.sources.remembered import open_remembered
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe import visit
from referee.ui.cafe.attract import draw_attract
from referee.ui.cafe.camera import AwaitedCamera
from referee.ui.cafe.staff_key import StaffKey, StaffKeyError
from referee.ui.solo.table_view import TableView, draw_camera_lost
from referee.ui.solo.view import SoloScreen
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Window

_REMINDER_SECONDS = 8.0
_VISITORS_KEYS = (
    pygame.K_RETURN,
    pygame.K_KP_ENTER,
    pygame.K_SPACE,
    pygame.K_TAB,
    pygame.K_LEFT,
    pygame.K_RIGHT,
)
_SOUNDS = {CafeStage.LOBBY: Sound.READY, CafeStage.RACE: Sound.GO, CafeStage.RESULT: Sound.WIN}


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
        self.options = options or app.settings.read(SECTION, CafeSettings())
        self._key_words = self.options.staff_key
        try:
            self._staff_key = StaffKey.parse(self._key_words)
        except StaffKeyError as error:  # A key that nobody can press would lock staff out.
            self._key_words = CafeSettings().staff_key
            self._staff_key = StaffKey.parse(self._key_words)
            app.notify(f"{error} For now it is {self._key_words}.")
        if opener is None:
            devices.ask_permission()
        self._camera = AwaitedCamera(opener or self._open_remembered, app.threaded)
        self._cards, self._chance = all_cards(), chance or Random()
        self._opened_at, self._was_fullscreen = app.time, app.fullscreen
        self.view: TableView | None = None
        self.session: CafeSession | None = None

    def enter(self) -> None:
        self._show_fullscreen(True)
        # SDL turns this signal into the close button, which is ignored here: a shutdown would hang.
        signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def close(self) -> None:
        self._drop_session()
        self._camera.close()
        self._show_fullscreen(self._was_fullscreen)

    def may_quit(self) -> bool:
        return False

    def handle(self, event: pygame.Event) -> bool:
        if self._staff_key.is_pressed(event):
            self.app.pop()
            return True
        return event.type == pygame.KEYDOWN and event.key not in _VISITORS_KEYS

    def update(self) -> None:
        if self.session is None and (source := self._camera.poll()):
            self.view = TableView(self.app, source)
            self.session = CafeSession(self.view.pieces, self._cards, self.keeper, self.options, self._chance)
        if self.session:
            try:
                self._play(self.session)
            except Exception:  # Nobody is there to start it again: lose one visit, and not the day.
                logging.getLogger(__name__).exception("Café mode is starting afresh after a fault.")
                self._drop_session()
        super().update()

    def draw(self, ui: Widgets) -> None:
        if self.session is None or self.view is None:
            draw_camera_lost(ui, Box(28, 60, 1224, 600), self._camera.trouble)
        elif self.session.table.lost_since is not None:
            words = "The camera is unplugged. Please tell a member of staff. Play goes on when it is back."
            draw_camera_lost(ui, Box(28, 60, 1224, 600), words)
        elif self.session.stage is CafeStage.ATTRACT:
            draw_attract(ui, self.session, self.app.time)
        elif self.session.stage is CafeStage.LOBBY:
            visit.draw_lobby(ui, self.session)
        elif self.session.stage is CafeStage.RACE:
            visit.draw_race(ui, self.session, self.view)
        else:
            visit.draw_result(ui, self.session, self.view, self.app.time)
        ui.text(self._small_print(), Box(28, 684, 1224, 28), 19, theme.MUTED)

    def _show_fullscreen(self, wanted: bool) -> None:
        if self.app.fullscreen != wanted:
            Window.toggle_fullscreen(self.app)  # The app's own would also change the player's setting.

    def _small_print(self) -> str:
        if self.app.time - self._opened_at < _REMINDER_SECONDS:
            return f"Staff: press {self._key_words.title()} to leave café mode."
        if self.options.keep_pictures:
            return "The camera watches the table. A picture of each finished shape is kept."
        return "The camera watches the table. No pictures are kept."

    def _play(self, session: CafeSession) -> None:
        before = session.stage
        session.update()
        if session.stage is not before and session.stage in _SOUNDS:
            ran_out = session.stage is CafeStage.RESULT and session.result.finish is None
            self.app.play(Sound.WRONG if ran_out else _SOUNDS[session.stage])
        if session.table.has_ended:
            self.app.pop()

    def _open_remembered(self) -> Source:
        return open_remembered(self.app.settings)

    def _drop_session(self) -> None:
        if self.view:
            self.view.close()
        self.view = self.session = None
