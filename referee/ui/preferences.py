"""The page of settings."""

from functools import partial

from referee.desktop.shortcuts import shortcut
from referee.paths import user_folder
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.forgetting import ask_whom_to_forget
from referee.ui.fury.house_rules import HouseRulesScreen, RuleBook
from referee.ui.problem import ReportScreen
from referee.ui.shortcut_offer import set_shortcut
from referee.ui.theme import Box
from referee.ui.transfer import choose_and_restore, export_everything
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._shortcuts = {
            "Desktop and menu icon": shortcut(),
            "Café mode at log-in": shortcut(at_log_in=True),
        }
        self._made: set[str] = set()

    def enter(self) -> None:
        self._made = {label for label, which in self._shortcuts.items() if which.exists}

    def draw(self, ui: Widgets) -> None:
        app = self.app
        self.header(ui, "Settings")
        sound, screen, picture, *starts = theme.rows(Box(60, 96, 700, 430), 5, 14)
        ui.chooser(
            "Sounds", sound, [(False, "On"), (True, "Off")], app.speaker.muted, lambda _: app.toggle_sound()
        )
        sizes = [(False, "In a window"), (True, "Full screen")]
        ui.chooser("Show it", screen, sizes, app.fullscreen, lambda _: app.toggle_fullscreen())
        ways = [(False, "As it comes"), (True, "Flipped")]
        ui.chooser("The camera's picture", picture, ways, app.settings.preferences.mirrored, self._flip)
        for label, box in zip(self._shortcuts, starts, strict=True):
            states = [(False, "Off"), (True, "On")]
            ui.chooser(label, box, states, label in self._made, partial(self._set_shortcut, label))
        pages = {
            "Choose the camera": self._choose_camera,
            "House rules": lambda: app.push(HouseRulesScreen(RuleBook(app))),
            "Export everything": lambda: export_everything(app),
            "Restore from an export": lambda: choose_and_restore(app),
            "Forget a person": lambda: ask_whom_to_forget(app),
            "Report a problem": lambda: app.push(ReportScreen(app)),
        }
        for (label, action), box in zip(
            pages.items(), theme.rows(Box(790, 96, 430, 430), len(pages), 14), strict=True
        ):
            ui.button(label, box, action)
        ui.paragraph(
            f"Your records and cards are in {user_folder()}", Box(140, 540, 1000, 64), 22, theme.MUTED
        )
        ui.button("Done", Box(490, 620, 300, 72), self.back, primary=True)

    def _set_shortcut(self, label: str, wanted: bool) -> None:
        set_shortcut(self.app, self._shortcuts[label], wanted)
        self.enter()

    def _flip(self, mirrored: bool) -> None:
        with self.app.saving():
            self.app.settings.prefer(mirrored=mirrored)

    def _choose_camera(self) -> None:
        self.app.push(CameraPicker(self.app, self._note_camera, ask=True))

    def _note_camera(self, source: Source) -> None:
        source.close()
        self.app.notify(f"Games will now use {source.name}.")
