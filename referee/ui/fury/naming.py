"""A player's name, team and level, as set-up and the page of players offer them."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from referee.language import later, listed, seconds, shown_name, tr, tr_n
from referee.modes.fury.lineup import Lineup, Place
from referee.records.names import MAX_NAME_LENGTH, clean_name
from referee.rules.fury.options import LEVELS, Handicap
from referee.ui import theme
from referee.ui.kit import Button, Column, IconButton, Part, Row
from referee.ui.name_entry import NameEntry
from referee.ui.window import Window

_LEVEL_NAMES = {
    LEVELS["Regular"]: later("Regular", context="a player's level: no help"),
    LEVELS["Learner"]: later("Learner", context="a player's level: some help"),
    LEVELS["Little"]: later("Little", context="a player's level: a small child"),
}


def level_name(handicap: Handicap) -> str:
    return str(_LEVEL_NAMES.get(handicap) or tr("Helped", context="a player's level"))


def level_words(handicap: Handicap) -> str:
    extra, fewer = handicap.extra_seconds, handicap.fewer_cards
    helps = (
        extra and tr("{time} extra", time=seconds(extra, 0)),
        handicap.looser and tr("may be untidy"),
        fewer and tr_n("{n} card fewer to win", "{n} cards fewer to win", fewer),
    )
    if not handicap:
        return tr("{level}: the printed rules.", level=level_name(handicap))
    return tr("{level}: {helps}.", level=level_name(handicap), helps=listed(filter(None, helps), "commas"))


def level_button(
    handicap: Handicap,
    change: Callable[[Handicap], object],
    size: float,
    is_allowed: Callable[[Handicap], bool] = lambda level: True,
) -> Part:
    levels = list(LEVELS.values())
    after = levels.index(handicap) + 1 if handicap in levels else 0
    following = next(filter(is_allowed, levels[after:] + levels[:after]), handicap)
    return Button(
        level_name(handicap), partial(change, following), fill=theme.GOOD if handicap else None, size=size
    )


def name_button(window: Window, name: str, rename: Callable[[str], object], size: float) -> Part:
    def take(typed: str) -> None:
        rename(name if typed == shown_name(name) else _kept(typed))

    def ask() -> None:
        window.push(NameEntry(tr("Name of the player or team"), shown_name(name), take, MAX_NAME_LENGTH))

    return Button(shown_name(name), ask, size=size, grow=1)


def place_editor(window: Window, lineup: Lineup, index: int, size: float) -> Part:
    """Buttons for the name and to remove the place and, under them, for the level and the team."""
    place, player = lineup.places[index], lineup.players[index]
    members = " & ".join(place.members)

    def ask_team() -> None:
        prompt = tr("Who is in the team? Put & between names")
        window.push(NameEntry(prompt, members, partial(_team_up, place), 200, may_be_empty=True))

    remove = IconButton(tr("Remove"), partial(lineup.places.remove, place), icon="cross", width=1.8 * size)
    name = name_button(window, player.name, partial(_set, place, "name"), size)
    level = level_button(player.handicap, partial(_set, place, "handicap"), 0.7 * size)
    team = Button(members or tr("Make a team"), ask_team, size=0.7 * size, grow=1)
    return Column(Row(name, not place.built and remove, gap=6), Row(level, team, gap=6), gap=4)


def _kept(name: str) -> str:
    """Cut short and not refused: composing letters can make a name longer than it was typed."""
    return clean_name(unicodedata.normalize("NFC", name).strip()[:MAX_NAME_LENGTH])


def _set(place: Place, field: str, value: object) -> None:
    setattr(place, field, value)
    place.confirm()


def _team_up(place: Place, names: str) -> None:
    _set(place, "members", tuple(_kept(name) for name in re.split("[&,;+、]", names) if name.strip()))
