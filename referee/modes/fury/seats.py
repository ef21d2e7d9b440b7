"""Which player has which of the table's seats, as people come and go."""

from collections.abc import Mapping
from dataclasses import replace

from referee.cards.card import Card
from referee.judging.judge import judge
from referee.judging.verdict import DEFAULT, STRICT, Tolerance, Verdict
from referee.rules.fury.state import State
from referee.table.reports import Finish, Seat, SeatReport, TableReport
from referee.table.table import Table

# From strictest to loosest. Even the last refuses a piece out of place, which leaves a gap of 0.59.
_NEATNESS = (STRICT, DEFAULT, replace(DEFAULT, gap=0.4, area=0.18))


def tolerance_for(state: State, player: int) -> Tolerance:
    neatness = _NEATNESS[(not state.match.rules.strict) + state.player(player).handicap.looser]
    return replace(neatness, allow_mirror=state.may_mirror(player))


def _player_at(seat_name: str) -> int:
    return int(seat_name) - 1


def seats_by_player(report: TableReport) -> dict[int, SeatReport]:
    return {_player_at(seat.seat.name): seat for seat in report.seats}


def finishes_by_player(report: TableReport) -> dict[int, Finish]:
    return {_player_at(finish.seat): finish for finish in report.finishes}


def verdict_on(seat: SeatReport, card: Card) -> Verdict:
    return judge(seat.scene, card, seat.seat.tolerance or DEFAULT)


class PlayersSeats:
    """Keeps the table's register in step with the game. It remembers a leaver's seat, for an undo."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._by_arrival: dict[int, Seat] = {}
        self._arrivals: dict[int, int] = {}

    @property
    def by_player(self) -> dict[int, Seat]:
        return {_player_at(seat.name): seat for seat in self._table.seats}

    def arrange(self, state: State, moved: Mapping[int, Seat]) -> None:
        """Watch whoever is at the table now. `moved` holds the seats that are new or changed, by player."""
        before = self.by_player
        self._by_arrival |= {self._arrivals[player]: seat for player, seat in before.items()}
        self._arrivals = arrivals = {player: state.entrant(player).arrival for player in state.seats}
        self._by_arrival |= {arrivals[player]: seat for player, seat in moved.items() if player in arrivals}
        wanted = {
            player: replace(seat, name=str(player + 1), tolerance=tolerance_for(state, player))
            for player, arrival in arrivals.items()
            if (seat := self._by_arrival.get(arrival))
        }
        if wanted != before:
            self._table.end_race()
            self._table.seat(list(wanted.values()))
