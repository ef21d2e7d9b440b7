"""Taking names from staff, and asking about whatever in them can be read two ways."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from referee.errors import RefereeError
from referee.language import tr
from referee.name_lists.guessing import readings_of
from referee.name_lists.roster import RepeatedNameError, newcomers
from referee.name_lists.sheets import sheet_of, sheets_in
from referee.records.names import MAX_NAME_LENGTH, clean_name, name_key
from referee.ui.dialogs import Question
from referee.ui.name_entry import NameEntry
from referee.ui.tournament.list_check import ListCheck
from referee.ui.window import Window

Adder = Callable[[list[str]], None]


def take_list(window: Window, source: str | Path, entered: Sequence[str], add: Adder) -> None:
    """From some text or a file. `add` gets the new names once every question is answered."""
    with _refusing(window):
        readings = readings_of(sheets_in(source) if isinstance(source, Path) else [sheet_of(source)])
        take = partial(take_names, window, entered=entered, add=add)
        if len(readings) == 1 and readings[0].is_plain:
            take(readings[0].names)
        else:
            window.push(ListCheck(readings, take))


def take_names(
    window: Window,
    names: Sequence[str],
    entered: Sequence[str],
    add: Adder,
    are_two: Mapping[str, bool] | None = None,
) -> None:
    with _refusing(window):
        try:
            add(newcomers(names, entered, are_two))
        except RepeatedNameError as doubt:
            again, known = partial(take_names, window, names, entered, add), dict(are_two or {})
            one, two = (partial(again, known | {doubt.key: answer}) for answer in (False, True))
            window.push(
                Question(
                    tr("Which is meant?"), str(doubt), ((tr("One player"), one), (tr("Two players"), two))
                )
            )


def correct_name(window: Window, names: Sequence[str], player: int, rename: Callable[[str], None]) -> None:
    def take(typed: str) -> None:
        name = clean_name(typed)
        if any(name_key(name) == name_key(each) for other, each in enumerate(names) if other != player):
            words = tr("Another player is called {name}. Add an initial.", name=name)
            window.push(Question(tr("The name was not changed"), words))
        else:
            rename(name)

    window.push(NameEntry(tr("The right name"), names[player], take, MAX_NAME_LENGTH))


@contextmanager
def _refusing(window: Window) -> Iterator[None]:
    try:
        yield
    except RefereeError as error:
        window.push(Question(tr("Nobody was added"), str(error)))
