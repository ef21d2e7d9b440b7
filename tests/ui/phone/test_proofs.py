"""The phone's screens, in every language."""

from referee.ui.camera_lost import camera_lost
from referee.ui.phone.guides import FOR_A_KNOWN_PHONE, GUIDES
from referee.ui.phone.screen import PhoneScreen
from tests.sources.phone.conftest import any_port, phone
from tests.sources.phone.handset import Handset
from tests.ui.driver import click, labels, tick_until
from tests.ui.proofs import proofread

__all__ = ["any_port", "phone"]


def test_every_guide_and_the_preview(app, phone):
    def read(state, guides):
        for number, guide in enumerate(guides):
            click(app, str(guide))
            proofread(app, f"PhoneScreen-{state}-{number}", known=address)

    address = phone.address.rsplit("/", 1)
    app.push(PhoneScreen(phone))
    read("new", GUIDES)
    (handset := Handset(phone.address)).send()
    app.replace(screen := PhoneScreen(phone, waits=True))
    tick_until(app, lambda: "Use this phone" in labels(app), 5)
    proofread(app, "PhoneScreen-sending", known=address)
    handset.leave()
    read("asleep", FOR_A_KNOWN_PHONE)
    screen.layout = camera_lost
    proofread(app, "phone-lost")
