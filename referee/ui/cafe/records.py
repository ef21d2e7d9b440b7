"""For staff: each day's board with its claim codes, the names to allow, and the last two weeks' visits."""

from collections.abc import Callable
from datetime import date, datetime
from functools import partial
from random import Random

from referee.language import date_text, number, time_text, tr
from referee.modes.cafe.board import DayBoard
from referee.records import claims
from referee.records.database import Database
from referee.records.export import duration
from referee.records.hall import Entry
from referee.records.visits import DayOfVisits, visits_up_to
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Column, Grid, Pages, Panel, Part, Row, Space, Text, Title, aligned
from referee.ui.window import Screen

_DAYS_SHOWN = 14
_TALLEST_BAR = 380


class BoardPage(Screen):
    """A name's slower times are listed too, with no place, so that every code can be looked up."""

    def __init__(self, app: App) -> None:
        self.app, self._days = app, [today := app.hall.today()]
        with app.saving():
            self._days = sorted({today, *claims.days_with_times(app.database)})
        self._show(today)

    def layout(self) -> Part:
        day, times = self.board.day, self.board.times
        earlier = max((each for each in self._days if each < day), default=None)
        later = min((each for each in self._days if each > day), default=None)
        rows = dict(zip(shown := self._pages.shown(times), aligned(map(self._row, shown)), strict=True))
        foot = Row(
            Button(tr("Earlier day"), partial(self._show, earlier) if earlier else None, grow=1),
            self._pages.turner(times),
            Button(tr("Later day"), partial(self._show, later) if later else None, grow=1),
            gap=120,
        )
        table = self._pages.grid(times, rows.get, empty=tr("Nobody has set a time on this day."))
        return self.titled(tr("The board of {day}", day=date_text(day, "yMMMMEEEEd")), table, foot)

    def _row(self, entry: Entry) -> Row:
        place = self.board.entries.index(entry) + 1 if entry in self.board.entries else ""
        is_given = entry.prize_given
        alias = entry.alias and Text(
            tr("It shows as {name}.", name=entry.alias), 18, theme.MUTED, "left", lines=1
        )
        button = partial(Button, size=20)
        prize = tr("Prize given") if is_given else tr("Give the prize")
        return Row(
            Title(str(place), 24, theme.MUTED, width=40),
            Column(Title(entry.name, 26, align="left"), alias, gap=0, grow=1),
            Title(duration(entry.seconds or 0), 26, align="right", bold=False),
            Title(entry.claim or "", 30, theme.GOLD),
            Text(time_text(datetime.fromtimestamp(entry.played_at)), 20, theme.MUTED, lines=1),
            button(prize, partial(self._tick, entry), fill=theme.GOOD if is_given else None),
            button(tr("Remove name"), partial(self.board.remove_name, entry)),
            button(tr("Delete"), partial(self._ask, entry)),
            fill=theme.PANEL,
            pad=(8, 4),
        )

    def _show(self, day: date) -> None:
        self.board, self._pages = DayBoard(self.app.keeper, Random(), day), Pages(8)

    def _tick(self, entry: Entry) -> None:
        self.board.change(claims.mark_prize, self.app.database, entry.id, not entry.prize_given)

    def _ask(self, entry: Entry) -> None:
        delete = partial(self.board.change, self.app.hall.delete_entry, entry.id)
        words = tr(
            "Delete the time of {name}, {time}, for good?", name=entry.name, time=duration(entry.seconds or 0)
        )
        self.app.push(Question.before_deleting(tr("Delete?"), words, delete))


class NamesPage(Screen):
    def __init__(self, app: App) -> None:
        self.app, self._pages = app, Pages(7)
        self.names: list[str] = []
        with app.saving():
            self.names = claims.waiting_names(app.database)

    def layout(self) -> Part:
        rows = self._pages.grid(self.names, self._row, empty=tr("No name is waiting."))
        return self.titled(
            tr("Names that are waiting to go on the board"), rows, self._pages.turner(self.names)
        )

    def _row(self, name: str) -> Part:
        allow = Button(
            tr("Allow"), partial(self._decide, claims.allow_name, name), fill=theme.GOOD, width=220
        )
        refuse = Button(tr("Refuse"), partial(self._decide, claims.refuse_name, name), width=220)
        return Row(Title(name, 32, align="left", grow=1), allow, refuse, fill=theme.PANEL, pad=(16, 6))

    def _decide(self, decision: Callable[[Database, str], None], name: str) -> None:
        with self.app.saving():
            decision(self.app.database, name)
            self.names = claims.waiting_names(self.app.database)


class VisitsPage(Screen):
    def __init__(self, app: App) -> None:
        self.days: list[DayOfVisits] = []
        with app.saving():
            self.days = visits_up_to(app.database, app.hall.today(), _DAYS_SHOWN)

    def layout(self) -> Part:
        started, finished = sum(day.started for day in self.days), sum(day.finished for day in self.days)
        key = Row(
            Title(tr("Cards started: {count}", count=number(started)), 26, theme.MUTED),
            Title(tr("Cards finished: {count}", count=number(finished)), 26, theme.GOLD),
            gap=60,
        )
        return self.titled(
            tr("Visits per day"), Panel(key, Grid(map(self._bar, self.days), _DAYS_SHOWN, grow=1), grow=1)
        )

    def _bar(self, day: DayOfVisits) -> Part:
        step = _TALLEST_BAR / max(1, *(each.started for each in self.days))
        finished = min(day.finished, day.started)
        counts = (day.started - finished, theme.MUTED), (finished, theme.GOLD)
        return Column(
            Space(),
            Title(number(day.started), 26),
            *(count and Row(fill=colour, radius=0, height=count * step) for count, colour in counts),
            Text(date_text(day.day, "E"), 22, height=40),
            Text(date_text(day.day, "MMMd"), 19, theme.MUTED, lines=1),
            gap=0,
        )
