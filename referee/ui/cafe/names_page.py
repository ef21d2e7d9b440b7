"""For staff: the names that visitors have typed, to allow or refuse."""

from collections.abc import Callable
from functools import partial

from referee.records import claims
from referee.records.database import Database
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.kiosk import KioskPage
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets


class NamesPage(KioskPage):
    def __init__(self, app: App) -> None:
        self.app, self._pager = app, Pager(Box(44, 100, 1192, 524), 1, 7)
        self.names: list[str] = []
        self._read()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Names that are waiting to go on the board")
        ui.panel(Box(28, 84, 1224, 556), radius=20)
        if not self.names:
            ui.text("No name is waiting.", Box(28, 320, 1224, 70), theme.LARGE, bold=True)
            return
        for name, row in self._pager.draw(ui, self.names, Box(525, 654, 230, 52)):
            ui.panel(row, theme.DUSK, 12)
            ui.text(name, Box(row.x + 20, row.y, 740, row.h), 32, align="left", bold=True)
            allow, refuse = theme.columns(Box(830, row.y + 4, 400, row.h - 8), 2)
            ui.button("Allow", allow, partial(self._decide, claims.allow_name, name), fill=theme.GOOD)
            ui.button("Refuse", refuse, partial(self._decide, claims.refuse_name, name))

    def _decide(self, decision: Callable[[Database, str], None], name: str) -> None:
        with self.app.saving():
            decision(self.app.database, name)
        self._read()

    def _read(self) -> None:
        with self.app.saving():
            self.names = claims.waiting_names(self.app.database)
