"""The bracket and the standings, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from referee.language import tr
from referee.modes.tournament.script import name_of
from referee.results.wording import in_order, outcome_words
from referee.rules.tournament.standings import Standing
from referee.rules.tournament.state import Format, HeatView, Tournament
from referee.ui import theme
from referee.ui.kit import Column, Drawn, Grid, Part, Pressable, Row, Space, Text, Title
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

_HEATS_A_COLUMN = 4
_FORK = 32


def columns(cells: Sequence[Part]) -> Part:
    """Filled down each column in turn, with cells as large as their number allows."""
    across, down = next(shape for shape in ((2, 8), (3, 12), (4, 16)) if len(cells) <= shape[0] * shape[1])
    return Row(
        *(Grid(cells[n * down :][:down], 1, down, gap=48 / down, grow=1) for n in range(across)), grow=1
    )


def standing_row(tournament: Tournament, line: Standing, size: float = 30) -> Part:
    ink = theme.MUTED if line.player in tournament.absent else theme.WHITE
    points = Title(str(line.points), size, theme.GOLD)
    note = Text(line.note, 0.65 * size, theme.MUTED, lines=1)
    return Row(
        Title(str(line.rank), 0.85 * size, theme.GOLD if line.rank == 1 else theme.MUTED, width=1.3 * size),
        Title(name_of(tournament, line.player), size, ink, "left", grow=1),
        points if tournament.plan.format is Format.POINTS else note,
        fill=theme.DUSK,
        pad=(10, 0),
        gap=8,
    )


def bracket_pages(tournament: Tournament) -> list[Sequence[HeatView]]:
    """Each is some heats of one round. A knockout's page also shows where their winners go: the final too."""
    pages: list[Sequence[HeatView]] = []
    for heats in filter(None, tournament.views):
        size = _HEATS_A_COLUMN * (1 if heats[0].is_knockout else 2)
        if len(heats) > 1 or not tournament.heat_at(heats[0].spot).feeders:
            pages += [heats[first : first + size] for first in range(0, len(heats), size)]
    return pages


def bracket(tournament: Tournament, heats: Sequence[HeatView], pick: Callable[[HeatView], None]) -> Part:
    number, across = heats[0].spot[0], 1 if heats[0].is_knockout or len(heats) == 1 else 2
    size = 30 if len(heats) / across * tournament.plan.seats <= 12 else 22
    heading, box = partial(Title, size=24, colour=theme.MUTED, grow=1), partial(_heat, tournament, pick, size)
    later = tournament.views[number + 1 : number + 2] if heats[0].is_knockout else ()
    leads_to = {
        feeder: heat for each in later for heat in each for feeder in tournament.heat_at(heat.spot).feeders
    }
    if not leads_to:
        return Column(
            Row(heading(tournament.round_name(number))), Grid(map(box, heats), across, gap=8, grow=1), grow=1
        )
    rows = []
    for target, group in groupby(heats, lambda heat: leads_to.get(heat.spot[1])):
        feeders = list(map(box, group))
        fork, goal = Drawn(partial(_draw_fork, len(feeders)), width=_FORK), box(target) if target else Space()
        rows.append(
            Row(Grid(feeders, 1, gap=8, grow=1), fork, Grid([goal], 1, grow=1), gap=0, grow=len(feeders))
        )
    names = Row(heading(tournament.round_name(number)), heading(tournament.round_name(number + 1)), gap=_FORK)
    return Column(names, *rows, gap=8, grow=1)


def _heat(tournament: Tournament, pick: Callable[[HeatView], None], size: float, heat: HeatView) -> Part:
    awaited = (tr("Winner of heat {number}", number=feeder + 1) for feeder in heat.awaited)
    lines = Column(
        *(_entrant(tournament, heat, player, size) for player in in_order(heat)),
        *(Text(words, 0.8 * size, theme.MUTED, "left", height=1.2 * size) for words in awaited),
        gap=0,
        grow=1,
    )
    action = partial(pick, heat) if not heat.awaited and len(heat.field) > 1 else None
    face = Row(Title(str(heat.spot[1] + 1), 22, theme.MUTED, width=30), lines, gap=6)
    frame = theme.GOLD if heat in tournament.open_heats[:1] else None
    return Column(
        Pressable(tournament.heat_name(heat.spot), action, face, fill=theme.DUSK, frame=frame, pad=(10, 4))
    )


def _entrant(tournament: Tournament, heat: HeatView, player: int, size: float) -> Part:
    is_out = (heat.is_knockout and heat.is_settled) or player in tournament.absent
    has_won = player in heat.winners
    ink = theme.GOLD if has_won else theme.MUTED if is_out else theme.WHITE
    name = Title(name_of(tournament, player), size, ink, "left", has_won, grow=1)
    return Row(name, Text(outcome_words(tournament, heat, player), 19, ink, lines=1), gap=6)


def _draw_fork(prongs: int, ui: Widgets, box: Box) -> None:
    for y in (box.y + box.h * (prong + 0.5) / prongs for prong in range(prongs)):
        ui.lines([(box.x, y), (box.centerx, y), box.center, box.midright], theme.MUTED, 2, closed=False)
