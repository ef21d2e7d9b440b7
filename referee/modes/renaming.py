"""Correcting a person's name wherever it is kept."""

from dataclasses import replace

from referee.language import tr
from referee.language.stand_ins import is_stand_in
from referee.modes.acquaintances import known_names
from referee.modes.fury.regulars import SECTION, Regulars
from referee.modes.scorekeeper import Scorekeeper
from referee.records.name_changes import rename
from referee.records.names import BadNameError, Renaming, clean_name, name_key
from referee.records.tournaments import rename_player
from referee.table.setup.profile import load_profile, save_profile


def rename_person(name: str, to: str, keeper: Scorekeeper) -> None:
    """If this raises, nothing has changed. A file that fails after the records is the keeper's `trouble`."""
    to = clean_name(to)
    if is_stand_in(to) or "&" in to:
        raise BadNameError(tr("“{name}” stands for a guest or a team. Type one person's name.", name=to))
    for other in known_names(keeper):
        if name_key(other) == name_key(to) != name_key(name):
            raise BadNameError(tr("Another player is called {name}. Add an initial.", name=other))
    renaming, settings = Renaming(name, to), keeper.settings
    with keeper.hall.database.transaction():
        keeper.people.save(keeper.people.profile(name))  # Looks that were never chosen follow from the name.
        rename(keeper.hall.database, renaming)
    with keeper.carefully():
        known = settings.read(SECTION, Regulars())
        lists = {key: tuple(map(renaming, names)) for key, names in vars(known).items()}
        settings.write(SECTION, Regulars(**lists))
        settings.prefer(player=renaming(keeper.player))
    with keeper.carefully():
        if table := load_profile():
            seats = tuple(replace(seat, name=renaming(seat.name)) for seat in table.seats)
            save_profile(replace(table, seats=seats))
    with keeper.carefully():
        rename_player(renaming)
    keeper.read_player()
