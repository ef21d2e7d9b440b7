"""A player's name, team and level, as set-up and the page of players offer them."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from referee.modes.fury.lineup import Lineup, Place
from referee.records.names import MAX_NAME_LENGTH, clean_name
from referee.rules.fury.options import LEVELS, Handicap
from referee.ui import theme
from referee.ui.dialogs import TextEntry
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Window


def level_name(handicap: Handicap) -> str:
    return next((name for name, level in LEVELS.items() if level == handicap), "Helped")


def level_words(handicap: Handicap) -> str:
    helps = (
        f"{handicap.extra_seconds} extra seconds" * bool(handicap.extra_seconds),
        "may be untidy" * handicap.looser,
        f"{handicap.fewer_cards} fewer to win" * bool(handicap.fewer_cards),
    )
    return f"{level_name(handicap)}: {', '.join(filter(None, helps)) or 'the printed rules'}."


def next_level(handicap: Handicap, is_allowed: Callable[[Handicap], bool] = lambda level: True) -> Handicap:
    levels = list(LEVELS.values())
    after = levels.index(handicap) + 1 if handicap in levels else 0
    return next(filter(is_allowed, levels[after:] + levels[:after]), handicap)


def draw_level(ui: Widgets, handicap: Handicap, box: Box, change: Callable[[], object], size: float) -> None:
    ui.button(level_name(handicap), box, change, fill=theme.GOOD if handicap else None, size=size)


def ask_name(window: Window, name: str, rename: Callable[[str], object]) -> None:
    window.push(
        TextEntry("Name of the player or team", name, lambda typed: rename(_kept(typed)), MAX_NAME_LENGTH)
    )


def draw_place(ui: Widgets, window: Window, lineup: Lineup, index: int, box: Box) -> None:
    """Buttons for the name and the level and, under them, for the team and to remove the place."""
    place, player = lineup.places[index], lineup.players[index]
    top, under = (
        Box(box.topleft, (box.w, box.h * 0.56)),
        Box(box.x, box.y + box.h * 0.59, box.w, box.h * 0.41),
    )
    side = box.w * 0.36
    rename = partial(ask_name, window, player.name, partial(_set, place, "name"))
    ui.button(player.name, Box(top.topleft, (top.w - side - 6, top.h)), rename, size=top.h * 0.58)
    level = partial(_set, place, "handicap", next_level(player.handicap))
    draw_level(ui, player.handicap, Box(top.right - side, top.y, side, top.h), level, top.h * 0.45)
    members = " & ".join(place.members)
    teaming = TextEntry(
        "Who is in the team? Put & between names", members, partial(_team_up, place), 200, True
    )
    team = Box(under.topleft, (under.w - (0 if place.built else side + 6), under.h))
    ui.button(members or "Make a team", team, partial(window.push, teaming), size=under.h * 0.55)
    if not place.built:
        remove = Box(under.right - side, under.y, side, under.h)
        ui.button("Remove", remove, partial(lineup.places.remove, place), size=under.h * 0.55)


def _kept(name: str) -> str:
    """Cut short and not refused: composing letters can make a name longer than it was typed."""
    return clean_name(unicodedata.normalize("NFC", name).strip()[:MAX_NAME_LENGTH])


def _set(place: Place, field: str, value: object) -> None:
    setattr(place, field, value)
    place.confirm()


def _team_up(place: Place, names: str) -> None:
    _set(place, "members", tuple(_kept(name) for name in re.split("[&,;+、]", names) if name.strip()))
