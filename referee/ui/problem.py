"""Reporting a problem, and showing the fault that ended a run with no console."""

from functools import partial
from pathlib import Path

from referee.desktop.report import save_report
from referee.sources.last_pictures import last_pictures
from referee.ui import theme
from referee.ui.app import App, open_guest_app
from referee.ui.dialogs import Question
from referee.ui.icons import draw_icon
from referee.ui.picture import PictureView
from referee.ui.saved_file import saved
from referee.ui.theme import Box
from referee.ui.waiting import Waiting
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_CONTENTS = (
    "This saves one file to attach to a bug report. Nothing is sent. It holds a check of this computer "
    "and its cameras, and the log of faults. Those show folder names and network addresses."
)
_TICK = "Add these last pictures from the camera"


class ReportScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._pictures = [(picture, PictureView()) for picture in last_pictures()]
        self._is_ticked = False

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "Report a problem")
        ui.paragraph(_CONTENTS, Box(140, 96, 1000, 150), 28)
        if self._pictures:
            self._draw_pictures(ui)
        else:
            words = "To add pictures of the table, come back here straight after playing."
            ui.paragraph(words, Box(140, 340, 1000, 100), colour=theme.MUTED)
        ui.button("Save the report", Box(440, 620, 400, 72), self._save, primary=True)

    def _draw_pictures(self, ui: Widgets) -> None:
        row = Box(290, 268, 700, 72)
        ui.panel(row, theme.RAISED if ui.area(_TICK, row, self._tick) else theme.PANEL, 13)
        ui.panel(square := Box(row.x + 16, row.y + 14, 44, 44), theme.PAPER, 8)
        if self._is_ticked:
            draw_icon(ui, "tick", square.center, 34, theme.INK)
        ui.text(_TICK, Box(row.x + 78, row.y, row.w - 94, row.h), align="left", bold=True)
        boxes = theme.columns(Box(60, 362, 1160, 220), len(self._pictures))
        for (picture, view), box in zip(self._pictures, boxes, strict=True):
            view.draw(ui, picture, box)

    def _tick(self) -> None:
        self._is_ticked = not self._is_ticked

    def _save(self) -> None:
        work = partial(save_report, [picture for picture, _ in self._pictures if self._is_ticked])
        words = "Checking this computer and its cameras…"
        self.app.push(Waiting(self.app, words, work, self._tell, "The report was not saved"))

    def _tell(self, path: Path) -> None:
        self.app.replace(saved(path))


def show_fault(message: str) -> None:
    """In a window that needs none of the user's files, since those may be what is wrong."""
    with open_guest_app() as app:
        answers = (("Close", None), ("Report a problem", lambda: app.push(ReportScreen(app))))
        app.run(Question("Something went wrong", message, answers))
