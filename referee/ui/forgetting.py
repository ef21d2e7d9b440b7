"""Forgetting a person, from the Hall of Fame or by typing their name."""

from functools import partial

from referee.modes.forgetting import Forgotten, forget
from referee.records.names import MAX_NAME_LENGTH
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.name_entry import NameEntry
from referee.ui.waiting import WaitingToTheEnd
from referee.ui.widgets import Action


def ask_whom_to_forget(app: App) -> None:
    app.push(NameEntry("The name to forget", "", partial(ask_to_forget, app), MAX_NAME_LENGTH))


def ask_to_forget(app: App, name: str, then: Action = lambda: None) -> None:
    def tell(forgotten: Forgotten) -> None:
        app.keeper.read_player()
        then()
        if forgotten.was_known:
            words = (
                f"Scores deleted: {forgotten.scores:,}.\nExports and results that you saved are unchanged."
            )
            app.push(Question("Forgotten", words))
        else:
            app.push(Question("Nobody has that name", f"Nothing is kept of {name}. Check the spelling."))

    def start() -> None:
        work = partial(forget, name, app.database, app.settings)
        app.push(WaitingToTheEnd(app, "Forgetting…", work, tell, "Not everything was forgotten"))

    message = (
        "Their scores, level and café pictures are deleted for good. "
        "In games and tournaments, a guest takes their place."
    )
    app.push(Question(f"Forget {name}?", message, (("Keep", None), ("Forget them", start))))
