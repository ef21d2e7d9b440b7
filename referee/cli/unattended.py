"""Reading a source with no window, where the terminal is the only screen."""

import sys
from collections.abc import Iterator

import click

from referee.errors import CameraError
from referee.paths import user_folder
from referee.sources.frame import Frame
from referee.sources.phone.pairing import FILE_NAME
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source

GIVE_UP_AFTER = 30.0
TIME_TO_PAIR = 300.0


def _ask_about_newcomer(phone: PhoneSource) -> None:
    if not (newcomer := phone.newcomer):
        return
    if sys.stdin.isatty():
        agreed = click.confirm("Another phone asks to be the camera. Use it?", err=True)
    else:
        agreed, saved = False, user_folder() / FILE_NAME
        click.echo(
            f"Another phone was turned away. To pair a new one, delete {saved} and run again.", err=True
        )
    phone.answer_newcomer(newcomer, agreed)


def unattended_frames(source: Source) -> Iterator[Frame]:
    """Nobody would see that a live source has gone for good, so that is an error."""
    seen_at, patience = source.now(), TIME_TO_PAIR if isinstance(source, PhoneSource) else GIVE_UP_AFTER
    while (frame := source.read()) or source.is_live:
        if frame:
            yield frame
            seen_at, patience = source.now(), GIVE_UP_AFTER
        elif source.now() - seen_at > patience:
            raise CameraError(
                f"{source.name} has sent no picture for {patience:.0f} seconds. "
                "Check that it is on and connected, and run the race again."
            )
        elif isinstance(source, PhoneSource) and not source.is_connected:
            _ask_about_newcomer(source)
