"""Saving a file for people to print or pass on, and telling them where it is."""

import webbrowser
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from referee.errors import StorageError
from referee.language import listed, tr
from referee.paths import save_document
from referee.ui.dialogs import OK, Question
from referee.ui.window import Window


def saved(*paths: Path, note: str = "") -> Question:
    """They are in one folder. It can be opened at once, or the first file if that is a PDF."""
    first = paths[0].absolute()
    is_pdf, names = first.suffix == ".pdf", listed(path.name for path in paths)
    show = partial(webbrowser.open, (first if is_pdf else first.parent).as_uri())
    message = tr("{files}\nin {folder}", files=names, folder=first.parent) + f"\n{note}"
    return Question(
        tr("Saved"), message.strip(), (OK, (tr("Open to print") if is_pdf else tr("Show the folder"), show))
    )


def save_and_tell(window: Window, files: Mapping[str, bytes]) -> None:
    try:
        paths = [save_document(name, content) for name, content in files.items()]
    except StorageError as error:
        window.notify(str(error))
    else:
        window.push(saved(*paths))
