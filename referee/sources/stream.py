"""A camera on the network, by its address."""

import logging
import math
import ssl
from contextlib import suppress
from typing import Protocol
from urllib.error import HTTPError

import cv2

from referee.arrays import Array, Image
from referee.errors import CameraError, without_secrets
from referee.language import later, sentences, tr
from referee.sources import devices, web_pictures
from referee.sources.capture import has_ffmpeg, known, next_image
from referee.sources.devices import STREAM_TIMEOUT, Device, Progress
from referee.sources.framing import has_just_turned, sketch
from referee.sources.live import LOST_AFTER, FetchedSource
from referee.sources.pictures import LargeFrameError
from referee.sources.sender_clock import SenderClock
from referee.sources.settling import Settling
from referee.sources.web_pictures import WebPictures

_DAMAGED_AT_START = 5
_SMALLER = later("Set the camera to a lower resolution.")
_LATE, _LATE_FOR = 0.5, 3.0  # seconds: frames that keep coming, and never catch up, have made-up stamps


class Link(Protocol):
    def read(self) -> tuple[Image, float | None] | None: ...
    def close(self) -> None: ...


class _Decoded:
    """Whatever FFmpeg can play. It squeezes a turned picture into the old shape until it is opened again."""

    def __init__(self, device: Device) -> None:
        self._capture, self.close = device.capture, device.close
        self._seen: Array | None = None

    def read(self) -> tuple[Image, float | None] | None:
        if (image := next_image(self._capture)) is None:
            return None
        before, self._seen = self._seen, sketch(image)
        if before is not None and any(has_just_turned(before, self._seen, turn) for turn in (1, 3)):
            raise EOFError
        milliseconds = known(self._capture, cv2.CAP_PROP_POS_MSEC)
        return image, milliseconds and milliseconds / 1000


class StreamTimes:
    """When each frame of one connection was captured: by its stamp, for as long as the stamps make sense."""

    def __init__(self) -> None:
        self._clock: SenderClock | None = SenderClock()
        self._stamp = -math.inf
        self._arrived = self._in_time_at = 0.0

    def captured_at(self, stamp: float | None, arrived: float) -> float:
        if stamp is None or self._clock is None:
            return arrived
        if stamp <= self._stamp:
            self._clock = SenderClock()
        self._clock.hear(stamp, arrived)
        captured_at, has_stalled = self._clock.ours(stamp), arrived - self._arrived > LOST_AFTER
        self._stamp, self._arrived = stamp, arrived
        if has_stalled or arrived - captured_at < _LATE:
            self._in_time_at = arrived
        elif arrived - self._in_time_at > _LATE_FOR:
            self._clock = None
        return captured_at


def _connect(url: str) -> Link | None:
    if url.startswith("http"):
        try:
            pictures = WebPictures(url, STREAM_TIMEOUT)
        except web_pictures.FAULTS as error:
            cause = getattr(error, "reason", error)
            # FFmpeg puts up with home-made certificates and odd answers, but would wait for silence again.
            if isinstance(cause, OSError) and not isinstance(cause, ssl.SSLError | HTTPError):
                return None
        else:
            if pictures.is_understood:
                return pictures
            pictures.close()
    device = devices.connect_stream(url)
    return _Decoded(device) if device else None


def _cure(url: str) -> str:
    if not has_ffmpeg():
        return tr("This OpenCV has no FFmpeg, so use the camera's MJPEG or single-picture http:// address.")
    if url.startswith("srt"):
        return tr("Most builds of OpenCV cannot play srt://, so use the camera's rtsp:// or http:// address.")
    return tr("Check the address and any password, and that the camera is sending.")


class StreamSource(FetchedSource[Link]):
    def __init__(self, url: str, progress: Progress) -> None:
        self._url, name = url, without_secrets(url)
        progress(tr("Opening {name}...", name=name))
        link, first, cure = _connect(url), None, _cure(url)
        if link:
            try:
                with suppress(EOFError):
                    first = next(filter(None, (link.read() for _ in range(_DAMAGED_AT_START))), None)
            except LargeFrameError as error:
                cure = sentences(str(error), _SMALLER)
            if first is None:
                link.close()
        if link is None or first is None:
            raise CameraError(tr("Cannot open the stream {name}. {cure}", name=name, cure=cure))
        super().__init__(name, link, is_stamped=first[1] is not None)

    def _reconnect(self) -> Link | None:
        return _connect(self._url)

    def _follow(self, link: Link) -> None:
        self._settling, times, read_at = Settling(), StreamTimes(), self.now()
        try:
            with suppress(EOFError):
                while not self._stop.is_set() and self.now() - read_at < LOST_AFTER:
                    if shot := link.read():
                        read_at = self.now()
                        self._offer(shot[0], times.captured_at(shot[1], read_at))
                    else:
                        self._stop.wait(0.01)
        except LargeFrameError as error:
            logging.getLogger(__name__).warning("%s: %s %s", self.name.partition("://")[2], error, _SMALLER)
        self._heard_at = min(self._heard_at, self.now() - self.lost_after)  # It has ended, not stalled.
