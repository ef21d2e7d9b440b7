"""The program with no command."""

import click


@click.command("home")
def command() -> None:
    """Open the home screen."""
    from referee.ui.app import open_app
    from referee.ui.home import HomeScreen

    with open_app() as app:
        app.run(HomeScreen(app))
