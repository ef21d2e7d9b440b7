"""Exporting everything as one file, and restoring from one."""

from functools import partial
from pathlib import Path

from referee import language
from referee.cards.library import all_cards
from referee.cards.svg import one_line
from referee.language import number, tr
from referee.paths import documents_folder
from referee.records.transfer import Restored, export, restore
from referee.ui.app import App
from referee.ui.cards.files import FilePicker
from referee.ui.dialogs import Question
from referee.ui.saved_file import saved
from referee.ui.waiting import WaitingToTheEnd


def export_everything(app: App) -> None:
    def tell(path: Path) -> None:
        app.push(saved(path, note=tr("It holds your scores, cards and settings.")))

    app.push(
        WaitingToTheEnd(app, tr("Exporting…"), partial(export, app.database), tell, tr("It was not exported"))
    )


def choose_and_restore(app: App) -> None:
    app.push(FilePicker(partial(_ask, app), tr("Choose an export"), (".zip",), documents_folder()))


def _ask(app: App, path: Path) -> None:
    def work() -> Restored:
        restored = restore(path, app.database)
        all_cards()  # A card's first reading is slow, and would freeze the next screen that needs them.
        return restored

    def start() -> None:
        app.push(
            WaitingToTheEnd(app, tr("Restoring…"), work, partial(_take_up, app), tr("It was not restored"))
        )

    message = tr(
        "Its scores, cards, games and tournaments are added to yours. Its settings and table "
        "replace yours, which are exported first."
    )
    app.push(
        Question(
            tr("Restore {file}?", file=one_line(path.name)),
            message,
            ((tr("Restore"), start), (tr("Cancel"), None)),
        )
    )


def _take_up(app: App, restored: Restored) -> None:
    with app.saving():
        app.settings.reload()
    app.keeper.read_player()
    language.use(app.settings.preferences.language)
    app.speaker.muted, app.speech = app.settings.preferences.muted, app.settings.preferences.speech
    if app.fullscreen != app.settings.preferences.full_screen:
        app.toggle_fullscreen()
    message = tr(
        "New scores: {scores}. New cards: {cards}. New games: {games}.\nWhat was here before is in {path}",
        scores=number(restored.scores),
        cards=number(restored.cards),
        games=number(restored.games),
        path=restored.before,
    )
    if restored.left_out:
        app.push(Question(tr("Not carried over"), "\n".join(restored.left_out)))
    app.push(Question(tr("Restored"), message))
