"""Everyone whose name the program keeps, wherever it keeps it."""

from referee.modes.fury.regulars import SECTION, Regulars
from referee.modes.scorekeeper import Scorekeeper
from referee.records.names import name_key
from referee.records.tournaments import kept_tournaments
from referee.table.setup.profile import load_profile


def known_names(keeper: Scorekeeper) -> list[str]:
    """Those who have only entered tournaments come last, as they may be many."""
    with keeper.carefully():
        table, regulars = load_profile(), keeper.settings.read(SECTION, Regulars())
        seated = [seat.name for seat in table.seats] if table else []
        listed = [name for names in vars(regulars).values() for name in names]
        family = keeper.people.everyone(keeper.player, *seated, *listed)
        entered = [name for each in kept_tournaments(lambda fault: None) for name in each.names]
        keys = set(map(name_key, family))
        return family + [name for name in keeper.people.everyone(*entered) if name_key(name) not in keys]
    return []
