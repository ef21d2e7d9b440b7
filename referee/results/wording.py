"""How a tournament is put in words, on screen and on paper."""

from datetime import datetime

from referee.rules.tournament.state import HeatView, Tournament

UNTITLED = "Tangram tournament"
TIE_RULE = "Ties are broken by heats won, then head to head, figures finished, average time, and last by lot."
_PLACES = ("1st", "2nd", "3rd", "4th")


def title_of(tournament: Tournament) -> str:
    return tournament.title or UNTITLED


def played_at(tournament: Tournament) -> datetime:
    """The heats may have been drawn the day before."""
    return datetime.fromtimestamp(min(tournament.heat_ends, default=tournament.drawn_at))


def day_words(tournament: Tournament) -> str:
    day = played_at(tournament)
    return f"{day.day} {day:%B %Y}"


def place_words(place: int) -> str:
    return _PLACES[place - 1]


def outcome_words(tournament: Tournament, heat: HeatView, player: int) -> str:
    """How a player did in a heat, in a word or two."""
    mark = heat.mark_of(player)
    if player == heat.stand_in and not (heat.is_knockout and mark and mark.place == 1):
        return "Stand-in"
    if heat.result is None:
        return (
            "Away"
            if player in tournament.absent
            else "Bye"
            if len(heat.field) + len(heat.awaited) == 1
            else ""
        )
    if mark is None:
        return "No-show"
    if not heat.result.was_raced:
        return "Bye" if len(heat.field) == 1 else "Walkover"
    if heat.is_knockout:
        return "" if mark.place != 1 else "Tied" if heat.is_tied else "Won"
    return place_words(mark.place) if mark.place else "Unfinished"


def in_order(heat: HeatView) -> list[int]:
    """By place, and otherwise as drawn."""
    return sorted(
        heat.field, key=lambda p: mark.place if (mark := heat.mark_of(p)) and mark.place else len(_PLACES) + 1
    )
