"""`solo`: the run against the clock, practice, and the journey with its coach."""

from __future__ import annotations

from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli.options import listen_option, source_option
from referee.errors import CardError, RefereeError

if TYPE_CHECKING:
    from referee.cards.card import Card, Deck


@click.command("solo")
@click.option("--screen", is_flag=True, help="Play with on-screen pieces, and no camera.")
@click.option(
    "--practice",
    metavar="[CARD|DECK]",
    is_flag=False,
    flag_value="",
    help="Practise a card (its id or file) or a deck (its colour). With neither, pick one on screen.",
)
@click.option("--coach", is_flag=True, help="The journey: a coach shows each move, with no words or clock.")
@source_option
@click.option("--seed", type=int, help="Deal the same cards each time.")
@click.option(
    "--record", type=click.Path(path_type=Path), metavar="FILE", help="Save the camera's picture as a video."
)
@listen_option
def command(
    screen: bool, practice: str | None, coach: bool, source: str | None, seed: int | None, record: Path | None
) -> None:
    """Race the clock alone, practise, or learn with a coach."""
    if screen and (source is not None or record):
        option = "--record" if source is None else "--source"
        raise RefereeError(f"On-screen pieces need no camera. Leave out {option} or --screen.")
    if coach and practice is not None:
        raise RefereeError("The coach picks its own cards. Leave out --coach or --practice.")
    choice = _practice_choice(practice, screen) if practice else None

    from referee.sources.recording import Recorder
    from referee.sources.remembered import open_named
    from referee.ui.app import open_app
    from referee.ui.solo.menu import SoloMenu

    if record:
        Recorder(record).close()  # A bad name is refused before the window opens.
    with open_app() as app, ExitStack() as stack:
        opened = None if source is None else stack.enter_context(open_named(app.settings, source, click.echo))
        menu = SoloMenu(app, opened, seed, record)
        play = menu.journey if coach else menu.run
        menu.first = partial(play, screen) if practice is None else partial(menu.practise, screen, choice)
        app.run(menu)


def _practice_choice(text: str, on_screen: bool) -> Card | Deck:
    from referee.cards.card import Deck
    from referee.cards.library import load_card
    from referee.rules.solo.proof import plays_on_screen

    for deck in Deck:
        if text.strip().casefold() in (deck.value, deck.theme.casefold()):
            return deck
    card = load_card(text)
    if on_screen and not plays_on_screen(card):
        raise CardError(f"{card.name} cannot be built with 45-degree turns and snapping. Leave out --screen.")
    return card
