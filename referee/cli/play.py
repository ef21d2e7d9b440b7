"""`play`: a game of Tangram Fury, at a table or from a recording."""

from __future__ import annotations

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli.options import listen_option
from referee.errors import RefereeError

if TYPE_CHECKING:
    from referee.sources.source import Source


@click.command("play")
@click.option(
    "--source", "name", metavar="SOURCE", help="A camera number, phone, a stream, or a video to referee."
)
@click.option("--seed", type=int, help="Roll and deal the same way each time.")
@click.option("--record", type=click.Path(path_type=Path), metavar="FILE", help="Save the game as a video.")
@click.option("--no-camera", is_flag=True, help="Run the die, cards, clock and scores; the table judges.")
@click.option("--together", is_flag=True, help="The whole table plays against the clock.")
@listen_option
def command(name: str | None, seed: int | None, record: Path | None, no_camera: bool, together: bool) -> None:
    """Play Tangram Fury, with up to four players or teams."""
    from referee.sources.opening import open_source

    if no_camera and (name is not None or record):
        raise RefereeError("With --no-camera there is no picture. Leave out --source and --record.")
    with nullcontext() if name is None else open_source(name, progress=click.echo) as source:
        if source is None or source.is_live:
            _play_live(source, seed, record, no_camera, together)
        elif record:
            raise RefereeError(f"{name} is a recording already. Leave out --record.")
        elif together:
            raise RefereeError("--together is for a live table. A recording of such a game needs no option.")
        else:
            _referee_recording(source, Path(str(name)), seed)


def _play_live(
    source: Source | None, seed: int | None, record: Path | None, no_camera: bool, together: bool
) -> None:
    from referee.sources.recording import Recorder
    from referee.sources.remembered import usual_flip
    from referee.ui.app import open_app
    from referee.ui.fury.flow import FuryFlow

    if record:
        Recorder(record).close()  # A bad name is refused now, and not once everyone is ready.
    with open_app() as app:
        if source:
            source.mirrored = usual_flip(app.settings, source)
        app.run(FuryFlow(app, source, seed, record, no_camera, together))


def _referee_recording(source: Source, video: Path, seed: int | None) -> None:
    from referee.modes.fury.recorded import call_game, host_for, replayer_for
    from referee.rules.fury.options import SECTION, HouseRules
    from referee.settings import Settings
    from referee.ui.app import open_guest_app
    from referee.ui.display import has_display
    from referee.ui.fury.watching import RecordingFlow

    rules = Settings().read(SECTION, HouseRules())
    steward = replayer_for(video, seed) or partial(host_for, rules=rules, seed=seed)
    if has_display():
        with open_guest_app() as app:
            app.run(RecordingFlow(app, source, steward))
    else:
        call_game(source, steward, click.echo)
