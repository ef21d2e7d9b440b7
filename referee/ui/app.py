"""The window, together with the user's settings and records."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from referee.errors import StorageError
from referee.modes.scorekeeper import Scorekeeper
from referee.records.database import Database, open_for_play
from referee.records.hall import HallOfFame
from referee.settings import Settings, Speech
from referee.sources.phone.source import PHONE
from referee.ui.phone.attendant import PhoneAttendant
from referee.ui.window import Window


class App(Window):
    """`threaded` is passed on to vision threads: tests turn it off to go frame by frame."""

    def __init__(
        self,
        settings: Settings,
        database: Database,
        size: tuple[int, int] | None = None,
        fullscreen: bool | None = None,
        threaded: bool = True,
    ) -> None:
        super().__init__(size, settings.preferences.full_screen if fullscreen is None else fullscreen)
        self.settings, self.database, self.threaded = settings, database, threaded
        self.hall = HallOfFame(database)
        self.keeper = Scorekeeper(self.hall, settings)
        self.speaker.muted, self.speech = settings.preferences.muted, settings.preferences.speech
        self.has_played = False
        self._notices_shown = 0
        self._attendant = PhoneAttendant(self, settings.preferences.camera == PHONE)
        self._records_notice: str | None = None
        self._tell_of_records()

    def __exit__(self, *_: object) -> None:
        self._attendant.close()
        super().__exit__()

    @contextmanager
    def saving(self) -> Iterator[None]:
        """A full disk is worth a message, but not the end of a game."""
        try:
            yield
        except StorageError as error:
            self.notify(str(error))

    def prefer(self, **changes: object) -> None:
        with self.saving():
            self.settings.prefer(**changes)

    def keep(self, section: str, choices: Any) -> None:
        with self.saving():
            self.settings.write(section, choices)

    def tick(self, seconds: float = 0.025) -> None:
        for notice in self.settings.notices[self._notices_shown :]:
            self.notify(notice)
        self._notices_shown = len(self.settings.notices)
        self._tell_of_records()
        if self.keeper.trouble:
            self.notify(self.keeper.trouble)
            self.keeper.trouble = None
        super().tick(seconds)
        self._attendant.attend()

    def _tell_of_records(self) -> None:
        if self.database.notice and self.database.notice != self._records_notice:
            self._records_notice = self.database.notice
            self.notify(self.database.notice)

    def toggle_sound(self) -> None:
        super().toggle_sound()
        self.prefer(muted=self.speaker.muted)

    def set_speech(self, speech: Speech) -> None:
        self.speech = speech
        self.prefer(speech=speech)

    def toggle_fullscreen(self) -> None:
        super().toggle_fullscreen()
        self.prefer(full_screen=self.fullscreen)


@contextmanager
def open_app(fullscreen: bool | None = None) -> Iterator[App]:
    with open_for_play() as database, App(Settings(), database, fullscreen=fullscreen) as app:
        yield app


@contextmanager
def open_guest_app(size: tuple[int, int] | None = None) -> Iterator[App]:
    """One that neither reads nor changes the user's settings and records."""
    with (
        TemporaryDirectory() as folder,
        Database() as database,
        App(Settings(Path(folder) / "settings.ini"), database, size) as app,
    ):
        yield app
