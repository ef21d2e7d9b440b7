"""Finding and opening cameras and streams, with each system's quirks."""

import re
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

import cv2

from referee.arrays import Image
from referee.errors import CameraError
from referee.language import later, tr
from referee.sources.capture import Capture, known, next_image, open_capture
from referee.sources.frame import Frame
from referee.sources.settling import Settling

Progress = Callable[[str], object]
Found = TypeVar("Found")

STREAM_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp", "rtmps", "tcp", "udp")
STREAM_TIMEOUT = 8.0
PERMISSION_QUESTION = later("If macOS asks whether the camera may be used, choose Allow.")
_SYSTEM: str = sys.platform
_LINUX_DEVICES = Path("/sys/class/video4linux")
_PI_MODULE = re.compile("unicam|rp1-cfe")
_NUMBERS_TRIED = 6
_FIRST_READS = 5
_SILENCE_AT_ONCE, _SILENCE_IN_ALL = 5.0, 8.0  # seconds to wait for a first picture
_PERMISSION_WAITS = (1,) * 15
_PREVIEW_FRAMES = 30
# The format goes first: uncompressed 1080p fits through USB 2 only six times a second.
_WANTED = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
    cv2.CAP_PROP_FPS: 30,
}
_CURES = {
    "darwin": later(
        "Plug it in, close other programs that use it, and allow this program or your terminal "
        "under System Settings > Privacy & Security > Camera."
    ),
    "win32": later(
        "Plug it in, close other programs that use it, and let desktop apps use it under "
        "Settings > Privacy & security > Camera."
    ),
    "linux": later(
        "Plug it in, close other programs that use it, and check that you are in the 'video' group."
    ),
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
    backend: int
    found_as: dict[int, float] = field(default_factory=dict)

    def close(self) -> None:
        for setting, value in self.found_as.items():
            self.capture.set(setting, value)
        self.capture.release()


def camera_cure() -> str:
    if any(_PI_MODULE.match(name) for name in camera_names().values()):
        return tr(
            "A Raspberry Pi camera module gives OpenCV no picture. Use a USB webcam, a phone or a stream."
        )
    return _CURES.get(_SYSTEM, _CURES["linux"])()


def _backends() -> tuple[int, ...]:
    by_system = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
    return by_system.get(_SYSTEM, (cv2.CAP_V4L2 if _SYSTEM == "linux" else cv2.CAP_ANY,))


def _linux_names() -> dict[int, str]:
    """Linux also lists each camera's metadata node, which has no picture."""
    names = {}
    for node in _LINUX_DEVICES.glob("video[0-9]*"):
        try:
            if (node / "index").read_text().strip() == "0":
                names[int(node.name.removeprefix("video"))] = (node / "name").read_text("utf-8").strip()
        except (OSError, ValueError):
            continue
    return dict(sorted(names.items()))


def camera_names(backend: int | None = None) -> dict[int, str]:
    """By number, which each back end counts for itself. Off Linux it is empty before OpenCV 5.1."""
    if _SYSTEM == "linux":
        return _linux_names()
    list_devices = getattr(cv2.videoio_registry, "enumerateDevices", lambda _: ())
    backends = _backends()[::-1] if backend is None else (backend,)
    return dict(sorted({d.cam_idx: d.cam_name for each in backends for d in list_devices(each)}.items()))


def _working(device: Device, seconds: float) -> Device | None:
    """A read cannot be broken off, so a silent device is left to a thread that closes it in the end."""
    answer, deadline = Future[bool](), time.monotonic() + seconds

    def try_reading() -> None:
        reads = (next_image(device.capture) for _ in range(_FIRST_READS) if time.monotonic() < deadline)
        works = device.capture.isOpened() and any(image is not None for image in reads)
        is_awaited = answer.set_running_or_notify_cancel()
        try:
            if not (works and is_awaited):
                device.close()
        finally:
            if is_awaited:
                answer.set_result(works)

    reader = threading.Thread(target=try_reading, name="first read", daemon=True)
    reader.start()
    reader.join(seconds)
    return device if not answer.cancel() and answer.result() else None


def _ask_for_full_hd(device: Device) -> None:
    device.found_as = {key: value for key in _WANTED if (value := known(device.capture, key))}
    for setting, value in _WANTED.items():
        device.capture.set(setting, value)
    if device.capture.get(cv2.CAP_PROP_FOURCC) != _WANTED[cv2.CAP_PROP_FOURCC]:
        # DirectShow forgets the format whenever the size or the rate is set.
        device.capture.set(cv2.CAP_PROP_FOURCC, _WANTED[cv2.CAP_PROP_FOURCC])


def connect_camera(number: int, full_hd: bool = True, backends: tuple[int, ...] = ()) -> Device | None:
    """Try each of the system's back ends, and the camera's own mode if it gives nothing in ours."""
    patience = _SILENCE_IN_ALL
    for backend in backends or _backends():
        for tuned in (True, False) if full_hd else (False,):
            device = Device(open_capture(number, backend), backend)
            if not device.capture.isOpened():
                device.close()
                break
            if tuned:
                _ask_for_full_hd(device)
            began_at = time.monotonic()
            if _working(device, min(patience, _SILENCE_AT_ONCE)):
                return device
            if (patience := patience - (time.monotonic() - began_at)) <= 0:
                return None
    return None


def asks_permission() -> bool:
    """macOS refuses every camera, at once, until its question has been answered."""
    return _SYSTEM == "darwin"


def _may_ask_permission() -> bool:
    return asks_permission() and threading.current_thread() is threading.main_thread()


def ask_permission() -> None:
    """macOS shows its camera question to the main thread only. Call this there before any other opens one."""
    if _may_ask_permission():
        open_capture(0, cv2.CAP_AVFOUNDATION).release()


def once_allowed(attempt: Callable[[], Found], progress: Progress) -> Found:
    """Try again for as long as someone may need to answer that question."""
    found, deadline = attempt(), time.monotonic() + sum(_PERMISSION_WAITS)
    if not found and _may_ask_permission():
        progress(PERMISSION_QUESTION())
        for seconds in _PERMISSION_WAITS:
            time.sleep(seconds)
            if (found := attempt()) or time.monotonic() > deadline:
                break
    return found


def open_camera(number: int, progress: Progress) -> Device:
    progress(tr("Opening camera {number}...", number=number))
    device = once_allowed(lambda: connect_camera(number), progress)
    if device is None:
        raise CameraError(tr("Cannot open camera {number}. {cure}", number=number, cure=camera_cure()))
    return device


def connect_stream(url: str) -> Device | None:
    wait = round(1000 * STREAM_TIMEOUT)
    waits = (cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, wait, cv2.CAP_PROP_READ_TIMEOUT_MSEC, wait)
    return _working(Device(open_capture(url, cv2.CAP_FFMPEG, *waits), cv2.CAP_FFMPEG), STREAM_TIMEOUT)


def settled_image(device: Device) -> Image | None:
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
            preview = settled_image(device)
            device.close()
            if preview is not None:
                cameras.append(
                    CameraInfo(number, names.get(number, tr("Camera {number}", number=number)), preview)
                )
    return cameras
