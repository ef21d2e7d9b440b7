"""The bracket and the standings, a page at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.results.wording import in_order, outcome_words
from referee.rules.tournament.standings import Standing
from referee.rules.tournament.state import Format, HeatView, Spot, Tournament
from referee.ui import theme
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

STANDINGS_A_PAGE = 16
_HEATS_A_COLUMN = 4
_HEADING = 38
_TALLEST_LINE = 46


def length_words(seconds: float) -> str:
    """To five minutes, which is as well as it is known."""
    hours, minutes = divmod(max(5, round(seconds / 300) * 5), 60)
    return " ".join([f"{hours} h"] * bool(hours) + [f"{minutes} min"] * bool(minutes))


def grid(box: Box, count: int) -> list[Box]:
    """At least that many cells, down each column in turn, as large as the count allows."""
    across, down = next(shape for shape in ((2, 8), (3, 12), (4, 16)) if count <= shape[0] * shape[1])
    return [cell for column in theme.columns(box, across, 10) for cell in theme.rows(column, down, 48 / down)]


def bracket_pages(tournament: Tournament) -> list[Sequence[HeatView]]:
    """Each is some heats of one round. A knockout's page also shows where their winners go."""
    pages: list[Sequence[HeatView]] = []
    for heats in tournament.views:
        size = _HEATS_A_COLUMN * (1 if heats and heats[0].is_knockout else 2)
        is_shown_already = (
            bool(heats and tournament.rounds[heats[0].spot[0]].heats[0].feeders) and len(heats) == 1
        )
        if not is_shown_already:
            pages += [heats[first : first + size] for first in range(0, len(heats), size)]
    return pages


def draw_bracket(
    ui: Widgets, tournament: Tournament, heats: Sequence[HeatView], box: Box, pick: Callable[[Spot], None]
) -> None:
    left, right = theme.columns(box, 2, 36)
    number = heats[0].spot[0]
    if not heats[0].is_knockout:
        half = -(-len(heats) // 2)
        _draw_column(ui, tournament, heats[:half], left, pick, half)
        _draw_column(ui, tournament, heats[half:], right, pick, half)
        return
    later, fed = tournament.rounds[number + 1 : number + 2], {heat.spot[1] for heat in heats}
    feeders = {
        (number + 1, i): heat.feeders
        for each in later
        for i, heat in enumerate(each.heats)
        if fed & {*heat.feeders}
    }
    starts = _draw_column(ui, tournament, heats, left if feeders else box.inflate(-200, 0), pick, len(heats))
    ends = _draw_column(ui, tournament, [*map(tournament.view, feeders)], right, pick, len(feeders))
    for spot, end in ends.items():
        for start in (starts[number, feeder] for feeder in feeders[spot] if feeder in fed):
            bend = (start.right + end.left) / 2
            path = [start.midright, (bend, start.centery), (bend, end.centery), end.midleft]
            ui.lines(path, theme.MUTED, 2, closed=False)


def _draw_column(
    ui: Widgets,
    tournament: Tournament,
    heats: Sequence[HeatView],
    box: Box,
    pick: Callable[[Spot], None],
    rows: int,
) -> dict[Spot, Box]:
    if not heats:
        return {}
    name = tournament.round_name(heats[0].spot[0])
    ui.text(name, Box(box.topleft, (box.w, _HEADING - 6)), 24, theme.MUTED, bold=True)
    cells = theme.rows(Box(box.x, box.y + _HEADING, box.w, box.h - _HEADING), rows, 8)
    line = min(
        _TALLEST_LINE, (cells[0].h - 6) / max(len(heat.field) + len(heat.awaited) or 1 for heat in heats)
    )
    boxes = {}
    for heat, cell in zip(heats, cells, strict=False):
        height = line * max(1, len(heat.field) + len(heat.awaited)) + 6
        boxes[heat.spot] = frame = Box(cell.x, cell.centery - height / 2, cell.w, height)
        may_pick = not heat.awaited and len(heat.field) > 1
        is_hovered = may_pick and ui.area(tournament.heat_name(heat.spot), frame, partial(pick, heat.spot))
        ui.panel(frame, theme.RAISED if is_hovered else theme.DUSK, 10)
        if heat in tournament.open_heats[:1]:
            ui.frame(frame, theme.GOLD, 3, 10)
        ui.text(str(heat.spot[1] + 1), Box(frame.x + 4, frame.y, 36, frame.h), 22, theme.MUTED, bold=True)
        _draw_field(ui, tournament, heat, Box(frame.x + 44, frame.y + 3, frame.w - 54, line))
    return boxes


def _draw_field(ui: Widgets, tournament: Tournament, heat: HeatView, row: Box) -> None:
    size = min(32, row.h * 0.85)
    for player in in_order(heat):
        words, has_won = outcome_words(tournament, heat, player), player in heat.winners
        is_out = (heat.is_knockout and heat.is_settled) or player in tournament.absent
        ink = theme.GOLD if has_won else theme.MUTED if is_out else theme.WHITE
        room = row.w - ui.width_of(words, 19) - 6
        ui.text(tournament.names[player], Box(row.topleft, (room, row.h)), size, ink, "left", bold=has_won)
        ui.text(words, row, 19, ink, "right")
        row = row.move(0, row.h)
    for feeder in heat.awaited:
        ui.text(
            f"Winner of heat {feeder + 1}", row, size * 0.8, theme.mix(theme.MUTED, theme.DUSK, 0.3), "left"
        )
        row = row.move(0, row.h)


def draw_standings(ui: Widgets, tournament: Tournament, lines: Sequence[Standing], box: Box) -> None:
    cells = grid(box, len(lines)) if len(tournament.names) > 8 else theme.rows(box, 8, 6)
    for line, cell in zip(lines, cells, strict=False):
        ui.panel(cell, theme.DUSK, 10)
        ui.text(
            str(line.rank),
            Box(cell.x, cell.y, 52, cell.h),
            26,
            theme.GOLD if line.rank == 1 else theme.MUTED,
            bold=True,
        )
        is_on_points = tournament.plan.format is Format.POINTS
        words, size = (str(line.points), 32) if is_on_points else (line.note, 19)
        room = cell.w - 72 - ui.width_of(words, size, bold=True)
        ink = theme.MUTED if line.player in tournament.absent else theme.WHITE
        ui.text(
            tournament.names[line.player], Box(cell.x + 52, cell.y, room, cell.h), 32, ink, "left", bold=True
        )
        ui.text(
            words, cell.inflate(-24, 0), size, theme.GOLD if is_on_points else theme.MUTED, "right", bold=True
        )
