"""Saving a file for people to print or pass on, and telling them where it is."""

import webbrowser
from collections.abc import Mapping
from functools import partial

from referee.errors import StorageError
from referee.paths import documents_folder, write_whole
from referee.ui.dialogs import Question
from referee.ui.window import Window


def save_and_tell(window: Window, files: Mapping[str, bytes], dialog: type[Question] = Question) -> None:
    """The first of them can be opened at once."""
    folder = documents_folder().absolute()
    try:
        for name, content in files.items():
            write_whole(folder / name, content)
    except StorageError as error:
        window.notify(str(error))
        return
    show = partial(webbrowser.open, (folder / next(iter(files))).as_uri())
    message = f"{' and '.join(files)}\nin {folder}"
    window.push(dialog("Saved", message, (("OK", None), ("Open to print", show))))
