"""The records and settings as a game uses them: a fault in saving is reported, and play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import StorageError
from referee.records.hall import HallOfFame
from referee.records.names import BadNameError, clean_name
from referee.settings import Preferences, Settings


class Scorekeeper:
    """`trouble` is the latest fault, in words for the user, until someone takes it."""

    def __init__(self, hall: HallOfFame, settings: Settings) -> None:
        self.hall = hall
        self.settings = settings
        self.trouble: str | None = None
        self.read_player()

    def read_player(self) -> None:
        self.player = Preferences().player
        with self.carefully():
            self.player = clean_name(self.settings.preferences.player)

    @contextmanager
    def carefully(self) -> Iterator[None]:
        try:
            yield
        except (StorageError, BadNameError) as error:
            self.trouble = str(error)

    def change_player(self, name: str) -> None:
        with self.carefully():
            self.player = clean_name(name)
            self.settings.prefer(player=self.player)
