"""Taking names from staff, and asking about whatever in them can be read two ways."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from referee.errors import RefereeError
from referee.modes.tournament.roster import AmbiguousListError, read_names
from referee.ui.dialogs import Question
from referee.ui.window import Window


def take_names(
    window: Window,
    text: str,
    entered: Sequence[str],
    add: Callable[[list[str]], None],
    are_two: Mapping[str, bool] | None = None,
) -> None:
    """`add` gets the new names once every question is answered. Backing out of one adds nobody."""
    try:
        add(read_names(text, entered, are_two))
    except AmbiguousListError as doubt:
        answers = [
            (label, partial(take_names, window, text, entered, add, {**(are_two or {}), doubt.topic: answer}))
            for label, answer in (("One player", False), ("Two players", True))
        ]
        window.push(Question("Which is meant?", str(doubt), answers))
    except RefereeError as error:
        window.push(Question("Nobody was added", str(error)))
