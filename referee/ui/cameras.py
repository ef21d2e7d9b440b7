"""Choosing and opening a camera, without ever stalling the window."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

from referee.errors import RefereeError
from referee.paths import user_folder
from referee.settings import Preferences
from referee.sources import devices, remembered
from referee.sources.opening import open_source
from referee.sources.phone.source import PHONE, PhoneSource
from referee.sources.source import Source
from referee.table.setup import profile
from referee.ui import theme
from referee.ui.address_entry import AddressEntry
from referee.ui.app import App
from referee.ui.phone.screen import PhoneScreen
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.waiting import draw_waiting
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

Result = TypeVar("Result")

_LOOK_EVERY = 2.0
_LONGEST_ADDRESS = 500


def _has_been_set_up() -> bool:
    return (user_folder() / profile.FILE_NAME).exists()


class CameraPicker(Screen):
    """Opens the remembered camera or, if there is none or `ask` is set, shows previews to pick from.

    It then leaves the stack and gives the source to `chosen`, which must close it.
    """

    def __init__(self, app: App, chosen: Callable[[Source], object], ask: bool = False) -> None:
        self.app, self._chosen = app, chosen
        self.other_ways: dict[str, Action] = {
            "Use a phone": partial(self._open, PHONE),
            "Type an address": self._ask_address,
        }
        self._cameras: list[tuple[devices.CameraInfo, PictureView]] | None = None
        self._search: Future[list[devices.CameraInfo]] | None = None
        self._searched_at = -math.inf
        self._opening: Future[Source] | None = None
        self._camera: str | None = None
        self._address, self._message = remembered.last_stream(app.settings), ""
        devices.ask_permission()
        is_new = app.settings.preferences.camera == Preferences().camera and not _has_been_set_up()
        if not (ask or is_new):
            self._open(None)

    def update(self) -> None:
        if self._opening:
            if self._opening.done():
                self._take(self._opening)
            return
        # With none found it keeps looking: one may be plugged in, or allowed, at any moment.
        if not (self._search or self._cameras) and self.app.time >= self._searched_at + _LOOK_EVERY:
            self._search = self._start(devices.list_cameras)
        if self._search and self._search.done():
            self._cameras = [(camera, PictureView()) for camera in self._search.result()]
            self._search, self._searched_at = None, self.app.time

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Which camera sees the table?")
        if self._opening:
            draw_waiting(ui, self._message, self.app.time)
            return
        if self._cameras is None:
            draw_waiting(ui, "Looking for cameras…", self.app.time)
        elif self._cameras:
            self._draw_previews(ui, self._cameras)
        else:
            self._draw_none_found(ui)
        ways = {**self.other_ways, "Look again": self._look_again}
        boxes = theme.columns(Box(60, 616, 1160, 72), len(ways))
        for index, (label, action) in enumerate(ways.items()):
            ui.button(label, boxes[index], action, primary=index == 0 and self._cameras == [])

    def close(self) -> None:
        if self._opening:
            self._opening.add_done_callback(lambda job: None if job.exception() else job.result().close())

    def _draw_none_found(self, ui: Widgets) -> None:
        ui.text("No webcam yet", Box(200, 200, 880, 70), theme.TITLE, theme.GOLD, bold=True)
        ui.paragraph(
            "A phone will do: scan a code, prop it up, and play.", Box(200, 290, 880, 100), theme.LARGE
        )
        question = f"{devices.PERMISSION_QUESTION} " if devices.asks_permission() else ""
        words = f"Have a webcam? {question}{devices.camera_cure()}"
        ui.paragraph(words, Box(240, 440, 800, 120), 24, theme.MUTED)

    def _draw_previews(self, ui: Widgets, cameras: list[tuple[devices.CameraInfo, PictureView]]) -> None:
        across = min(len(cameras), 3)
        for index, (camera, view) in enumerate(cameras):
            row = theme.rows(Box(60, 100, 1160, 490), math.ceil(len(cameras) / 3), 20)[index // 3]
            box = theme.columns(row, across, 20)[index % 3]
            box = box.inflate(min(720 - box.w, 0), min(box.w * 9 / 16 + 70 - box.h, 0))
            label = f"{index + 1}. {camera.name}"
            hovered = ui.area(label, box, partial(self._open, str(camera.number)), primary=index == 0)
            ui.panel(box, theme.RAISED if hovered else theme.PANEL)
            view.draw(ui, camera.preview, Box(box.x + 12, box.y + 12, box.w - 24, box.h - 72))
            ui.text(label, Box(box.x + 12, box.bottom - 56, box.w - 24, 50), bold=True)

    def _look_again(self) -> None:
        self._cameras, self._searched_at = None, -math.inf

    def _ask_address(self) -> None:
        prompt = "The camera's address, as its app shows it"
        self.app.push(AddressEntry(prompt, self._address, self._open_address, _LONGEST_ADDRESS))

    def _open_address(self, typed: str) -> None:
        self._address = typed if "://" in typed else f"http://{typed}"
        self._open(self._address)

    def _open(self, camera: str | None) -> None:
        """None is the remembered one."""
        self._camera, self._message = camera, "Opening the camera…"
        if camera is None:
            self._opening = self._start(partial(remembered.open_remembered, self.app.settings, self._tell))
        else:
            self._opening = self._start(partial(open_source, camera, progress=self._tell))

    def _tell(self, message: str) -> None:
        self._message = message if "\n" not in message else self._message  # The rest is for a terminal.

    def _start(self, work: Callable[[], Result]) -> Future[Result]:
        job = Future[Result]()

        def run() -> None:
            try:
                job.set_result(work())
            except Exception as error:
                job.set_exception(error)

        if self.app.threaded:  # A daemon, because a driver that hangs must not keep the program from closing.
            threading.Thread(target=run, name="camera search", daemon=True).start()
        else:
            run()
        return job

    def _take(self, opening: Future[Source]) -> None:
        self._opening = None
        try:
            source = opening.result()
        except RefereeError as error:
            self.app.notify(str(error))
            self._look_again()
            return
        if isinstance(source, PhoneSource):
            use = partial(self._hand_over, source)
            self.app.push(PhoneScreen(source, use, source.close, waits=self._camera is not None))
        else:
            self._hand_over(source)

    def _hand_over(self, source: Source) -> None:
        settings = self.app.settings
        if self._camera is not None:
            source.mirrored = settings.preferences.mirrored and remembered.is_remembered(
                settings, self._camera
            )
            with self.app.saving():
                remembered.remember(settings, self._camera, source.mirrored)
        self.app.pop()
        self._chosen(source)
