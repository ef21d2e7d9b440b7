"""Choosing and opening a camera, without ever stalling the window."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any

from referee.errors import CameraError, PictureError
from referee.paths import user_folder
from referee.settings import Preferences
from referee.sources import devices
from referee.sources.opening import open_source
from referee.sources.source import Source
from referee.table.setup import profile
from referee.ui import theme
from referee.ui.app import App
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


def _has_been_set_up() -> bool:
    return (user_folder() / profile.FILE_NAME).exists()


class CameraPicker(Screen):
    """Opens the remembered camera or, if there is none or `ask` is set, shows previews to pick from.

    It then leaves the stack and gives the source to `chosen`, which must close it.
    """

    def __init__(self, app: App, chosen: Callable[[Source], object], ask: bool = False) -> None:
        self.app, self._chosen = app, chosen
        self._cameras: list[tuple[devices.CameraInfo, PictureView]] = []
        self._message = ""
        self._job: Future[Any] | None = None
        self._opening: str | None = None
        devices.ask_permission()
        if ask or (app.settings.preferences.camera == Preferences().camera and not _has_been_set_up()):
            self._search()
        else:
            self._open(app.settings.preferences.camera)

    def update(self) -> None:
        if not (self._job and self._job.done()):
            return
        job, opening, self._job, self._opening = self._job, self._opening, None, None
        try:
            result = job.result()
        except (CameraError, PictureError) as error:
            self.app.notify(str(error))
            self._search()
            return
        if opening is not None:
            self._hand_over(result, opening)
        else:
            self._cameras = [(camera, PictureView()) for camera in result]

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Which camera sees the table?")
        if self._job:
            for dot in range(3):
                ui.circle((600 + 40 * dot, 320 - 14 * abs(math.sin(3 * self.app.time - dot))), 10, theme.GOLD)
            ui.paragraph(self._message, Box(200, 360, 880, 100), theme.LARGE)
            return
        if not self._cameras:
            ui.text("No camera was found", Box(200, 220, 880, 70), theme.TITLE, theme.GOLD, bold=True)
            ui.paragraph(devices.camera_cure(), Box(240, 300, 800, 160), 28)
        across = min(len(self._cameras), 3)
        for index, (camera, view) in enumerate(self._cameras):
            row = theme.rows(Box(60, 100, 1160, 490), math.ceil(len(self._cameras) / 3), 20)[index // 3]
            box = theme.columns(row, across, 20)[index % 3]
            box = box.inflate(min(720 - box.w, 0), min(box.w * 9 / 16 + 70 - box.h, 0))
            label = f"{index + 1}. {camera.name}"
            hovered = ui.area(label, box, partial(self._open, str(camera.number)), primary=index == 0)
            ui.panel(box, theme.RAISED if hovered else theme.PANEL)
            view.draw(ui, camera.preview, Box(box.x + 12, box.y + 12, box.w - 24, box.h - 72))
            ui.text(label, Box(box.x + 12, box.bottom - 56, box.w - 24, 50), bold=True)
        ui.button("Look again", Box(500, 616, 280, 68), self._search, primary=not self._cameras)

    def close(self) -> None:
        if self._job and self._opening is not None:
            self._job.add_done_callback(lambda job: job.exception() or job.result().close())

    def _search(self) -> None:
        self._message = "Looking for cameras…"
        self._start(devices.list_cameras)

    def _open(self, camera: str) -> None:
        self._opening, self._message = camera, "Opening the camera…"
        self._start(partial(open_source, camera, progress=self._tell))

    def _tell(self, message: str) -> None:
        self._message = message

    def _start(self, work: Callable[[], object]) -> None:
        job = self._job = Future()

        def run() -> None:
            try:
                job.set_result(work())
            except Exception as error:
                job.set_exception(error)

        if self.app.threaded:  # A daemon, because a driver that hangs must not keep the program from closing.
            threading.Thread(target=run, name="camera search", daemon=True).start()
        else:
            run()

    def _hand_over(self, source: Source, camera: str) -> None:
        preferences = self.app.settings.preferences
        source.mirrored = preferences.mirrored and camera == preferences.camera
        with self.app.saving():
            self.app.settings.prefer(camera=camera, mirrored=source.mirrored)
        self.app.pop()
        self._chosen(source)
