"""Choosing and opening a camera, without ever stalling the window."""

import math
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from referee.errors import RefereeError
from referee.language import later, sentences, tr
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
from referee.ui.kit import Button, Column, Grid, Part, Pressable, Text, Title, Words, buttons
from referee.ui.phone.screen import PhoneScreen
from referee.ui.picture import PictureView
from referee.ui.waiting import in_background, waiting
from referee.ui.widgets import Action
from referee.ui.window import Screen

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
        self.other_ways: dict[Words, Action] = {
            later("Use a phone"): partial(self._open, PHONE),
            later("Type an address"): self._ask_address,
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
            self._search = in_background(self.app, devices.list_cameras, may_hang=True)
        if self._search and self._search.done():
            self._cameras = [(camera, PictureView()) for camera in self._search.result()]
            self._search, self._searched_at = None, self.app.time

    def layout(self) -> Part:
        title = tr("Which camera sees the table?")
        if self._opening:
            return self.titled(title, waiting(self._message, self.app.time))
        ways = (
            Button(label, action, primary=index == 0 and self._cameras == [])
            for index, (label, action) in enumerate(
                (self.other_ways | {tr("Look again"): self._look_again}).items()
            )
        )
        return self.titled(title, self._found(), buttons(*ways, height=72))

    def close(self) -> None:
        if self._opening:
            self._opening.add_done_callback(lambda job: None if job.exception() else job.result().close())

    def _found(self) -> Part:
        if self._cameras is None:
            return waiting(tr("Looking for cameras…"), self.app.time)
        if self._cameras:
            across = min(len(self._cameras), 3)
            previews = (self._preview(index, *each) for index, each in enumerate(self._cameras))
            return Grid(previews, across, gap=20, pad=(0, 20), width=720 * across, grow=1)
        question = devices.PERMISSION_QUESTION if devices.asks_permission() else ""
        return Column(
            Title(tr("No webcam yet"), theme.TITLE, theme.GOLD),
            Text(tr("A phone will do: scan a code, prop it up, and play."), theme.LARGE),
            Text(sentences(tr("Have a webcam?"), question, devices.camera_cure()), 24, theme.MUTED),
            gap=36,
            width=900,
            grow=1,
        )

    def _preview(self, index: int, camera: devices.CameraInfo, view: PictureView) -> Part:
        label, choose = f"{index + 1}. {camera.name}", partial(self._open, str(camera.number))
        return Pressable(
            label, choose, view.part(camera.preview), Title(label, theme.BODY), primary=index == 0
        )

    def _look_again(self) -> None:
        self._cameras, self._searched_at = None, -math.inf

    def _ask_address(self) -> None:
        prompt = tr("The camera's address, as its app shows it")
        self.app.push(AddressEntry(prompt, self._address, self._open_address, _LONGEST_ADDRESS))

    def _open_address(self, typed: str) -> None:
        self._address = typed if "://" in typed else f"http://{typed}"
        self._open(self._address)

    def _open(self, camera: str | None) -> None:
        """None is the remembered one."""
        self._camera, self._message = camera, tr("Opening the camera…")
        usual = partial(remembered.open_remembered, self.app.settings, self._tell)
        work = usual if camera is None else partial(open_source, camera, progress=self._tell)
        self._opening = in_background(self.app, work, may_hang=True)

    def _tell(self, message: str) -> None:
        self._message = message if "\n" not in message else self._message  # The rest is for a terminal.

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
