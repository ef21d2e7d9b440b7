"""How the program starts itself again: as the app that needs no Python, or through Python."""

import sys
from pathlib import Path

APP_NAME, COMMAND_NAME = "Tangram Referee", "tangram-referee"


def is_app() -> bool:
    return getattr(sys, "frozen", False)


def _beside(name: str) -> str:
    return str(Path(sys.executable).with_name(f"{name}.exe" if sys.platform == "win32" else name))


def command() -> list[str]:
    return [_beside(COMMAND_NAME)] if is_app() else [sys.executable, "-m", "referee"]


def windowed() -> list[str]:
    """With no console. -P keeps the folder that it is started in from standing in for the program."""
    if is_app():
        return [_beside(APP_NAME)]
    python = _beside("pythonw") if sys.platform == "win32" else sys.executable
    return [python, "-P", "-m", "referee.cli.windowed"]
