"""The program with no command."""

import click


@click.command("home")
def command(once: bool = False) -> None:
    """Open the home screen."""
    from referee.ui.app import open_app
    from referee.ui.home import HomeScreen
    from referee.ui.shortcut_offer import offer_shortcut

    with open_app() as app:
        app.push(HomeScreen(app))
        offer_shortcut(app)
        if once:
            app.tick()
        else:
            app.run()
