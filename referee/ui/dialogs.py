"""A question that is asked on a screen of its own."""

from collections.abc import Sequence
from functools import partial
from typing import Self

from referee.language import later, tr
from referee.ui import theme
from referee.ui.kit import Button, Column, Panel, Part, Text, Words, buttons
from referee.ui.widgets import Action
from referee.ui.window import Screen

OK = (later("OK"), None)


class Question(Screen):
    """A message and its answers; the first is the default. An answer runs once the question has gone."""

    def __init__(
        self, title: Words, message: Words, answers: Sequence[tuple[Words, Action | None]] = (OK,)
    ) -> None:
        self.title, self.message, self.answers = title, message, answers

    @classmethod
    def before_deleting(cls, title: Words, message: Words, delete: Action) -> Self:
        return cls(title, message, ((tr("Keep it"), None), (tr("Delete it"), delete)))

    def layout(self) -> Part:
        answers = (
            Button(label, partial(self.leave, action), primary=index == 0, height=72)
            for index, (label, action) in enumerate(self.answers)
        )
        title = Text(self.title, theme.TITLE, theme.GOLD, bold=True)
        return Column(Panel(title, Text(self.message, 28), buttons(*answers), pad=44, gap=36, width=980))
