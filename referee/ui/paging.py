"""A grid that is shown a page at a time."""

import math
from collections.abc import Sequence
from functools import partial
from typing import TypeVar

import pygame

from referee.ui import theme
from referee.ui.theme import Box
from referee.ui.widgets import Widgets

Item = TypeVar("Item")


class Pager:
    def __init__(self, area: Box, across: int, down: int) -> None:
        self.page = 0
        self._cells = [cell for row in theme.rows(area, down, 10) for cell in theme.columns(row, across, 10)]

    def draw(self, ui: Widgets, items: Sequence[Item], box: Box) -> list[tuple[Item, Box]]:
        """Draw the buttons that turn the page in `box`, and return this page's items with their cells."""
        page, pages = self._place_in(items)
        back, number, on = theme.columns(box, 3, 8)
        earlier = partial(self._turn_to, page - 1) if page else None
        later = partial(self._turn_to, page + 1) if page + 1 < pages else None
        ui.button("Previous page", back, earlier, pygame.K_PAGEUP, icon="left")
        ui.text(f"{page + 1} / {pages}", number, 24, theme.MUTED)
        ui.button("Next page", on, later, pygame.K_PAGEDOWN, icon="right")
        return list(zip(self.shown(items), self._cells, strict=False))

    def shown(self, items: Sequence[Item]) -> Sequence[Item]:
        return items[self._place_in(items)[0] * len(self._cells) :][: len(self._cells)]

    def _place_in(self, items: Sequence[object]) -> tuple[int, int]:
        pages = max(math.ceil(len(items) / len(self._cells)), 1)
        return min(self.page, pages - 1), pages

    def _turn_to(self, page: int) -> None:
        self.page = page
