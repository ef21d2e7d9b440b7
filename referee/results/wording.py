"""How a tournament is put in words, on screen and on paper."""

from datetime import datetime

from referee.cards.names import card_title
from referee.language import date_text, later, tr, tr_n
from referee.rules.tournament.state import HeatView, Tournament

UNTITLED = later("Tangram tournament")
TIE_RULE = later(
    "Ties are broken by heats won, then head to head, figures finished, average time, and last by lot."
)
_PLACES = (later("1st"), later("2nd"), later("3rd"), later("4th"))


def title_of(tournament: Tournament) -> str:
    return tournament.title or UNTITLED()


def played_at(tournament: Tournament) -> datetime:
    """The heats may have been drawn the day before."""
    return datetime.fromtimestamp(min(tournament.heat_ends, default=tournament.drawn_at))


def day_words(tournament: Tournament) -> str:
    return date_text(played_at(tournament))


def length_words(seconds: int) -> str:
    if seconds % 60:
        return tr_n("{n} second", "{n} seconds", seconds)
    return tr_n("{n} minute", "{n} minutes", seconds // 60)


def rough_length(seconds: float) -> str:
    """To five minutes, which is as well as an evening's length is known."""
    hours, minutes = divmod(max(5, round(seconds / 300) * 5), 60)
    if not hours:
        return tr("{minutes} min", minutes=minutes)
    return (
        tr("{hours} h {minutes} min", hours=hours, minutes=minutes)
        if minutes
        else tr("{hours} h", hours=hours)
    )


def card_words(heat: HeatView) -> str:
    return card_title(None, heat.result.card_name) if heat.result else ""


def place_words(place: int) -> str:
    return _PLACES[place - 1]()


def outcome_words(tournament: Tournament, heat: HeatView, player: int) -> str:
    """How a player did in a heat, in a word or two."""
    mark = heat.mark_of(player)
    if player == heat.stand_in and not (heat.is_knockout and mark and mark.place == 1):
        return tr("Stand-in", context="in a heat")
    if heat.result is None:
        if player in tournament.absent:
            return tr("Away", context="in a heat")
        return tr("Bye", context="in a heat") if len(heat.field) + len(heat.awaited) == 1 else ""
    if mark is None:
        return tr("No-show", context="in a heat")
    if not heat.result.was_raced:
        return tr("Bye", context="in a heat") if len(heat.field) == 1 else tr("Walkover", context="in a heat")
    if heat.is_knockout:
        return (
            ""
            if mark.place != 1
            else tr("Tied", context="in a heat")
            if heat.is_tied
            else tr("Won", context="in a heat")
        )
    return place_words(mark.place) if mark.place else tr("Unfinished", context="in a heat")


def in_order(heat: HeatView) -> list[int]:
    """By place, and otherwise as drawn."""
    return sorted(
        heat.field, key=lambda p: mark.place if (mark := heat.mark_of(p)) and mark.place else len(_PLACES) + 1
    )
