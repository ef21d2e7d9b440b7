"""Reading a source with no window, where the terminal is the only screen."""

from collections.abc import Iterator

import click

from referee.errors import CameraError
from referee.sources.frame import Frame
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source

GIVE_UP_AFTER = 30.0
TIME_TO_PAIR = 300.0


def _invitation_key(source: Source) -> object:
    return (source.address, source.link.trouble) if isinstance(source, PhoneSource) else None


def unattended_frames(source: Source) -> Iterator[Frame]:
    """Nobody would see that a live source has gone for good, so that is an error."""
    seen_at, patience = source.now(), TIME_TO_PAIR if isinstance(source, PhoneSource) else GIVE_UP_AFTER
    printed = _invitation_key(source)
    while (frame := source.read()) or source.is_live:
        if frame:
            yield frame
            seen_at, patience = source.now(), GIVE_UP_AFTER
        elif source.now() - seen_at > patience:
            raise CameraError(
                f"{source.name} has sent no picture for {patience:.0f} seconds. "
                "Check that it is on and connected, and run the race again."
            )
        elif isinstance(source, PhoneSource) and printed != _invitation_key(source):
            printed = _invitation_key(source)
            click.echo(source.invitation, err=True)
