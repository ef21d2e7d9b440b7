"""OpenCV's capture object, and the habits that every use of it needs."""

import os
from typing import Any, Protocol

import cv2

from referee.arrays import Image

# OpenCV reads this once, when it first reads or writes any video.
os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
# A camera that sends nothing would otherwise hold each read for ten seconds.
os.environ.setdefault("OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT", "3")


class Capture(Protocol):
    """The part of `cv2.VideoCapture` that is used, so that a test can stand in for a device."""

    def isOpened(self) -> bool: ...
    def read(self) -> tuple[bool, Any]: ...
    def get(self, setting: int, /) -> float: ...
    def set(self, setting: int, value: float, /) -> bool: ...
    def release(self) -> None: ...


def open_capture(target: int | str, backend: int, *settings: int) -> Capture:
    """Open quietly: OpenCV and FFmpeg would print pages about a fault that we report in one line."""
    if "OPENCV_LOG_LEVEL" not in os.environ:
        logging = getattr(cv2.utils, "logging", cv2)  # It moved between releases.
        logging.setLogLevel(0)
    return cv2.VideoCapture(target, backend, list(settings))


def has_ffmpeg() -> bool:
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)  # type: ignore[arg-type]


def known(capture: Capture, setting: int) -> float | None:
    """An unsupported setting reads as 0 in OpenCV 4 and as -1 in OpenCV 5."""
    value = capture.get(setting)
    return value if 0 < value < float("inf") else None


def next_image(capture: Capture) -> Image | None:
    try:
        got, image = capture.read()
    except cv2.error:  # A camera's damaged MJPG frame raises instead of returning False.
        return None
    if not got or image is None or not image.size:
        return None
    return cv2.cvtColor(image, cv2.COLOR_GRAY2BGR) if image.ndim == 2 else image
