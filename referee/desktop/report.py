"""One zip that tells a maintainer what went wrong. It is saved, and never sent."""

import io
import os
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import cv2

from referee.arrays import Image
from referee.desktop import program
from referee.desktop.log import log_folder
from referee.errors import secrets_masked
from referee.paths import save_document

VERSION = 1
_DOCTOR = (*program.command(), "doctor")
_DOCTOR_SECONDS = 120


def _doctors_findings() -> bytes:
    """In a process of its own: it opens the sound and each camera, and one of those may be what hangs."""
    try:
        return subprocess.run(
            _DOCTOR,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            timeout=_DOCTOR_SECONDS,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        ).stdout
    except subprocess.TimeoutExpired as late:
        return (late.stdout or b"") + f"The next check had not ended after {late.timeout} s.\n".encode()
    except OSError as error:
        return f"doctor did not start: {error}\n".encode(errors="backslashreplace")


def save_report(pictures: Sequence[Image]) -> Path:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as report:
        report.comment = f"Tangram Referee problem report, version {VERSION}".encode()
        report.writestr("doctor.txt", secrets_masked(_doctors_findings().decode(errors="replace")))
        for log in sorted(log_folder().glob("*.log*")):
            with suppress(OSError):  # It may be rotated at this moment.
                report.writestr(f"logs/{log.name}", log.read_bytes())
        for number, picture in enumerate(pictures, 1):
            report.writestr(f"frames/{number}.jpg", cv2.imencode(".jpg", picture)[1].tobytes())
    return save_document(f"tangram-problem-{datetime.now():%Y-%m-%d-%H%M%S}.zip", content.getvalue())
