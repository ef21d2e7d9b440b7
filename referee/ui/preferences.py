"""The page of settings."""

from functools import partial

from referee.paths import user_folder
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.fury.house_rules import HouseRulesScreen, RuleBook
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app

    def draw(self, ui: Widgets) -> None:
        app = self.app
        self.header(ui, "Settings")
        sound, screen, picture, camera, rules = theme.rows(Box(300, 96, 680, 430), 5, 14)
        ui.chooser(
            "Sounds", sound, [(False, "On"), (True, "Off")], app.speaker.muted, lambda _: app.toggle_sound()
        )
        sizes = [(False, "In a window"), (True, "Full screen")]
        ui.chooser("Show it", screen, sizes, app.fullscreen, lambda _: app.toggle_fullscreen())
        ways = [(False, "As it comes"), (True, "Flipped")]
        ui.chooser("The camera's picture", picture, ways, app.settings.preferences.mirrored, self._flip)
        ui.button("Choose the camera", camera, self._choose_camera)
        ui.button("House rules", rules, partial(app.push, HouseRulesScreen(RuleBook(app))))
        ui.paragraph(
            f"Your records and cards are in {user_folder()}", Box(140, 540, 1000, 64), 22, theme.MUTED
        )
        ui.button("Done", Box(490, 620, 300, 72), self.back, primary=True)

    def _flip(self, mirrored: bool) -> None:
        with self.app.saving():
            self.app.settings.prefer(mirrored=mirrored)

    def _choose_camera(self) -> None:
        self.app.push(CameraPicker(self.app, self._note_camera, ask=True))

    def _note_camera(self, source: Source) -> None:
        source.close()
        self.app.notify(f"Games will now use {source.name}.")
