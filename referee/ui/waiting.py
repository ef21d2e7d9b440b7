"""A page that keeps the window alive while slow work is done."""

import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from referee.errors import RefereeError
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

Result = TypeVar("Result")


def draw_waiting(ui: Widgets, words: str, time: float) -> None:
    for dot in range(3):
        ui.circle((600 + 40 * dot, 320 - 14 * abs(math.sin(3 * time - dot))), 10, theme.GOLD)
    ui.paragraph(words, Box(200, 360, 880, 100), theme.LARGE)


class Waiting(Screen, Generic[Result]):
    """It leaves, then gives the result to `done`, or says what went wrong under the title `failure`."""

    def __init__(
        self, app: App, words: str, work: Callable[[], Result], done: Callable[[Result], object], failure: str
    ) -> None:
        self._words, self._done, self._failure = words, done, failure
        worker = ThreadPoolExecutor(1)
        self._job = worker.submit(work)
        worker.shutdown(wait=not app.threaded)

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

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "")
        draw_waiting(ui, self._words, self.window.time)


class WaitingToTheEnd(Waiting[Result]):
    """For work on the user's records and settings. Leaving would not stop it, only hide how it went."""

    def back(self) -> None:
        pass

    def may_quit(self) -> bool:
        return False

    def draw(self, ui: Widgets) -> None:
        draw_waiting(ui, self._words, self.window.time)
