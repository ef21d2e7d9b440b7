import logging
import threading

import pytest

from referee.desktop import log


@pytest.fixture
def start_log(monkeypatch):
    """Starts the log as the program does, in place of pytest's own."""

    def start():
        monkeypatch.setattr(logging.root, "handlers", [])
        monkeypatch.setattr(threading, "excepthook", threading.excepthook)
        log.start_log()

    yield start
    logging.captureWarnings(False)
