"""What every screen says and shows when the camera gives no picture."""

from referee.language import tr
from referee.sources.phone.source import PhoneSource
from referee.ui import theme
from referee.ui.kit import Icon, Panel, Part, Text, Words
from referee.ui.phone.code import code_of


def camera_lost(cure: Words | None = None) -> Part:
    """It takes the card's place, so that a stopped clock is no time to think."""
    if (phone := PhoneSource.running) and cure is None:
        return Panel(
            Text(tr("Wake the phone"), theme.TITLE, bold=True),
            phone.link.may_show_code and code_of(phone.link),
            Text(tr("Go back to its page, or scan again. The clock waits for it."), theme.LARGE),
            pad=40,
            grow=1,
        )
    return Panel(
        Icon("eye", 130, theme.MUTED),
        Text(tr("The camera is not answering."), theme.TITLE, bold=True),
        Text(cure or tr("Plug it back in. The clock waits for it."), theme.LARGE),
        pad=40,
        grow=1,
    )
