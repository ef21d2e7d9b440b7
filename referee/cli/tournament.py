"""`tournament`: run a tournament night, or export its results."""

from contextlib import ExitStack, suppress
from pathlib import Path

import click

from referee.cli.options import listen_option, source_option
from referee.errors import RefereeError
from referee.paths import write_whole
from referee.text import decode_text

_BYTES_A_CHARACTER = 4


@click.command("tournament")
@click.option(
    "--names",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Begin a new one with this list of players.",
)
@source_option
@click.option("--seed", type=int, help="Make the same draw each time.")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Write the latest one's results, as .csv or .pdf.",
)
@listen_option
def command(names: Path | None, source: str | None, seed: int | None, out: Path | None) -> None:
    """Run a tournament for 3 to 64 players, or go on with the last."""
    if out:
        if names or source is not None or seed is not None:
            raise RefereeError("--out writes results and plays nothing. Leave out the other options.")
        _export(out)
        return
    text = _list_in(names) if names else ""

    from referee.sources.remembered import open_named
    from referee.ui.app import open_app
    from referee.ui.tournament.board import TournamentScreen

    with open_app() as app, ExitStack() as stack:
        opened = None if source is None else stack.enter_context(open_named(app.settings, source, click.echo))
        app.run(TournamentScreen(app, opened, text, seed))


def _list_in(path: Path) -> str:
    """Whatever is only ambiguous is left for the screen to ask about."""
    from referee.modes.tournament.roster import MOST_CHARACTERS, AmbiguousListError, read_names

    try:
        with path.open("rb") as file:
            text = decode_text(file.read((MOST_CHARACTERS + 2) * _BYTES_A_CHARACTER))
    except OSError as error:
        raise RefereeError(f"Cannot read {path}: {error.strerror}. Name a text file of players.") from error
    except ValueError as error:
        raise RefereeError(
            f"{path} is not plain text. Save the list as .txt or .csv, or paste it on screen."
        ) from error
    with suppress(AmbiguousListError):
        if not read_names(text):
            raise RefereeError(f"{path} has no names. Write one to a line.")
    return text


def _export(out: Path) -> None:
    from referee.modes.cafe.options import SECTION, CafeSettings
    from referee.records.tournaments import saved_tournament
    from referee.results.pdf import as_pdf
    from referee.results.spreadsheet import as_csv
    from referee.settings import Settings

    if out.suffix.lower() not in (".csv", ".pdf"):
        raise RefereeError(f"Cannot tell what to write to {out}. Name a .csv or .pdf file.")
    if (tournament := saved_tournament()) is None:
        raise RefereeError("There is no tournament yet. `tangram-referee tournament` starts one.")
    if out.suffix.lower() == ".csv":
        write_whole(out, as_csv(tournament))
    else:
        write_whole(out, as_pdf(tournament, Settings().read(SECTION, CafeSettings()).name))
    click.echo(f"Wrote {out}", err=True)
