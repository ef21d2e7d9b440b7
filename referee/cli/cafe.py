"""`cafe`: café mode."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

import click

from referee.cli.options import listen_option, source_option
from referee.errors import CameraError


@click.command("cafe")
@source_option
@click.option("--staff-key", metavar="KEYS", help="The keys that open the staff menu, if not ctrl+shift+q.")
@click.option(
    "--keep-pictures/--no-keep-pictures",
    default=None,
    help="Save a picture of each finish. Off unless you ask.",
)
@click.option("--reset-pin", is_flag=True, help="Forget the staff PIN, and do nothing else.")
@listen_option
def command(source: str | None, staff_key: str | None, keep_pictures: bool | None, reset_pin: bool) -> None:
    """Run full screen and unattended, for a café, a library or a museum."""
    if reset_pin:
        from referee.records import staff_pin

        staff_pin.reset_pin()
        click.echo("The PIN is forgotten. Open the staff menu now, and choose a new one.")
        return
    from referee.modes.cafe.options import SECTION, CafeSettings
    from referee.sources.remembered import open_named
    from referee.ui.app import open_app
    from referee.ui.cafe.screen import CafeScreen
    from referee.ui.cafe.staff_key import StaffKey

    with open_app(fullscreen=True) as app:
        options = app.settings.read(SECTION, CafeSettings())
        if staff_key is not None:
            StaffKey.parse(staff_key)
            options = replace(options, staff_key=staff_key)
        if keep_pictures is not None:
            options = replace(options, keep_pictures=keep_pictures)
        opener = None if source is None else partial(open_named, app.settings, source)
        if opener:
            with suppress(CameraError):  # A camera is waited for, but a bad file is refused at once.
                opener().close()
        corner = "tap the top left corner five times quickly"
        click.echo(f"Café mode. For the staff menu, or to quit, press {options.staff_key} or {corner}.")
        app.run(CafeScreen(app, opener, options))
