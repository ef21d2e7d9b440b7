"""The page of settings."""

from functools import partial

from referee.desktop.shortcuts import shortcut
from referee.language import Message, later, tr
from referee.paths import user_folder
from referee.settings import Speech
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.forgetting import ask_whom_to_forget
from referee.ui.fury.house_rules import HouseRulesScreen, RuleBook
from referee.ui.kit import Button, Chooser, Grid, Part, Row, Text
from referee.ui.languages import language_button
from referee.ui.problem import ReportScreen
from referee.ui.shortcut_offer import set_shortcut
from referee.ui.transfer import choose_and_restore, export_everything
from referee.ui.window import Screen


def speech_chooser(app: App) -> Part:
    amounts = [
        (Speech.OFF, tr("Off")),
        (Speech.CALLS, tr("Calls", context="what a referee announces")),
        (Speech.EVERYTHING, tr("Everything")),
    ]
    return Chooser(tr("Voice"), amounts, app.speech, app.set_speech)


class SettingsScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app = app
        self._shortcuts = {
            later("Desktop and menu icon"): shortcut(),
            later("Café mode at log-in"): shortcut(at_log_in=True),
        }
        self._made: set[Message] = set()

    def enter(self) -> None:
        self._made = {label for label, which in self._shortcuts.items() if which.exists}

    def layout(self) -> Part:
        app, switch = self.app, [(False, tr("Off")), (True, tr("On"))]
        sizes = [(False, tr("In a window")), (True, tr("Full screen"))]
        ways = [(False, tr("As it comes")), (True, tr("Flipped"))]
        choosers = (
            language_button(app, theme.BODY),
            Chooser(tr("Sounds"), switch, not app.speaker.muted, lambda _: app.toggle_sound()),
            speech_chooser(app),
            Chooser(tr("Show it"), sizes, app.fullscreen, lambda _: app.toggle_fullscreen()),
            Chooser(tr("The camera's picture"), ways, app.settings.preferences.mirrored, self._flip),
            *(
                Chooser(each, switch, each in self._made, partial(self._set_shortcut, each))
                for each in self._shortcuts
            ),
        )
        pages = (
            Button(tr("Choose the camera"), lambda: app.push(CameraPicker(app, self._note_camera, ask=True))),
            Button(tr("House rules"), lambda: app.push(HouseRulesScreen(RuleBook(app)))),
            Button(tr("Export everything"), partial(export_everything, app)),
            Button(tr("Restore from an export"), partial(choose_and_restore, app)),
            Button(tr("Forget a person"), partial(ask_whom_to_forget, app)),
            Button(tr("Report a problem"), lambda: app.push(ReportScreen(app))),
        )
        return self.titled(
            tr("Settings"),
            Row(Grid(choosers, 1, grow=3), Grid(pages, 1, grow=2), gap=28, grow=1),
            Text(
                tr("Your records and cards are in {folder}", folder=user_folder()), 22, theme.MUTED, lines=2
            ),
            Button(tr("Done"), self.back, primary=True, width=300, height=72),
        )

    def _set_shortcut(self, label: Message, wanted: bool) -> None:
        set_shortcut(self.app, self._shortcuts[label], wanted)
        self.enter()

    def _flip(self, mirrored: bool) -> None:
        self.app.prefer(mirrored=mirrored)

    def _note_camera(self, source: Source) -> None:
        source.close()
        self.app.notify(tr("Games will now use {camera}.", camera=source.name))
