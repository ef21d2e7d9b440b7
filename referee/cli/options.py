"""Options that several commands share."""

from __future__ import annotations

import os
from dataclasses import replace
from typing import TYPE_CHECKING

import click

from referee.errors import PictureError

if TYPE_CHECKING:
    from referee.arrays import Region
    from referee.judging.verdict import Tolerance

card_option = click.option(
    "--card",
    "card_name",
    required=True,
    metavar="ID|FILE",
    help="A card's id (see `cards list`) or SVG file.",
)
source_option = click.option(
    "--source", metavar="SOURCE", help="A camera number, phone, a video or a stream, if not the usual camera."
)
strict_option = click.option("--strict", is_flag=True, help="Forgive less sloppiness.")
mirror_option = click.option("--allow-mirror", is_flag=True, help="Accept the card's mirror image too.")


def _listen_on(_context: click.Context, _option: click.Parameter, address: str | None) -> None:
    """Through the environment, since any screen's camera picker may be the one to start the server."""
    if address is not None:
        from referee.sources.phone.addresses import LISTEN_VARIABLE, parse_listen

        parse_listen(address)
        os.environ[LISTEN_VARIABLE] = address


listen_option = click.option(
    "--listen",
    metavar="ADDRESS",
    expose_value=False,
    callback=_listen_on,
    help="For a phone as the camera: which of this computer's addresses it should use.",
)


def tolerance_for(strict: bool, allow_mirror: bool) -> Tolerance:
    from referee.judging.verdict import DEFAULT, STRICT

    return replace(STRICT if strict else DEFAULT, allow_mirror=allow_mirror)


def parse_region(text: str) -> Region:
    from referee.arrays import Region

    try:
        x, y, width, height = map(int, text.split(","))
    except ValueError:
        raise PictureError(
            f"'{text}' is not a region. Give X,Y,W,H in whole pixels, as in 0,0,960,540."
        ) from None
    return Region(x, y, width, height)
