"""For staff: today's board with its claim codes, and the visits of the last two weeks."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial

from referee.modes.cafe.board import DayBoard
from referee.records.export import duration
from referee.records.hall import Entry
from referee.records.visits import DayOfVisits
from referee.ui import theme
from referee.ui.cafe.kiosk import KioskPage, KioskQuestion
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets


class TodayPage(KioskPage):
    def __init__(self, board: DayBoard) -> None:
        self.board, self._pager = board, Pager(Box(44, 130, 1192, 496), 1, 8)

    def draw(self, ui: Widgets) -> None:
        entries = self.board.entries
        self.header(ui, f"Today's board: {self.board.card.name}")
        ui.panel(Box(28, 84, 1224, 556), radius=20)
        if not entries:
            ui.text("Nobody has set a time today", Box(28, 320, 1224, 70), theme.LARGE, bold=True)
            return
        for heading, left in (("Name", 116), ("Time", 470), ("Claim code", 630), ("At", 810)):
            ui.text(heading, Box(left, 90, 170, 36), theme.SMALL, theme.MUTED, "left")
        for (place, entry), row in self._pager.draw(ui, list(enumerate(entries, 1)), Box(525, 654, 230, 52)):
            self._draw_entry(ui, place, entry, row)

    def _draw_entry(self, ui: Widgets, place: int, entry: Entry, row: Box) -> None:
        ui.panel(row, theme.DUSK, 12)
        ui.text(str(place), Box(row.x, row.y, 66, row.h), 24, theme.MUTED, bold=True)
        ui.text(entry.name, Box(116, row.y, 340, row.h), 28, align="left", bold=True)
        ui.text(duration(entry.seconds or 0), Box(470, row.y, 150, row.h), 28, align="left")
        ui.text(entry.claim or "", Box(630, row.y, 170, row.h), 30, theme.GOLD, "left", bold=True)
        at = f"{datetime.fromtimestamp(entry.played_at):%H:%M}"
        ui.text(at, Box(810, row.y, 90, row.h), 24, theme.MUTED, "left")
        ui.button(
            "Remove name", Box(912, row.y + 4, 190, row.h - 8), partial(self.board.rename, entry.id), size=21
        )
        ui.button("Delete", Box(1110, row.y + 4, 120, row.h - 8), partial(self._ask, entry), size=21)

    def _ask(self, entry: Entry) -> None:
        answers = (("Keep", None), ("Delete it", partial(self.board.delete, entry.id)))
        message = f"Delete the time of {entry.name}, {duration(entry.seconds or 0)}, for good?"
        self.window.push(KioskQuestion("Delete?", message, answers))


class VisitsPage(KioskPage):
    def __init__(self, days: Sequence[DayOfVisits]) -> None:
        self.days = days

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Visits per day")
        ui.panel(Box(28, 84, 1224, 612), radius=20)
        started, finished = sum(day.started for day in self.days), sum(day.finished for day in self.days)
        for words, colour, left in (
            (f"Cards started: {started}", theme.MUTED, 60),
            (f"Finished: {finished}", theme.GOLD, 400),
        ):
            ui.panel(Box(left, 112, 26, 26), colour, 6)
            ui.text(words, Box(left + 38, 102, 290, 46), theme.BODY, align="left", bold=True)
        most = max(1, *(day.started for day in self.days))
        for day, box in zip(
            self.days, theme.columns(Box(52, 206, 1176, 400), len(self.days), 14), strict=True
        ):
            for count, colour in ((day.started, theme.MUTED), (day.finished, theme.GOLD)):
                if height := box.h * min(count, most) / most:
                    ui.panel(Box(box.x, box.bottom - height, box.w, height), colour, 4)
            top = box.bottom - box.h * day.started / most
            ui.text(str(day.started), Box(box.x, top - 38, box.w, 34), theme.BODY, bold=True)
            ui.text(f"{day.day:%a}", Box(box.x, box.bottom + 10, box.w, 30), 22)
            ui.text(f"{day.day.day} {day.day:%b}", Box(box.x, box.bottom + 40, box.w, 28), 19, theme.MUTED)
