"""Finding and opening cameras and streams, with each system's quirks."""

import re
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from referee.arrays import Image
from referee.errors import CameraError
from referee.sources.capture import Capture, known, next_image, open_capture
from referee.sources.frame import Frame
from referee.sources.settling import Settling

Progress = Callable[[str], object]

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "srt", "tcp", "udp")
_SYSTEM: str = sys.platform
_LINUX_DEVICES = Path("/sys/class/video4linux")
_NUMBERS_TRIED = 6
_FIRST_READS = 5
_PERMISSION_WAITS = (1,) * 15
_PREVIEW_FRAMES = 30
_STREAM_TIMEOUT_MS = 8000
# The format goes first: uncompressed 1080p fits through USB 2 only six times a second.
_WANTED = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
    cv2.CAP_PROP_FPS: 30,
}
_CURES = {
    "darwin": "allow your terminal under System Settings > Privacy & Security > Camera",
    "win32": "let desktop apps use it under Settings > Privacy & security > Camera",
    "linux": "check that you are in the 'video' group",
}


@dataclass(frozen=True, eq=False)
class CameraInfo:
    number: int
    name: str
    preview: Image


@dataclass
class Device:
    """An open capture that has given a picture, and the settings to put back when it closes."""

    capture: Capture
    found_as: dict[int, float] = field(default_factory=dict)

    def close(self) -> None:
        for setting, value in self.found_as.items():
            self.capture.set(setting, value)
        self.capture.release()


def camera_cure() -> str:
    cure = _CURES.get(_SYSTEM, _CURES["linux"])
    return f"Plug it in, close other programs that use it, and {cure}."


def _backends() -> tuple[int, ...]:
    by_system = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
    return by_system.get(_SYSTEM, (cv2.CAP_V4L2 if _SYSTEM == "linux" else cv2.CAP_ANY,))


def camera_names() -> dict[int, str]:
    """By number. Only Linux tells them; it also lists each camera's metadata node, which has no picture."""
    names = {}
    for node in _LINUX_DEVICES.glob("video[0-9]*"):
        try:
            if (node / "index").read_text().strip() == "0":
                names[int(node.name.removeprefix("video"))] = (node / "name").read_text("utf-8").strip()
        except (OSError, ValueError):
            continue
    return dict(sorted(names.items()))


def _working(device: Device) -> Device | None:
    if device.capture.isOpened() and any(next_image(device.capture) is not None for _ in range(_FIRST_READS)):
        return device
    device.close()
    return None


def _ask_for_full_hd(device: Device) -> None:
    device.found_as = {key: value for key in _WANTED if (value := known(device.capture, key))}
    for setting, value in _WANTED.items():
        device.capture.set(setting, value)
    if device.capture.get(cv2.CAP_PROP_FOURCC) != _WANTED[cv2.CAP_PROP_FOURCC]:
        # DirectShow forgets the format whenever the size or the rate is set.
        device.capture.set(cv2.CAP_PROP_FOURCC, _WANTED[cv2.CAP_PROP_FOURCC])


def connect_camera(number: int, full_hd: bool = True) -> Device | None:
    """Try each of the system's back ends, and the camera's own mode if it gives nothing in ours."""
    for backend in _backends():
        for tuned in (True, False) if full_hd else (False,):
            device = Device(open_capture(number, backend))
            if not device.capture.isOpened():
                device.close()
                break
            if tuned:
                _ask_for_full_hd(device)
            if _working(device):
                return device
    return None


def _may_ask_permission() -> bool:
    return _SYSTEM == "darwin" and threading.current_thread() is threading.main_thread()


def ask_permission() -> None:
    """macOS shows its camera question to the main thread only. Call this there before any other opens one."""
    if _may_ask_permission():
        open_capture(0, cv2.CAP_AVFOUNDATION).release()


def open_camera(number: int, progress: Progress) -> Device:
    progress(f"Opening camera {number}...")
    device = connect_camera(number)
    if device is None and _may_ask_permission():
        progress("If macOS asks whether the camera may be used, choose Allow.")
        for seconds in _PERMISSION_WAITS:
            time.sleep(seconds)
            if device := connect_camera(number):
                break
    if device is None:
        raise CameraError(f"Cannot open camera {number}. {camera_cure()}")
    return device


def without_secrets(url: str) -> str:
    """A stream's address as it may be shown: cameras take passwords before the host and in the query."""
    return re.sub(r"//.*@", "//", url).split("?")[0]


def connect_stream(url: str) -> Device | None:
    waits = (
        cv2.CAP_PROP_OPEN_TIMEOUT_MSEC,
        _STREAM_TIMEOUT_MS,
        cv2.CAP_PROP_READ_TIMEOUT_MSEC,
        _STREAM_TIMEOUT_MS,
    )
    return _working(Device(open_capture(url, cv2.CAP_FFMPEG, *waits)))


def _preview(device: Device) -> Image | None:
    settling, image = Settling(), None
    for _ in range(_PREVIEW_FRAMES):
        if (latest := next_image(device.capture)) is None:
            break
        image = latest
        if settling.is_settled(Frame(image, time.perf_counter())):
            break
    return image


def list_cameras() -> list[CameraInfo]:
    """Every camera that gives a picture. It takes about a second for each."""
    names, cameras = camera_names(), []
    for number in names or range(_NUMBERS_TRIED):
        if device := connect_camera(number, full_hd=False):
            preview = _preview(device)
            device.close()
            if preview is not None:
                cameras.append(CameraInfo(number, names.get(number, f"Camera {number}"), preview))
    return cameras
