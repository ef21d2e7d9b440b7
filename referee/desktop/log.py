"""The log of faults: small, in the data folder, and never itself the cause of one."""

import faulthandler
import logging
import sys
import threading
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from referee.errors import secrets_masked
from referee.paths import user_folder

MAX_BYTES = 200_000


def log_folder() -> Path:
    return user_folder() / "logs"


class _LogFile(RotatingFileHandler):
    """Open only while it writes, because Windows cannot rotate a file that another copy holds."""

    def __init__(self) -> None:
        super().__init__(log_folder() / "referee.log", "a", MAX_BYTES, 1, "utf-8", True, "backslashreplace")
        self.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(name)s: %(message)s"))

    def format(self, record: logging.LogRecord) -> str:
        return secrets_masked(super().format(record))

    def emit(self, record: logging.LogRecord) -> None:
        with suppress(OSError):
            Path(self.baseFilename).parent.mkdir(parents=True, exist_ok=True)
            super().emit(record)
            self.close()

    def handleError(self, record: logging.LogRecord) -> None:
        """A full disk has its own notice."""


def _log_thread_fault(fault: threading.ExceptHookArgs) -> None:
    name = fault.thread.name if fault.thread else "unknown"
    logging.getLogger("referee").error("The %s thread met a fault:", name, exc_info=fault.exc_value)


def start_log() -> None:
    """Warnings and faults go to the file, and to the console if there is one. No fault, no file."""
    console = [logging.StreamHandler()] if sys.stderr else []
    logging.basicConfig(format="%(message)s", handlers=[_LogFile(), *console])
    logging.captureWarnings(True)
    threading.excepthook = _log_thread_fault


def log_hard_crashes() -> None:
    """A camera's driver can end the process outright. Only a file that is open already can say where."""
    path = log_folder() / "crash.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        is_full = path.exists() and path.stat().st_size > MAX_BYTES
        faulthandler.enable(path.open("wb" if is_full else "ab"))
