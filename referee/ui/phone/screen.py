"""The code to scan, and what to do if no phone comes."""

import math
from functools import partial

from referee.errors import RefereeError
from referee.language import tr
from referee.sources.phone.source import PhoneSource
from referee.ui import theme
from referee.ui.kit import Button, Column, Panel, Part, Row, Text, Title, Words, buttons, tabs
from referee.ui.phone.code import code_of
from referee.ui.phone.guides import FOR_A_KNOWN_PHONE, GUIDES
from referee.ui.picture import PictureView
from referee.ui.widgets import Action
from referee.ui.window import Screen


class PhoneScreen(Screen):
    """It leaves once the phone is sending, and runs `use`. If it is left in any other way it runs `abandon`.

    With `waits`, a phone that is already paired is shown and not used at once, so that it can be changed.
    """

    patience = math.inf  # Without the phone there is nothing to go back to.

    def __init__(
        self,
        phone: PhoneSource,
        use: Action = lambda: None,
        abandon: Action = lambda: None,
        waits: bool = False,
    ) -> None:
        self.phone, self._use, self._abandon = phone, use, abandon
        self._waits = waits and phone.link.is_paired
        self._is_used = False
        self._guide: Words | None = None
        self._preview = PictureView()

    def update(self) -> None:
        if self.phone.is_connected and not self._waits:
            self._leave()

    def close(self) -> None:
        if not self._is_used:
            self._abandon()

    def layout(self) -> Part:
        link, title = self.phone.link, tr("Scan this with a phone's camera")
        if self.phone.is_connected:
            title = tr("The phone is sending")
        elif link.has_moved:
            title = tr("This computer's address has changed: scan again")
        elif link.is_paired:
            title = tr("Wake the phone, or scan again")
        host, slash, secret = link.address.rpartition("/")
        code = Column(
            code_of(link),
            not link.trouble and Text(tr("Or type this into its browser:"), theme.SMALL, theme.MUTED),
            not link.trouble and Title(f"{host}\n{slash}{secret}", 30, lines=2),
            buttons(
                Button(tr("Another address"), self._try_another_address, size=21),
                Button(tr("Forget this phone"), self._forget if link.is_paired else None, size=21),
            ),
            gap=8,
            width=440,
        )
        return self.titled(title, Row(code, Column(*self._beside_the_code(), grow=1), gap=24, grow=1))

    def _beside_the_code(self) -> list[Part]:
        link = self.phone.link
        if self.phone.is_connected and self.phone.preview is not None:
            use = Button(tr("Use this phone"), self._leave, primary=True, size=theme.LARGE)
            return [self._preview.part(self.phone.preview), Row(use)]
        guides = FOR_A_KNOWN_PHONE if link.is_paired and not link.has_moved else GUIDES
        shown = next((name for name in guides if name is self._guide), next(iter(guides)))
        names = tabs(zip(guides, guides, strict=True), shown, partial(setattr, self, "_guide"))
        return [names, Panel(guides[shown](), grow=1)]

    def _forget(self) -> None:
        self._attempt(self.phone.link.forget)
        self._waits = False

    def _try_another_address(self) -> None:
        before = self.phone.address
        if self._attempt(self.phone.link.try_another_address) and self.phone.address == before:
            self.window.notify(tr("This is the computer's only address. Check its Wi-Fi and its firewall."))

    def _attempt(self, change: Action) -> bool:
        try:
            change()
        except RefereeError as error:
            self.window.notify(str(error))
            return False
        return True

    def _leave(self) -> None:
        self._is_used = True
        self.leave(self._use)
