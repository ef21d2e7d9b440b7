"""Learn a rendered table as a game would: through the real set-up, from its pixels alone."""

from dataclasses import replace

from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.table.reports import Seat
from referee.table.setup.session import TableSetup
from referee.table.table import setting_up

_FRAMES, _FRAME_SECONDS = 16, 0.25


def learned_seats(table: LiveTable) -> list[Seat] | None:
    """In the players' order and under their names, unless a square is not found. No time passes."""
    watched, players = setting_up(setup := TableSetup()), range(len(table.players))
    for count in range(_FRAMES):
        watched.step(Frame(table.picture(), count * _FRAME_SECONDS))
        seats = setup.report.seats
        if len(seats) == len(players):
            spots = [table.pieces_at(player)[0].corners[0] for player in players]
            ordered = [seat for spot in spots for seat in seats if seat.region.holds(spot)]
            if len(set(ordered)) == len(ordered) == len(seats):
                return [
                    replace(seat, name=true.name) for seat, true in zip(ordered, table.seats, strict=True)
                ]
    return None
