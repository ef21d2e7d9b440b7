"""The code to scan, and the decisions about which phone is the camera."""

from functools import lru_cache, partial

import numpy as np
import pygame
import segno

from referee.errors import RefereeError
from referee.language import tr
from referee.sources.phone.source import PhoneSource
from referee.ui import theme
from referee.ui.kit import Button, Column, Drawn, Panel, Part, Row, Text, Title, buttons, tabs
from referee.ui.phone.guides import GUIDES
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen


@lru_cache(maxsize=1)
def _code_picture(address: str, room: int) -> pygame.Surface:
    """Every square is a whole number of pixels, which is what a phone reads best."""
    code = segno.make_qr(address, error="m")
    is_dark = np.array(list(code.matrix_iter(border=4)), bool).T
    squares = pygame.surfarray.make_surface(np.where(is_dark[..., None], (0, 0, 0), theme.WHITE))
    return pygame.transform.scale_by(squares, max(1, room // squares.width))


class PhoneScreen(Screen):
    """It leaves once the phone is sending, and runs `use`. If it is left in any other way it runs `abandon`.

    With `waits`, a phone that is already paired is shown and not used at once, so that it can be changed.
    """

    def __init__(
        self,
        phone: PhoneSource,
        use: Action = lambda: None,
        abandon: Action = lambda: None,
        waits: bool = False,
    ) -> None:
        self.phone, self._use, self._abandon = phone, use, abandon
        self._waits = waits and phone.is_paired
        self._is_used = False
        self._guide = next(iter(GUIDES))
        self._preview = PictureView()

    def update(self) -> None:
        if self.phone.is_connected and not self._waits:
            self._leave()

    def close(self) -> None:
        if not self._is_used:
            self._abandon()

    def may_quit(self) -> bool:
        return not self.window.is_public

    def layout(self) -> Part:
        phone, title = self.phone, tr("Scan this with a phone's camera")
        if phone.is_connected:
            title = tr("The phone is sending")
        elif phone.is_paired:
            title = tr("Waiting for the phone: wake it, or scan again")
        host, slash, secret = phone.address.rpartition("/")
        code = Column(
            Drawn(self._draw_code, aspect=1),
            Text(tr("Or type this into its browser:"), theme.SMALL, theme.MUTED),
            Title(f"{host}\n{slash}{secret}", 30, lines=2),
            buttons(
                Button(tr("Another address"), self._try_another_address, size=21),
                Button(tr("Forget this phone"), self._forget if phone.is_paired else None, size=21),
            ),
            gap=8,
            width=440,
        )
        return self.titled(title, Row(code, Column(*self._beside_the_code(), grow=1), gap=24, grow=1))

    def _beside_the_code(self) -> list[Part]:
        if newcomer := self.phone.newcomer:
            return [
                Text(tr("Another phone asks to be the camera"), theme.TITLE, theme.GOLD, bold=True),
                Text(tr("Agree only if you know whose it is."), 30, height=120),
                Button(tr("Keep the first phone"), partial(self._answer, newcomer, False), primary=True),
                Button(tr("Use the new phone"), partial(self._answer, newcomer, True)),
            ]
        if self.phone.is_connected and self.phone.preview is not None:
            use = Button(tr("Use this phone"), self._leave, primary=True, size=theme.LARGE)
            return [self._preview.part(self.phone.preview), Row(use)]
        guides = tabs(zip(GUIDES, GUIDES, strict=True), self._guide, partial(setattr, self, "_guide"))
        return [guides, Panel(GUIDES[self._guide](), grow=1)]

    def _draw_code(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, theme.WHITE)
        area = ui.pixel_box(box.inflate(-12, -12))
        code = _code_picture(self.phone.address, area.width)
        ui.surface.blit(code, code.get_rect(center=area.center))

    def _answer(self, newcomer: str, may_take_over: bool) -> None:
        self._attempt(partial(self.phone.answer_newcomer, newcomer, may_take_over))
        self._waits = self._waits and not may_take_over

    def _forget(self) -> None:
        self._attempt(self.phone.forget)
        self._waits = False

    def _try_another_address(self) -> None:
        before = self.phone.address
        if self._attempt(self.phone.try_another_address) and self.phone.address == before:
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
