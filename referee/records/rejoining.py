"""Making one whole of records and a backup that have parted, as when an older file is put back."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from referee.language import number, sentences, tr, tr_n
from referee.records import schema
from referee.records.faults import DamagedError
from referee.records.merging import merge_twin
from referee.records.notes import COUNT_SCORES
from referee.records.transaction import Transaction

_UNREADABLE = (DamagedError, sqlite3.Error, UnicodeDecodeError)


def rejoin(records: Path, backup: Path) -> str | None:
    """Give the records whatever only the backup knows. Returns a line for the user, if that was anything."""
    if not backup.is_file():
        return None
    with ExitStack() as held:
        ours, theirs = (held.enter_context(closing(schema.connect(path))) for path in (records, backup))
        try:
            if _are_in_step(ours, theirs):
                return None
            copies = [held.enter_context(closing(schema.connect(":memory:"))) for _ in range(2)]
            _load(ours, copies[0], records)
            _load(theirs, copies[1], backup)
        except _UNREADABLE:  # A damaged backup is made afresh, and damaged records are rescued.
            return None
        had = copies[0].execute(COUNT_SCORES).fetchone()[0]
        later, earlier = sorted(copies, key=lambda copy: -schema.last_save(copy).number)
        was_behind, changes = later is copies[1], later.total_changes
        merge_twin(Transaction(earlier), Transaction(later))
        if not was_behind and later.total_changes == changes:
            return None
        later.execute(*schema.next_save())
        later.backup(ours)
        has = later.execute(COUNT_SCORES).fetchone()[0]
    replaced = tr_n(
        "An older copy of the records, with {count} score, had been put in place of the latest.",
        "An older copy of the records, with {count} scores, had been put in place of the latest.",
        had,
        count=number(had),
    )
    kept = tr("The scores of both are kept, less any that you deleted: {count} in all.", count=number(has))
    return sentences(replaced, kept)


def _are_in_step(ours: sqlite3.Connection, theirs: sqlite3.Connection) -> bool:
    try:
        save = schema.last_save(ours)
        return bool(save.stamp) and save == schema.last_save(theirs)
    except sqlite3.OperationalError:  # An earlier version's file, with no stamp.
        return False


def _load(file: sqlite3.Connection, copy: sqlite3.Connection, path: Path) -> None:
    if not (version := schema.checked_version(file, path)):
        raise DamagedError
    file.backup(copy)
    schema.be_careful(copy)
    if version < schema.VERSION:
        schema.bring_up_to_date(copy, version)
        schema.compact(copy)
