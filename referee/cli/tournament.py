"""`tournament`: run a tournament night, or export its results."""

from contextlib import ExitStack, suppress
from pathlib import Path

import click

from referee.cli.options import listen_option, source_option
from referee.errors import RefereeError
from referee.paths import write_whole


@click.command("tournament")
@click.option(
    "--names",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Begin a new one with the players in this spreadsheet or text file.",
)
@click.option("--list", "only_list", is_flag=True, help="With --names, print the players and stop.")
@source_option
@click.option("--seed", type=int, help="Make the same draw each time.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the latest one's results, as .csv, .pdf or .png.",
)
@click.option("--first-names", is_flag=True, help="With --out, leave out last names.")
@listen_option
def command(
    names: Path | None,
    only_list: bool,
    source: str | None,
    seed: int | None,
    out: Path | None,
    first_names: bool,
) -> None:
    """Run a tournament for 3 to 64 players, or go on with the last."""
    if out and (names or only_list or source is not None or seed is not None):
        raise RefereeError("--out writes results and plays nothing. Leave out the other options.")
    if first_names and not out:
        raise RefereeError("--first-names is for results. Add --out FILE.")
    if only_list and not names:
        raise RefereeError("--list needs a list of players. Add --names FILE.")
    if out:
        _export(out, first_names)
    elif names and only_list:
        click.echo("\n".join(_players_in(names)))
    else:
        _play(names, source, seed)


def _play(names: Path | None, source: str | None, seed: int | None) -> None:
    from referee.name_lists.guessing import readings_of
    from referee.name_lists.roster import RepeatedNameError, newcomers
    from referee.name_lists.sheets import sheets_in
    from referee.sources.remembered import open_named
    from referee.ui.app import open_app
    from referee.ui.tournament.board import TournamentScreen

    # What cannot be read is refused before a window opens. What is only unclear is asked on screen.
    if names and not (reading := readings_of(sheets_in(names))[0]).doubt:
        with suppress(RepeatedNameError):
            newcomers(reading.names)
    with open_app() as app, ExitStack() as stack:
        opened = None if source is None else stack.enter_context(open_named(app.settings, source, click.echo))
        app.run(TournamentScreen(app, opened, names or "", seed))


def _players_in(path: Path) -> list[str]:
    from referee.name_lists.guessing import readings_of
    from referee.name_lists.roster import RepeatedNameError, newcomers
    from referee.name_lists.sheets import sheets_in

    cure = "Leave out --list to choose on screen"
    reading = readings_of(sheets_in(path))[0]
    if reading.doubt:
        raise RefereeError(f"{reading.doubt} {cure}, or keep one list, with Name above its names.")
    try:
        return newcomers(reading.names)
    except RepeatedNameError as error:
        raise RefereeError(f"{error} {cure}, or change one of them.") from error


def _export(out: Path, first_names: bool) -> None:
    from referee.modes.cafe.options import SECTION, CafeSettings, kept_logo
    from referee.records.tournaments import saved_tournament
    from referee.results.first_names import with_first_names
    from referee.results.pdf import as_pdf
    from referee.results.spreadsheet import as_csv
    from referee.settings import Settings
    from referee.ui.tournament.poster import as_png

    if (kind := out.suffix.lower()) not in (".csv", ".pdf", ".png"):
        raise RefereeError(f"Cannot tell what to write to {out}. Name a .csv, .pdf or .png file.")
    if (tournament := saved_tournament()) is None:
        raise RefereeError("There is no tournament yet. `tangram-referee tournament` starts one.")
    shown = with_first_names(tournament) if first_names else tournament
    if kind == ".csv":
        write_whole(out, as_csv(shown))
    else:
        venue = Settings().read(SECTION, CafeSettings()).name
        write_whole(out, (as_pdf if kind == ".pdf" else as_png)(shown, venue, kept_logo()))
    click.echo(f"Wrote {out}", err=True)
