"""The card of the day, the same for a date on every computer, and the streak of days solved."""

from collections.abc import Container
from datetime import date, timedelta

# Named one by one, so that no change to the decks moves a date's card; a retired card still loads by its id.
# Never edit it: a new rota needs a first date of its own. Its length is prime, so weekdays get every card.
_ROTA = """
    hare flamingo arrow high-heel sailing-boat ball-gown candle skater jet anchor donkey mermaid
    walking-cat top-hat brontosaurus axe chair cheering goat running-dog camel spanner dancer seal
    walker hen squirrel reader rearing-horse kangaroo sitting-dog arabesque prowling-cat
    spouting-whale rower teapot fox snail whale wrapped-sweet waving swan dachshund runner heron
    sailor sprinter cobra kickboxer proud-swan skier cocktail-glass cactus giraffe table-lamp
    rooster dromedary steamship rhino girl terrier
"""
ROTA = tuple(_ROTA.split())


def card_id_on(day: date) -> str:
    return ROTA[day.toordinal() % len(ROTA)]


def streak_on(today: date, solved: Container[str]) -> int:
    """Days in a row, up to today or, while today's card is still to do, up to yesterday."""
    last = today if str(today) in solved else today - timedelta(1)
    days = 0
    while str(last - timedelta(days)) in solved:
        days += 1
    return days
