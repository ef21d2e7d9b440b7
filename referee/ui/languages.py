"""Choosing the language."""

from collections.abc import Callable
from functools import partial

from referee import language
from referee.ui import theme
from referee.ui.app import App
from referee.ui.kit import Button, Column, Grid, Icon, Part, tabs
from referee.ui.window import Screen


def language_switch(choose: Callable[[str], object]) -> Part:
    """Every language by its own name."""
    return tabs(language.languages().items(), language.current(), choose)


def language_button(app: App, size: float = 22) -> Part:
    """It can be found by someone who cannot read the language on show."""
    name = language.languages().get(language.current(), "")
    return Button(name, lambda: app.push(LanguageScreen(app)), icon="globe", size=size)


class LanguageScreen(Screen):
    """It saves the choice and leaves. Enter keeps the language on show."""

    def __init__(self, app: App) -> None:
        self.app = app

    def layout(self) -> Part:
        choices = [
            Button(name, partial(self._choose, code), primary=code == language.current(), size=theme.LARGE)
            for code, name in language.languages().items()
        ]
        across = 1 + len(choices) // 7
        grid = Grid(choices, across, width=400 * across)
        return self.titled(language.tr("Language"), Column(Icon("globe", 96, theme.GOLD), grid, gap=28))

    def _choose(self, code: str) -> None:
        language.use(code)
        self.app.prefer(language=code)
        self.app.pop()
