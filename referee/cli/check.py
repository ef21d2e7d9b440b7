"""`check`: judge photos against a card."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from referee.cli.main import BAD_INPUT
from referee.cli.options import card_option, mirror_option, parse_region, strict_option, tolerance_for
from referee.errors import RefereeError, StorageError
from referee.language import tr
from referee.paths import write_whole

if TYPE_CHECKING:
    from referee.arrays import Image
    from referee.judging.verdict import Verdict

WRONG_BUILD = 1
_OVERLAY_FORMATS = (".png", ".jpg", ".jpeg", ".webp")


def _overlay_paths(overlay: Path | None, photos: Sequence[Path]) -> Sequence[Path | None]:
    if overlay is None:
        return [None] * len(photos)
    if overlay.suffix.lower() not in _OVERLAY_FORMATS:
        raise StorageError(f"Cannot save an overlay as {overlay}. Give a name that ends in .png or .jpg.")
    numbered = [overlay.with_stem(f"{overlay.stem}-{number + 1}") for number in range(len(photos))]
    paths = numbered if len(photos) > 1 else [overlay]
    if {path.resolve() for path in paths} & {photo.resolve() for photo in photos}:
        raise StorageError(f"The overlay {overlay} would replace a photo. Give it another name.")
    return paths


def _save(image: Image, path: Path) -> None:
    import cv2

    write_whole(path, cv2.imencode(path.suffix.lower(), image)[1].tobytes())


def _describe(photo: Path, verdicts: Sequence[Verdict]) -> None:
    for number, verdict in enumerate(verdicts, 1):
        which = f" (build {number} of {len(verdicts)})" if len(verdicts) > 1 else ""
        where = " Look at pixel {:.0f},{:.0f}.".format(*verdict.where) if verdict.where else ""
        call = click.style("right", fg="green") if verdict.accepted else click.style("wrong", fg="red")
        click.echo(f"{click.format_filename(photo)}{which}: {call}. {verdict.message}{where}")


@click.command("check")
@click.argument(
    "photos", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="PHOTO..."
)
@card_option
@click.option("--region", metavar="X,Y,W,H", help="Look only at this part of each photo, in pixels.")
@strict_option
@mirror_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line, one for each photo.")
@click.option(
    "--explain", is_flag=True, help="Show each proposal, its scores and its margin; in the overlay too."
)
@click.option(
    "--overlay",
    type=click.Path(path_type=Path),
    metavar="OUT.png",
    help="Save the photo with the fitted outlines. Several photos get OUT-1.png, OUT-2.png and so on.",
)
def command(
    photos: tuple[Path, ...],
    card_name: str,
    region: str | None,
    strict: bool,
    allow_mirror: bool,
    as_json: bool,
    explain: bool,
    overlay: Path | None,
) -> None:
    """Judge photos against a card.

    Exits 0 if every photo shows a right build, 1 if one does not, and 2 for bad input.
    """
    from referee.cards.library import load_card
    from referee.cli.verdict_json import JSON_VERSION, verdict_json
    from referee.judging.explain import explanation
    from referee.judging.judge import best_of, judge_each
    from referee.judging.overlay import draw_overlay
    from referee.sources.pictures import read_picture
    from referee.vision.observe import observe

    card, tolerance = load_card(card_name), tolerance_for(strict, allow_mirror)
    box = None if region is None else parse_region(region)
    status = 0
    for photo, overlay_path in zip(photos, _overlay_paths(overlay, photos), strict=True):
        try:
            image = read_picture(photo)
            scene = observe(image, box)
        except RefereeError as error:
            click.echo(tr("Error: {error}", error=error), err=True)
            status = BAD_INPUT
            continue
        builds = sorted(judge_each(scene, card, tolerance), key=lambda build: build.outline[0][:, 0].mean())
        best = best_of(builds, scene)
        status = max(status, 0 if best.accepted else WRONG_BUILD)
        if as_json:
            heading = {"version": JSON_VERSION, "photo": str(photo), "card": card.id}
            click.echo(json.dumps(heading | verdict_json(best) | {"builds": list(map(verdict_json, builds))}))
        else:
            _describe(photo, builds or [best])
        for line in (line for build in builds if explain for line in explanation(build)):
            click.echo(f"  {line}", err=as_json)
        if overlay_path:
            _save(draw_overlay(image, scene, builds or [best], explain), overlay_path)
    click.get_current_context().exit(status)
