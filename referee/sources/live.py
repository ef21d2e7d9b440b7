"""Cameras and streams: always the newest frame, and a way back after the picture is lost."""

import threading
import time
from collections.abc import Callable

import numpy as np

from referee.arrays import Image
from referee.errors import CameraError
from referee.sources import devices
from referee.sources.capture import next_image
from referee.sources.devices import Device, Progress
from referee.sources.frame import Frame
from referee.sources.pictures import fitted
from referee.sources.settling import Settling
from referee.sources.source import Source

LOST_AFTER = 1.5
RETRY_EVERY = 1.0
_MOST_MISSED = 90
_READ_WAIT = 0.05
_CLOSE_WAIT = 2.0


def _is_repeat(image: Image, previous: Image | None) -> bool:
    """A working sensor never gives the same picture twice. A sparse sample settles nearly every case."""
    if previous is None:
        return False
    return np.array_equal(image[::37, ::37], previous[::37, ::37]) and np.array_equal(image, previous)


class LiveSource(Source):
    """A thread empties the driver's queue and stamps each frame on arrival, however slow the reader is."""

    is_live = True

    def __init__(
        self, name: str, device: Device, reconnect: Callable[[], Device | None], may_repeat: bool
    ) -> None:
        super().__init__(name)
        self._reconnect, self._may_repeat = reconnect, may_repeat
        self._start = time.perf_counter()  # time.monotonic ticks only every 16 ms on Windows.
        self._heard_at = 0.0
        self._previous: Image | None = None
        self._size: tuple[int, int] | None = None
        self._newest: Frame | None = None
        self._arrival = threading.Condition()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, args=(device,), name="camera", daemon=True)
        self._thread.start()

    def now(self) -> float:
        return time.perf_counter() - self._start

    @property
    def is_connected(self) -> bool:
        return super().is_connected and self.now() - self._heard_at < LOST_AFTER

    def _next(self) -> Frame | None:
        with self._arrival:
            self._arrival.wait_for(lambda: self._newest, _READ_WAIT)
            frame, self._newest = self._newest, None
        return frame

    def _release(self) -> None:
        self._stop.set()
        self._thread.join(
            _CLOSE_WAIT
        )  # A driver can hang in read(); the thread then closes it when it returns.

    def _run(self, device: Device | None) -> None:
        while True:
            if device:
                try:
                    self._follow(device)
                finally:
                    device.close()
            if self._stop.wait(RETRY_EVERY):
                return
            device = self._reconnect()

    def _follow(self, device: Device) -> None:
        """Pass frames on until they stop, or stop changing."""
        settling, settled = Settling(), False
        fresh_at = self.now()
        # An unplugged camera cannot be opened again. One that can, and still repeats, is a virtual camera.
        repeats_are_real = True
        while not self._stop.is_set() and self.now() - fresh_at < LOST_AFTER:
            image, captured_at = next_image(device.capture), self.now()
            is_repeat = image is not None and _is_repeat(image, self._previous)
            if image is None or (is_repeat and not repeats_are_real):
                self._stop.wait(0.01)
                continue
            repeats_are_real = is_repeat or self._may_repeat
            self._previous = image
            fresh_at = self._heard_at = captured_at
            settled = settled or settling.is_settled(Frame(image, captured_at))
            if settled:
                self._offer(image, captured_at)

    def _offer(self, image: Image, captured_at: float) -> None:
        # Seats are boxes of pixels, so a camera that comes back in another mode keeps its first size.
        self._size = self._size or (image.shape[1], image.shape[0])
        image = fitted(image, *self._size)
        with self._arrival:
            unread = self._newest
            missed = (*unread.missed[1 - _MOST_MISSED :], unread.small()) if unread else ()
            self._newest = Frame(image, captured_at, missed)
            self._arrival.notify()


def camera_source(number: int, progress: Progress) -> LiveSource:
    name = devices.camera_names().get(number)

    def reconnect() -> Device | None:
        """A camera that is plugged in again may get another number, and another camera may get its own."""
        numbers = (
            [found for found, called in devices.camera_names().items() if called == name]
            if name
            else [number]
        )
        nearest_first = sorted(numbers, key=lambda found: found != number)
        return next(filter(None, map(devices.connect_camera, nearest_first)), None)

    return LiveSource(name or f"Camera {number}", devices.open_camera(number, progress), reconnect, False)


def stream_source(url: str, progress: Progress) -> LiveSource:
    name = devices.without_secrets(url)
    progress(f"Opening {name}...")
    device = devices.connect_stream(url)
    if device is None:
        raise CameraError(
            f"Cannot open the stream {name}. Check the address, and that the camera is sending."
        )
    # A compressed stream of a still table can repeat a frame exactly.
    return LiveSource(name, device, lambda: devices.connect_stream(url), True)
