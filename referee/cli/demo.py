"""`demo`: the referee at work, with no camera and no set-up."""

import click


@click.command("demo")
def command() -> None:
    """Watch a sample race and a whole game, both rendered. With no display, the calls are printed."""
    from referee.modes.demo import call_demo_game, call_sample_race
    from referee.ui.app import open_guest_app
    from referee.ui.display import has_display
    from referee.ui.fury.watching import DemoFlow

    if has_display():
        with open_guest_app() as app:
            app.run(DemoFlow(app))
    else:
        call_sample_race(click.echo)
        call_demo_game(click.echo)
