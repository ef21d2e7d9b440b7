"""Reporting a problem, and showing the fault that ended a run with no console."""

from functools import partial
from pathlib import Path

from referee.desktop.report import save_report
from referee.language import later, tr
from referee.sources.last_pictures import last_pictures
from referee.ui import theme
from referee.ui.app import App, open_guest_app
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Column, Icon, Part, Pressable, Row, Text, Title
from referee.ui.picture import PictureView
from referee.ui.saved_file import saved
from referee.ui.waiting import Waiting
from referee.ui.window import Screen

_CONTENTS = later(
    "This saves one file to attach to a bug report. Nothing is sent. It holds a check of this computer "
    "and its cameras, and the log of faults. Those show folder names and network addresses."
)


class ReportScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._pictures = [(picture, PictureView()) for picture in last_pictures()]
        self._is_ticked = False

    def layout(self) -> Part:
        label = tr("Add these last pictures from the camera")
        tick = Icon("tick", 34, theme.INK if self._is_ticked else theme.PAPER)
        box = Row(tick, fill=theme.PAPER, radius=8, width=44, height=44)
        choice = Pressable(
            label, partial(setattr, self, "_is_ticked", not self._is_ticked), Row(box, Title(label, 26))
        )
        pictures = Column(
            Row(choice), Row(*(view.part(picture) for picture, view in self._pictures), grow=1), grow=1
        )
        hint = tr("To add pictures of the table, come back here straight after playing.")
        return self.titled(
            tr("Report a problem"),
            Text(_CONTENTS, 28, width=1000, height=170),
            pictures if self._pictures else Text(hint, colour=theme.MUTED, grow=1),
            Row(Button(tr("Save the report"), self._save, primary=True, size=32)),
        )

    def _save(self) -> None:
        work = partial(save_report, [picture for picture, _ in self._pictures if self._is_ticked])
        words = tr("Checking this computer and its cameras…")
        self.app.push(Waiting(self.app, words, work, self._tell, tr("The report was not saved")))

    def _tell(self, path: Path) -> None:
        self.app.replace(saved(path))


def show_fault(message: str) -> None:
    """In a window that needs none of the user's files, since those may be what is wrong."""
    with open_guest_app() as app:
        answers = ((tr("Close"), None), (tr("Report a problem"), lambda: app.push(ReportScreen(app))))
        app.run(Question(tr("Something went wrong"), message, answers))
