"""`scores`: print, export and prune the Hall of Fame."""

from pathlib import Path

import click

from referee.errors import RefereeError
from referee.language import ENGLISH, speaking
from referee.paths import write_whole
from referee.records import export
from referee.records.database import open_records
from referee.records.hall import Board, Entry, HallOfFame

_PRINTED = 10


@click.command("scores")
@click.option(
    "--board",
    type=click.Choice([board.value for board in Board], case_sensitive=False),
    help="One board only.",
)
@click.option("--all", "everything", is_flag=True, help=f"Print every entry, and not the best {_PRINTED}.")
@click.option("--json", "as_json", is_flag=True, help="Export every entry as JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Export every entry as CSV.")
@click.option("--out", type=click.Path(path_type=Path), help="Write the export to this file.")
@click.option(
    "--delete-name", metavar="NAME", help="Forget a person: their scores, and their name everywhere."
)
@click.option("--delete-entry", metavar="ID", type=click.IntRange(1, 2**63 - 1), help="Delete one entry.")
def command(
    board: str | None,
    everything: bool,
    as_json: bool,
    as_csv: bool,
    out: Path | None,
    delete_name: str | None,
    delete_entry: int | None,
) -> None:
    """Print or export the Hall of Fame, or delete from it."""
    is_deleting = delete_name is not None or delete_entry is not None
    if is_deleting and (board or everything or as_json or as_csv or out):
        raise RefereeError(
            "A deletion applies to every board and exports nothing. Leave out the other options."
        )
    form = _export_form(as_json, as_csv, out)
    with open_records() as database:
        if database.notice:
            click.echo(database.notice, err=True)
        hall, boards = HallOfFame(database), [Board(board)] if board else list(Board)
        if is_deleting:
            _delete(hall, delete_name, delete_entry)
        elif form is None:
            _print({each: hall.top(each, None if everything else _PRINTED) for each in boards})
        else:
            entries = {each: hall.top(each, None) for each in boards}
            text = export.as_json(entries) if form == "json" else export.as_csv(entries)
            if out is None:
                click.echo(text.encode(), nl=False)
            else:  # Excel takes a CSV file for UTF-8 only if it has the byte-order mark.
                write_whole(out, text.encode("utf-8-sig" if form == "csv" else "utf-8"))
                click.echo(f"Wrote {out}", err=True)


def _export_form(as_json: bool, as_csv: bool, out: Path | None) -> str | None:
    if as_json and as_csv:
        raise RefereeError("--json and --csv are both given. Choose one.")
    suffix = out.suffix.lower().lstrip(".") if out else None
    if out and (not out.name or suffix in ("sqlite", "ini")):
        raise RefereeError(f"Will not write an export over {out}. Name a .json or .csv file.")
    form = "json" if as_json else "csv" if as_csv else suffix
    if form not in (None, "json", "csv"):
        raise RefereeError(f"Cannot tell what to write to {out}. Add --json or --csv.")
    return form


def _delete(hall: HallOfFame, name: str | None, entry_id: int | None) -> None:
    from referee.modes.forgetting import forget
    from referee.settings import Settings

    if hall.database.path is None:
        raise RefereeError(
            "Nothing was deleted, since the records cannot be saved. Mend that, and try again."
        )
    if entry_id is not None and not hall.database.rows("SELECT 1 FROM entries WHERE id = ?", (entry_id,)):
        raise RefereeError(f"There is no entry {entry_id}. `tangram-referee scores --all` shows the ids.")
    count = 0
    if name is not None:
        forgotten = forget(name, hall.database, Settings())
        if not forgotten.was_known:
            raise RefereeError(
                f"Nobody has the name {name!r}. `tangram-referee scores --all` lists the names."
            )
        count = forgotten.scores
    count += entry_id is not None and hall.delete_entry(entry_id)
    click.echo(f"Deleted {count} {'entry' if count == 1 else 'entries'}.")


@speaking(ENGLISH)
def _print(boards: dict[Board, list[Entry]]) -> None:
    if not any(boards.values()):
        click.echo("No scores yet. `tangram-referee solo --screen` needs no camera.")
    for board, entries in boards.items():
        if entries:
            click.secho(board.heading, bold=True)
            click.echo(export.as_table(board, entries))
