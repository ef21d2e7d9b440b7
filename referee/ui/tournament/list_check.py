"""What was read from a list, beside the list itself, with a way to read it otherwise."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from referee.name_lists.reading import Reading
from referee.ui import theme
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_COLUMNS_SHOWN = 5
_CELLS, _PLAYERS = Box(28, 156, 840, 50), Box(892, 156, 360, 50)


class ListCheck(Screen):
    """It leaves, then gives the names to `chosen`. There is a reading for each sheet."""

    def __init__(self, readings: Sequence[Reading], chosen: Callable[[list[str]], None]) -> None:
        self._readings, self._chosen, self._doubt = readings, chosen, readings[0].doubt
        self._pager = Pager(Box(28, 216, 1224, 404), 1, 9)
        self._show_sheet(0)

    def draw(self, ui: Widgets) -> None:
        reading = self.reading
        self.header(ui, "Are these the players?")
        advice = "Press the columns that make a name, in order. Press a row to leave it out or put it back."
        ui.text(self._doubt, Box(28, 78, 1224, 36), theme.BODY, theme.GOLD, "left", bold=True)
        ui.text(advice, Box(28, 116, 1224, 30), 22, theme.MUTED, "left")
        boxes = self._draw_columns(ui)
        numbers = [number for number, row in enumerate(reading.sheet.rows) if any(row)]
        for number, row in self._pager.draw(ui, numbers, Box(28, 634, 200, 66)):
            is_hovered = ui.area(f"Row {number + 1}", row, partial(self._switch_row, number))
            ui.panel(row, theme.RAISED if is_hovered else theme.PANEL, 8)
            names = reading.names_by_row[number]
            for column, box in boxes.items():
                ink = (
                    theme.WHITE
                    if names and column in reading.columns
                    else theme.mix(theme.MUTED, theme.PANEL, 0.3)
                )
                ui.text(
                    reading.sheet.rows[number][column],
                    Box(box.x + 10, row.y, box.w - 14, row.h),
                    22,
                    ink,
                    "left",
                )
            words, ink = (" | ".join(names), theme.GOLD) if names else ("Left out", theme.MUTED)
            ui.text(words, Box(_PLAYERS.x, row.y, _PLAYERS.w - 10, row.h), 22, ink, "left", bold=bool(names))
        if len(self._readings) > 1:
            sheets = list(enumerate(each.sheet.name for each in self._readings))
            ui.chooser("Sheet", Box(240, 634, 290, 66), sheets, self._sheet, self._show_sheet)
        if len(reading.columns) > 1:
            ways = ((False, "One player"), (True, "Several players"))
            ui.chooser("A row is", Box(542, 634, 390, 66), ways, reading.each_is_a_player, self._choose_each)
        ui.button("Add them", Box(944, 634, 308, 66), self._finish if reading.names else None, primary=True)

    def _draw_columns(self, ui: Widgets) -> dict[int, Box]:
        width = len(self.reading.sheet.rows[0])
        shown = range(width)[self._first_column :][:_COLUMNS_SHOWN]
        room = Box(_CELLS.topleft, (_CELLS.w - 64 * (width > _COLUMNS_SHOWN), _CELLS.h))
        boxes = dict(zip(shown, theme.columns(room, min(width, _COLUMNS_SHOWN), 8), strict=False))
        for column, box in boxes.items():
            fill = theme.GOOD if column in self.reading.columns else None
            ui.button(f"Column {column + 1}", box, partial(self._switch_column, column), fill=fill, size=22)
        if width > _COLUMNS_SHOWN:
            turn = partial(self._show_columns, shown.stop if shown.stop < width else 0)
            ui.button("More columns", Box(_CELLS.right - 56, _CELLS.y, 56, _CELLS.h), turn, icon="right")
        ui.text(f"Players: {len(self.reading.names)}", _PLAYERS, theme.BODY, theme.GOLD, "left", bold=True)
        return boxes

    def _show_sheet(self, sheet: int) -> None:
        self._sheet, self.reading, self._pager.page = sheet, self._readings[sheet], 0
        self._show_columns(min(self.reading.columns) // _COLUMNS_SHOWN * _COLUMNS_SHOWN)

    def _show_columns(self, first: int) -> None:
        self._first_column = first

    def _switch_column(self, column: int) -> None:
        others = tuple(each for each in self.reading.columns if each != column)
        self._change(columns=others if column in self.reading.columns else (*others, column))

    def _switch_row(self, number: int) -> None:
        self._change(left_out=self.reading.left_out ^ {number})

    def _choose_each(self, each_is_a_player: bool) -> None:
        self._change(each_is_a_player=each_is_a_player)

    def _change(self, **change: Any) -> None:
        self.reading = replace(self.reading, **change)

    def _finish(self) -> None:
        self.window.pop()
        self._chosen(self.reading.names)
