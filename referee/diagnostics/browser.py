"""Chromium as a stand-in for a phone, with a video file for its camera."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

import cv2

from referee.arrays import Image

ASK_NOTHING = ("--use-fake-ui-for-media-stream", "--ignore-certificate-errors")
_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, _NAMES)), None)


def write_film(path: Path, images: Iterable[Image], rate: int) -> Path:
    """As Y4M, which Chromium plays round and round at no cost in decoding."""
    with path.open("wb") as file:
        for image in images:
            if not file.tell():
                file.write(f"YUV4MPEG2 W{image.shape[1]} H{image.shape[0]} F{rate}:1 Ip C420jpeg\n".encode())
            file.write(b"FRAME\n" + cv2.cvtColor(image, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


def phone_flags(film: Path) -> list[str]:
    """It reaches nothing beyond this computer."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={film}",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE 127.0.0.2",
        *(["--no-sandbox"] if is_root else []),
    ]
