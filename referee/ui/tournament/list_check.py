"""What was read from a list, beside the list itself, with a way to read it otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from referee.language import tr, tr_n
from referee.name_lists.reading import Reading
from referee.ui import theme
from referee.ui.kit import Button, Chooser, Grid, IconButton, Pages, Part, Pressable, Row, Space, Text, Title
from referee.ui.window import Screen

_COLUMNS_SHOWN = 5
_PLAYERS_WIDTH = 340


class ListCheck(Screen):
    """It leaves, then gives the names to `chosen`. There is a reading for each sheet."""

    def __init__(self, readings: Sequence[Reading], chosen: Callable[[list[str]], None]) -> None:
        self._readings, self._chosen = readings, chosen
        self._show_sheet(0)

    def layout(self) -> Part:
        reading, width = self.reading, len(self.reading.sheet.rows[0])
        shown = range(width)[self._first :][:_COLUMNS_SHOWN]
        turn = partial(setattr, self, "_first", shown.stop % width)
        more = width > _COLUMNS_SHOWN and IconButton(tr("More columns"), turn, icon="right")
        count = Title(tr_n("{n} player", "{n} players", len(reading.names)), 26, theme.GOLD, "left", grow=1)
        head = Row(
            Grid(map(self._column, shown), len(shown), grow=1),
            Row(more, count, width=_PLAYERS_WIDTH),
            pad=(8, 0),
        )
        numbers = [number for number, row in enumerate(reading.sheet.rows) if any(row)]
        sheets = list(enumerate(each.sheet.name for each in self._readings))
        ways = (False, tr("One player")), (True, tr("Several players"))
        foot = Row(
            self._pages.turner(numbers),
            len(sheets) > 1 and Chooser(tr("Sheet"), sheets, self._sheet, self._show_sheet, grow=3),
            len(reading.columns) > 1
            and Chooser(
                tr("A row is"), ways, reading.each_is_a_player, partial(self._set, "each_is_a_player"), grow=4
            ),
            Space(grow=0.1),
            Button(
                tr("Add them"),
                partial(self.leave, partial(self._chosen, reading.names)) if reading.names else None,
                primary=True,
            ),
        )
        doubt = Title(self._readings[0].doubt, 26, theme.GOLD, "left")
        how = tr("Press the columns that make a name, in order. Press a row to leave it out or put it back.")
        rows = self._pages.grid(numbers, partial(self._row, shown))
        return self.titled(
            tr("Are these the players?"), doubt, Text(how, 22, theme.MUTED, "left"), head, rows, foot
        )

    def _column(self, column: int) -> Part:
        chosen = self.reading.columns
        switched = tuple(each for each in chosen if each != column) if column in chosen else (*chosen, column)
        label, fill = tr("Column {number}", number=column + 1), theme.GOOD if column in chosen else None
        return Button(label, partial(self._set, "columns", switched), fill=fill, size=22)

    def _row(self, shown: range, number: int) -> Part:
        reading, names = self.reading, self.reading.names_by_row[number]
        cells = (
            Title(
                reading.sheet.rows[number][each],
                22,
                theme.WHITE if names and each in reading.columns else theme.MUTED,
                "left",
                False,
            )
            for each in shown
        )
        words, ink = (" | ".join(names), theme.GOLD) if names else (tr("Left out"), theme.MUTED)
        face = Row(Grid(cells, len(shown), grow=1), Title(words, 22, ink, "left", width=_PLAYERS_WIDTH))
        switch = partial(self._set, "left_out", reading.left_out ^ {number})
        return Pressable(tr("Row {number}", number=number + 1), switch, face, pad=(8, 0), radius=8)

    def _show_sheet(self, sheet: int) -> None:
        self._sheet, self.reading, self._pages = sheet, self._readings[sheet], Pages(9)
        self._first = min(self.reading.columns) // _COLUMNS_SHOWN * _COLUMNS_SHOWN

    def _set(self, name: str, value: Any) -> None:
        self.reading = replace(self.reading, **{name: value})
