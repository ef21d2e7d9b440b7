"""Forgetting a person, from the Hall of Fame or by typing their name."""

from functools import partial

from referee.language import number, shown_name, tr
from referee.modes.forgetting import Forgotten, forget
from referee.records.names import MAX_NAME_LENGTH
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.name_entry import NameEntry
from referee.ui.waiting import WaitingToTheEnd
from referee.ui.widgets import Action


def ask_whom_to_forget(app: App) -> None:
    app.push(NameEntry(tr("The name to forget"), "", partial(ask_to_forget, app), MAX_NAME_LENGTH))


def ask_to_forget(app: App, name: str, then: Action = lambda: None) -> None:
    def tell(forgotten: Forgotten) -> None:
        app.keeper.read_player()
        then()
        if forgotten.was_known:
            words = tr(
                "Scores deleted: {count}.\nExports and results that you saved are unchanged.",
                count=number(forgotten.scores),
            )
            app.push(Question(tr("Forgotten"), words))
        else:
            words = tr("Nothing is kept of {name}. Check the spelling.", name=name)
            app.push(Question(tr("Nobody has that name"), words))

    def start() -> None:
        work = partial(forget, name, app.database, app.settings)
        app.push(WaitingToTheEnd(app, tr("Forgetting…"), work, tell, tr("Not everything was forgotten")))

    message = tr(
        "Their scores, level and café pictures are deleted for good. "
        "In games and tournaments, a guest takes their place."
    )
    answers = (tr("Keep"), None), (tr("Forget them"), start)
    app.push(Question(tr("Forget {name}?", name=shown_name(name)), message, answers))
