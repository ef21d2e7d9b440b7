"""Everything that happens to a tournament. Each move gives the next state, ready for its next heat."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from referee.language import tr
from referee.rules.tournament.byes import (
    byes_forfeited,
    byes_reopened,
    is_due_a_bye,
    with_stand_ins,
    without_stand_ins,
)
from referee.rules.tournament.draw import bracket, points_round
from referee.rules.tournament.pairing import drawn_again, paired_again, seated
from referee.rules.tournament.standings import points_of
from referee.rules.tournament.state import (
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    Format,
    HeatView,
    Mark,
    Plan,
    Result,
    Spot,
    Tournament,
    TournamentError,
)


def begin(names: Sequence[str], plan: Plan, seed: int) -> Tournament:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise TournamentError(
            tr(
                "A tournament takes {fewest_players} to {most_players} players, not {count}.",
                fewest_players=FEWEST_PLAYERS,
                most_players=MOST_PLAYERS,
                count=len(names),
            )
        )
    rounds = bracket(range(len(names)), plan.seats, seed) if plan.format is Format.KNOCKOUT else ()
    return _settled(Tournament(tuple(names), plan, seed, rounds))


def record(
    tournament: Tournament, spot: Spot, marks: Sequence[Mark], card_name: str, at: float
) -> Tournament:
    """A race has ended. A knockout heat that nobody finished stays open."""
    heat = tournament.view(spot)
    if heat.is_knockout and not any(mark.place for mark in marks):
        return tournament
    marks = [replace(mark, seconds=mark.seconds and _as_the_clock_shows(mark.seconds)) for mark in marks]
    return _settled(tournament.with_result(spot, Result(heat.field, _after_tie(heat, marks), card_name, at)))


def correct(tournament: Tournament, spot: Spot, places: Mapping[int, int | None]) -> Tournament:
    """Staff's word for a heat. With no places, it is to be played again."""
    heat = tournament.view(spot)
    if not any(places.values()):
        return _settled(tournament.with_result(spot, None))
    marks = []
    for player, given in places.items():
        place = given and 1 + sum(other < given for other in places.values() if other)
        old = heat.mark_of(player)
        marks.append(old if old and old.place == place else Mark(player, place))
    result = replace(heat.result or Result(heat.field, ()), marks=tuple(marks))
    return _settled(tournament.with_result(spot, result))


def withdraw(tournament: Tournament, player: int) -> Tournament:
    """A no-show, or someone who leaves. What they raced for stands, and the others are paired again."""
    away = replace(tournament, absent=tuple(sorted({*tournament.absent, player})))
    return _settled(drawn_again(byes_reopened(byes_forfeited(away, player))))


def readmit(tournament: Tournament, player: int) -> Tournament:
    """They keep any heat that is not played yet. One who missed theirs is seated like a late entry."""
    back = byes_reopened(
        replace(tournament, absent=tuple(each for each in tournament.absent if each != player))
    )
    if back.plan.format is Format.KNOCKOUT:
        needs_a_seat = not any(heat.mark_of(player) or player in heat.racers for heat in back.heats)
    else:
        is_in_the_round = any(
            player != heat.stand_in and (heat.mark_of(player) or player in heat.racers)
            for heat in back.views[-1]
        )
        is_closed = back.rounds[-1].is_knockout or all(heat.result for heat in back.views[-1])
        needs_a_seat = not is_closed and not is_in_the_round
    return _settled(seated(back, player) if needs_a_seat else back)


def enter_late(tournament: Tournament, name: str) -> Tournament:
    if len(tournament.names) == MOST_PLAYERS:
        raise TournamentError(
            tr("There are {most_players} players already, which is the most.", most_players=MOST_PLAYERS)
        )
    larger = byes_reopened(replace(tournament, names=(*tournament.names, name)))
    return _settled(seated(larger, len(tournament.names)))


def rename(tournament: Tournament, player: int, name: str) -> Tournament:
    names = (*tournament.names[:player], name, *tournament.names[player + 1 :])
    forgotten = tuple(each for each in tournament.forgotten if each != player or names == tournament.names)
    return replace(tournament, names=names, forgotten=forgotten)


def _as_the_clock_shows(seconds: float) -> float:
    """In whole tenths, so that a time reads the same everywhere."""
    return int(seconds * 10 + 1e-6) / 10


def _after_tie(heat: HeatView, marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Those who were not in the run-off still took part in the heat."""
    racers, earlier = {mark.player for mark in marks}, heat.result.marks if heat.result else ()
    return (*marks, *(Mark(mark.player) for mark in earlier if mark.player not in racers))


def _settled(tournament: Tournament) -> Tournament:
    """Give byes and walkovers as their turn comes, and draw whatever is due."""
    while True:
        tournament = with_stand_ins(paired_again(without_stand_ins(_with_play_off(tournament))))
        heat = next(iter(tournament.open_heats), None)
        if heat is None and len(tournament.rounds) < tournament.planned_rounds:
            tournament = replace(tournament, rounds=(*tournament.rounds, points_round(tournament)))
        elif heat is not None and len(heat.racers) < 2:
            # Someone has to go on from a knockout heat, even if nobody could stand in.
            winners = (
                heat.racers if heat.racers and (heat.is_knockout or is_due_a_bye(tournament, heat)) else ()
            )
            marks = _after_tie(heat, [Mark(player, 1) for player in winners])
            tournament = tournament.with_result(heat.spot, Result(heat.field, marks))
        elif heat is not None or _with_play_off(tournament) == tournament:
            return tournament


def _with_play_off(tournament: Tournament) -> Tournament:
    """Those who tie for first on points meet in a knockout, which stands for as long as that tie does."""
    if tournament.plan.format is Format.KNOCKOUT or len(tournament.rounds) < tournament.plan.rounds:
        return tournament
    regular = replace(tournament, rounds=tournament.rounds[: tournament.plan.rounds])
    points = points_of(regular)
    tied = [player for player in points if points[player] == max(points.values())]
    if not regular.is_over or len(tied) == 1:
        return regular
    drawn = {
        player
        for each in tournament.rounds
        if each.is_knockout
        for heat in each.heats
        for player in heat.players
    }
    if drawn == set(tied):
        return tournament
    return replace(regular, rounds=(*regular.rounds, *bracket(tied, regular.plan.seats, regular.seed)))
