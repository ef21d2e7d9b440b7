"""Saving a file for people to print or pass on, and telling them where it is."""

import webbrowser
from collections.abc import Mapping
from functools import partial
from pathlib import Path

from referee.errors import StorageError
from referee.paths import save_document
from referee.ui.dialogs import Question
from referee.ui.window import Window


def saved(*paths: Path, note: str = "", dialog: type[Question] = Question) -> Question:
    """They are in one folder. It can be opened at once, or the first file if that is a PDF."""
    first = paths[0].absolute()
    label, shown = ("Open to print", first) if first.suffix == ".pdf" else ("Show the folder", first.parent)
    message = f"{' and '.join(path.name for path in paths)}\nin {first.parent}\n{note}"
    return dialog("Saved", message.strip(), (("OK", None), (label, partial(webbrowser.open, shown.as_uri()))))


def save_and_tell(window: Window, files: Mapping[str, bytes], dialog: type[Question] = Question) -> None:
    try:
        paths = [save_document(name, content) for name, content in files.items()]
    except StorageError as error:
        window.notify(str(error))
    else:
        window.push(saved(*paths, dialog=dialog))
