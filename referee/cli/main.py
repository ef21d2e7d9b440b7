"""The entry point. Commands load on demand, so that each pays only for its own imports."""

import atexit
import gc
import importlib
import logging
import os
import sys

import click

from referee import __version__, language
from referee.desktop.allocator import tune_allocator
from referee.desktop.log import start_log
from referee.errors import RefereeError

BAD_INPUT, OWN_FAULT = 2, 3
_COMMANDS = (
    "play",
    "solo",
    "cafe",
    "tournament",
    "demo",
    "race",
    "check",
    "cards",
    "scores",
    "doctor",
    "bench",
    "soak",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return importlib.import_module(f"referee.cli.{cmd_name}").command if cmd_name in _COMMANDS else None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except RefereeError as error:
            click.echo(language.tr("Error: {error}", error=error), err=True)
            ctx.exit(BAD_INPUT)
        except (click.ClickException, click.exceptions.Exit, click.Abort, BrokenPipeError):
            raise
        except Exception:
            # Python's own exit code for this is 1, which would read as "wrong build".
            logging.getLogger("referee").exception("The program met a fault of its own. Please report this:")
            ctx.exit(OWN_FAULT)


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(__version__)
@click.pass_context
def program(ctx: click.Context) -> None:
    """A camera referee for tangram games. With no command it opens the home screen."""
    from referee.settings import chosen_language

    language.use(chosen_language())
    if ctx.invoked_subcommand is None:
        ctx.invoke(importlib.import_module("referee.cli.home").command)


def main() -> None:
    # Our matrices are tiny, and the idle threads of numpy's BLAS spin on the cores that OpenCV needs.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    tune_allocator()
    # A console with a legacy code page must not turn a player's name into a crash.
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    start_log()
    atexit.register(gc.freeze)  # Or else Python takes a tenth of a second to tidy memory that is about to go.
    program(prog_name="tangram-referee")
