"""For staff: each day's board with its claim codes, and the visits of the last two weeks."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import partial
from random import Random

from referee.modes.cafe.board import DayBoard
from referee.modes.scorekeeper import Scorekeeper
from referee.records.claims import days_with_times, mark_prize
from referee.records.export import duration
from referee.records.hall import Entry
from referee.records.visits import DayOfVisits
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cafe.kiosk import KioskPage, KioskQuestion
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets


class BoardPage(KioskPage):
    """A name's slower times are listed too, with no place, so that every code can be looked up."""

    def __init__(self, app: App, keeper: Scorekeeper) -> None:
        self.app, self._keeper, self._pager = app, keeper, Pager(Box(44, 130, 1192, 496), 1, 8)
        self._days = [today := app.hall.today()]
        with app.saving():
            self._days = sorted({today, *days_with_times(app.database)})
        self._show(today)

    def draw(self, ui: Widgets) -> None:
        day = self.board.day
        self.header(ui, f"The board of {day:%A} {day.day} {day:%B %Y}")
        for label, days, left in (
            ("Earlier day", [each for each in self._days if each < day][-1:], 28),
            ("Later day", [each for each in self._days if each > day], 992),
        ):
            ui.button(label, Box(left, 654, 260, 52), partial(self._show, days[0]) if days else None)
        ui.panel(Box(28, 84, 1224, 556), radius=20)
        if not self.board.times:
            ui.text("Nobody has set a time on this day.", Box(28, 320, 1224, 70), theme.LARGE, bold=True)
            return
        for heading, left in (("Name", 106), ("Time", 390), ("Claim code", 510), ("At", 650), ("Prize", 750)):
            ui.text(heading, Box(left, 90, 130, 36), theme.SMALL, theme.MUTED, "left")
        places = {entry.id: str(place) for place, entry in enumerate(self.board.entries, 1)}
        for entry, row in self._pager.draw(ui, self.board.times, Box(525, 654, 230, 52)):
            self._draw_entry(ui, places.get(entry.id, ""), entry, row)

    def _draw_entry(self, ui: Widgets, place: str, entry: Entry, row: Box) -> None:
        ui.panel(row, theme.DUSK, 12)
        ui.text(place, Box(row.x, row.y, 60, row.h), 24, theme.MUTED, bold=True)
        ui.text(entry.name, Box(106, row.y, 274, 32 if entry.alias else row.h), 26, align="left", bold=True)
        if entry.alias:
            ui.text(f"It shows as {entry.alias}.", Box(106, row.y + 30, 274, 22), 18, theme.MUTED, "left")
        ui.text(duration(entry.seconds or 0), Box(390, row.y, 112, row.h), 28, align="left")
        ui.text(entry.claim or "", Box(510, row.y, 130, row.h), 30, theme.GOLD, "left", bold=True)
        at = f"{datetime.fromtimestamp(entry.played_at):%H:%M}"
        ui.text(at, Box(650, row.y, 90, row.h), 24, theme.MUTED, "left")
        prize, remove, delete = (
            Box(left, row.y + 4, width, row.h - 8) for left, width in ((750, 174), (932, 174), (1114, 116))
        )
        if entry.prize_given:
            ui.button("Given", prize, partial(self._tick, entry), fill=theme.GOOD, icon="tick", size=21)
        else:
            ui.button("Mark as given", prize, partial(self._tick, entry), size=21)
        ui.button("Remove name", remove, partial(self.board.remove_name, entry), size=21)
        ui.button("Delete", delete, partial(self._ask, entry), size=21)

    def _show(self, day: date) -> None:
        self.board, self._pager.page = DayBoard(self._keeper, Random(), day), 0

    def _tick(self, entry: Entry) -> None:
        with self.app.saving():
            mark_prize(self.app.database, entry.id, not entry.prize_given)
        self.board.read()

    def _ask(self, entry: Entry) -> None:
        answers = (("Keep", None), ("Delete it", partial(self._delete, entry)))
        message = f"Delete the time of {entry.name}, {duration(entry.seconds or 0)}, for good?"
        self.window.push(KioskQuestion("Delete?", message, answers))

    def _delete(self, entry: Entry) -> None:
        with self.app.saving():
            self.app.hall.delete_entry(entry.id)
        self.board.read()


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
