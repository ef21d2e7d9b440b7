"""`doctor`: check the install, display, sound and cameras, and say what to do."""

import click

from referee.diagnostics.doctor import Health, examine

_COLOURS = {Health.OK: "green", Health.WARNING: "yellow", Health.FAILED: "red"}


@click.command("doctor")
def command() -> None:
    """Check the install, display, sound and cameras.

    Exits 1 if something is broken. A missing camera, screen or speaker is only a warning.
    """
    is_broken = False
    for topic, finding in examine():
        click.echo(
            f"{click.style(f'{finding.health:9}', _COLOURS[finding.health])}{topic:13}{finding.detail}"
        )
        if finding.cure:
            click.echo(f"{'':22}{finding.cure}")
        is_broken |= finding.health is Health.FAILED
    raise SystemExit(int(is_broken))
