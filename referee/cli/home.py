"""The program with no command."""

import click


@click.command("home")
def command(once: bool = False) -> None:
    """Open the home screen."""
    from referee.ui.app import open_app
    from referee.ui.home import open_home

    with open_app() as app:
        open_home(app)
        if once:
            app.tick()
        else:
            app.run()
