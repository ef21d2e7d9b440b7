"""A player's name, team and level, as set-up and the page of players offer them."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from referee.language import later, listed, seconds, shown_name, tr, tr_n
from referee.modes.acquaintances import known_names
from referee.modes.fury.lineup import Lineup, Place
from referee.modes.fury.regulars import SECTION, Regulars
from referee.records.names import name_key
from referee.rules.fury.options import LEVELS, Handicap, Player
from referee.ui import theme
from referee.ui.app import App
from referee.ui.kit import Button, Column, IconButton, Part, Row
from referee.ui.name_entry import NameEntry
from referee.ui.people import ask_who, avatar_button, kept_name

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
        handicap.is_little and tr("a guide that everyone can see"),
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


def name_button(
    app: App,
    name: str,
    rename: Callable[[str, Handicap | None], object],
    size: float,
    seated: Sequence[Player],
) -> Part:
    """`rename` is also given the level of someone who is remembered."""

    def ask() -> None:
        known = {name_key(each) for each in known_names(app.keeper)} - {name_key(name)}
        level = app.settings.read(SECTION, Regulars()).handicap
        taken = [member for player in seated for member in (player.name, *player.members)]
        prompt = tr("Name of the player or team")
        ask_who(app, prompt, name, lambda to: rename(to, level(to) if name_key(to) in known else None), taken)

    button = Button(shown_name(name), ask, size=size, grow=1)
    return Row(avatar_button(app, name, 2 * size), button, gap=6, grow=1)


def place_editor(app: App, lineup: Lineup, index: int, size: float) -> Part:
    """Buttons for the name and to remove the place and, under them, for the level and the team."""
    place, player = lineup.places[index], lineup.players[index]
    members = " & ".join(place.members)

    def ask_team() -> None:
        prompt = tr("Who is in the team? Put & between names")
        app.push(NameEntry(prompt, members, partial(_team_up, place), 200, may_be_empty=True))

    remove = IconButton(tr("Remove"), partial(lineup.places.remove, place), icon="cross", width=1.8 * size)
    name = name_button(app, player.name, partial(_rename, place), size, lineup.players)
    level = level_button(player.handicap, partial(_set, place, "handicap"), 0.7 * size)
    team = Button(members or tr("Make a team"), ask_team, size=0.7 * size, grow=1)
    return Column(Row(name, not place.built and remove, gap=6), Row(level, team, gap=6), gap=4)


def _rename(place: Place, name: str, level: Handicap | None) -> None:
    _set(place, "name", name)
    place.handicap = place.handicap if level is None else level


def _set(place: Place, field: str, value: object) -> None:
    setattr(place, field, value)
    place.confirm()


def _team_up(place: Place, names: str) -> None:
    _set(place, "members", tuple(kept_name(name) for name in re.split("[&,;+、]", names) if name.strip()))
