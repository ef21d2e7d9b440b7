"""The records and settings as a game uses them: a fault in saving is reported, and play goes on."""

from collections.abc import Iterator
from contextlib import contextmanager

from referee.errors import StorageError
from referee.records.hall import HallOfFame
from referee.records.names import BadNameError, clean_name
from referee.records.people import People, Profile
from referee.settings import Preferences, Settings


class Scorekeeper:
    """`trouble` is the latest fault, in words for the user, until someone takes it."""

    def __init__(self, hall: HallOfFame, settings: Settings) -> None:
        self.hall, self.people = hall, People(hall)
        self.settings = settings
        self.trouble: str | None = None
        self.read_player()

    def read_player(self) -> None:
        self._profiles: dict[str, Profile] = {}
        self.player = Preferences().player
        with self.carefully():
            self.player = clean_name(self.settings.preferences.player)

    @contextmanager
    def carefully(self) -> Iterator[None]:
        try:
            yield
        except (StorageError, BadNameError) as error:
            self.trouble = str(error)

    def profile(self, name: str) -> Profile:
        """Quick enough for every frame."""
        if name not in self._profiles:
            self._profiles[name] = Profile.unchosen(name)
            with self.carefully():
                self._profiles[name] = self.people.profile(name)
        return self._profiles[name]

    def change_looks(self, profile: Profile) -> None:
        self._profiles = {profile.name: profile}
        with self.carefully():
            self.people.save(profile)

    def change_player(self, name: str) -> None:
        with self.carefully():
            self.player = clean_name(name)
            self.settings.prefer(player=self.player)
