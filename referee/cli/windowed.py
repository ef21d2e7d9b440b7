"""What a shortcut runs. There is no console, so a fault is shown in a window.

Shortcuts that users have made hold this module's name and its options.
"""

import importlib
import logging
import os

import click

from referee import language
from referee.cli.main import BAD_INPUT, OWN_FAULT
from referee.desktop.log import log_folder, log_hard_crashes, start_log
from referee.errors import RefereeError
from referee.paths import HOME_VARIABLE

_log = logging.getLogger("referee")


def _show(message: str) -> None:
    try:
        from referee.ui.problem import show_fault

        show_fault(message)
    except Exception:
        _log.exception("The fault could not be shown in the program's own window:")
        from referee.ui.bare_message import show_bare_message

        show_bare_message(f"{message}\n\nThe log is in {log_folder()}")


def _explanation(fault: Exception) -> str:
    if isinstance(fault, RefereeError):
        return str(fault)
    if isinstance(fault, ImportError):
        return f"A part of it is missing: {fault}. Start run.py once, or install it again."
    return "It met a fault of its own. Start it again, and please report the problem."


@click.command()
@click.option("--home", help="The data folder, if not the usual one.")
@click.option("--cafe", is_flag=True, help="Start café mode, and not the home screen.")
@click.option("--first-frame", is_flag=True, help="Draw the home screen and close, to time the start.")
def command(home: str | None, cafe: bool, first_frame: bool) -> None:
    if home:
        os.environ[HOME_VARIABLE] = home
    start_log()
    log_hard_crashes()
    try:
        from referee.settings import chosen_language

        language.use(chosen_language())
        screen = importlib.import_module("referee.cli.cafe" if cafe else "referee.cli.home")
        click.get_current_context().invoke(screen.command, **({} if cafe else {"once": first_frame}))
        return
    except Exception as fault:
        _log.exception("The program has stopped:")
        message, status = _explanation(fault), BAD_INPUT if isinstance(fault, RefereeError) else OWN_FAULT
    if not first_frame:
        _show(message)
    raise SystemExit(status)


if __name__ == "__main__":
    command()
