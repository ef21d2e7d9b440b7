"""The camera's view of each player, as people come and go. With no camera it sees nothing."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from shapely.geometry.base import BaseGeometry

from referee.cards.card import Card
from referee.judging.judge import judge
from referee.judging.verdict import DEFAULT, STRICT, Tolerance, Verdict
from referee.rules.fury.state import State
from referee.sources.frame import Frame
from referee.table.reports import Finish, Seat, SeatReport, TableReport
from referee.table.watcher import Watcher
from referee.vision.scene import Scene

# From strictest to loosest. Even the last refuses a piece out of place, which leaves a gap of 0.59.
_NEATNESS = (STRICT, DEFAULT, replace(DEFAULT, gap=0.4, area=0.18))


def tolerance_for(state: State, player: int) -> Tolerance:
    rules = state.match.rules
    neatness = _NEATNESS[(not rules.strict) + state.player(player).handicap.looser]
    return replace(neatness, allow_mirror=rules.mirror_images)


def _player_at(seat_name: str) -> int:
    return int(seat_name) - 1


def seats_by_player(report: TableReport) -> dict[int, SeatReport]:
    return {_player_at(seat.seat.name): seat for seat in report.seats}


def finishes_by_player(report: TableReport) -> dict[int, Finish]:
    return {_player_at(finish.seat): finish for finish in report.finishes}


def verdict_on(seat: SeatReport, card: Card) -> Verdict:
    return judge(seat.scene, card, seat.seat.tolerance or DEFAULT)


class Sight:
    """It remembers a leaver's seat, for an undo."""

    def __init__(self) -> None:
        self._by_arrival: dict[int, Seat] = {}
        self._watched: dict[int, int] = {}
        self._watcher: Watcher | None = None
        self._in_the_clear: dict[str, Scene] = {}

    @property
    def seats(self) -> dict[int, Seat]:
        """By player, each with what has been learned of its set."""
        return {_player_at(seat.name): seat for seat in (self._watcher.seats if self._watcher else ())}

    def arrange(self, state: State, moved: Mapping[int, Seat]) -> None:
        """Watch whoever is at the table now. `moved` holds the seats that are new or changed, by player."""
        before = self.seats
        arrivals = {player: state.entrant(player).arrival for player in state.seats}
        self._by_arrival |= {self._watched[player]: seat for player, seat in before.items()}
        self._by_arrival |= {arrivals[player]: seat for player, seat in moved.items() if player in arrivals}
        wanted = {
            player: replace(seat, name=str(player + 1), tolerance=tolerance_for(state, player))
            for player, arrival in arrivals.items()
            if (seat := self._by_arrival.get(arrival))
        }
        self._watched = arrivals
        if moved or _terms(wanted) != _terms(before):
            self._watcher = Watcher(list(wanted.values())) if wanted else None
            self._in_the_clear = {}

    def step(self, frame: Frame) -> TableReport:
        report = self._watcher.step(frame) if self._watcher else TableReport(frame.time)
        for seat in report.seats:
            if not seat.scene.hands or any(seen.is_complete for seen in seat.scene.sets):
                self._in_the_clear[seat.seat.name] = seat.scene
        return report

    def start_round(self, card: Card | None, at: float, must_break: bool) -> None:
        if self._watcher and card:
            self._watcher.start_round(card, at, must_break)

    def end_round(self) -> None:
        if self._watcher:
            self._watcher.end_round()

    def ignore(self, shapes: Sequence[BaseGeometry]) -> None:
        if self._watcher:
            self._watcher.ignore(shapes)

    def is_built(self, card: Card, ignored: Sequence[BaseGeometry] = ()) -> bool:
        """Hands hover before a reveal, so what was last seen under them counts too."""
        return self._watcher is not None and (
            self._watcher.is_standing(card)
            or any(
                judge(scene.without(ignored), card, seat.tolerance or DEFAULT).accepted
                for seat in self._watcher.seats
                if (scene := self._in_the_clear.get(seat.name))
            )
        )


def _terms(seats: Mapping[int, Seat]) -> dict[int, object]:
    return {player: (seat.region, seat.tolerance) for player, seat in seats.items()}
