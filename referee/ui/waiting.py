"""A page that keeps the window alive while slow work is done."""

import math
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from referee.errors import RefereeError
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.kit import Column, Drawn, Part, Text, Words
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

Result = TypeVar("Result")


def waiting(words: Words, time: float) -> Part:
    def dots(ui: Widgets, box: Box) -> None:
        for dot in (-1, 0, 1):
            ui.circle(
                (box.centerx + 40 * dot, box.centery - 14 * abs(math.sin(3 * time - dot))), 10, theme.GOLD
            )

    return Column(Drawn(dots, height=60), Text(words, theme.LARGE, width=880), grow=1)


def in_background(app: App, work: Callable[[], Result], may_hang: bool = False) -> Future[Result]:
    """The program waits for it before closing, unless it `may_hang`, as a camera's driver can."""
    job = Future[Result]()

    def run() -> None:
        try:
            job.set_result(work())
        except Exception as error:
            job.set_exception(error)

    if app.threaded:
        threading.Thread(target=run, daemon=may_hang).start()
    else:
        run()
    return job


class Waiting(Screen, Generic[Result]):
    """It leaves, then gives the result to `done`, or says what went wrong under the title `failure`."""

    def __init__(
        self,
        app: App,
        words: Words,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failure: Words,
    ) -> None:
        self._words, self._done, self._failure = words, done, failure
        self._job = in_background(app, work)

    def update(self) -> None:
        if not self._job.done():
            return
        self.window.pop()
        try:
            result = self._job.result()
        except RefereeError as error:
            self.window.push(Question(self._failure, str(error)))
        else:
            self._done(result)

    def layout(self) -> Part:
        return self.titled("", waiting(self._words, self.window.time))


class WaitingToTheEnd(Waiting[Result]):
    """For work on the user's records and settings. Leaving would not stop it, only hide how it went."""

    def back(self) -> None:
        pass

    def may_quit(self) -> bool:
        return False

    def layout(self) -> Part:
        return waiting(self._words, self.window.time)
