"""The code to scan, and the decisions about which phone is the camera."""

from functools import lru_cache, partial

import numpy as np
import pygame
import segno

from referee.errors import RefereeError
from referee.sources.phone.source import PhoneSource
from referee.ui import theme
from referee.ui.phone.guides import GUIDES
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

_CODE = Box(theme.MARGIN, 84, 440, 440)
_TABS = Box(492, 84, 760, 52)
_GUIDE = Box(492, 146, 760, 554)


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
        return not any(screen.is_public for screen in self.window.screens)

    def draw(self, ui: Widgets) -> None:
        phone = self.phone
        is_awaited = phone.is_paired and not phone.is_connected
        title = (
            "Waiting for the phone: wake it, or scan again"
            if is_awaited
            else "Scan this with a phone's camera"
        )
        self.header(ui, "The phone is sending" if phone.is_connected else title)
        self._draw_code(ui)
        if newcomer := phone.newcomer:
            self._draw_newcomer(ui, newcomer)
        elif phone.is_connected and phone.preview is not None:
            self._preview.draw(ui, phone.preview, Box(492, 84, 760, 510))
            ui.button("Use this phone", Box(692, 616, 360, 84), self._leave, primary=True, size=34)
        else:
            for label, tab in zip(GUIDES, theme.columns(_TABS, len(GUIDES), 10), strict=True):
                fill = theme.PAPER if label == self._guide else None
                ui.button(label, tab, partial(setattr, self, "_guide", label), fill=fill, size=22)
            ui.panel(_GUIDE)
            GUIDES[self._guide](ui, _GUIDE.inflate(-40, -32))

    def _draw_code(self, ui: Widgets) -> None:
        ui.panel(_CODE, theme.WHITE)
        area = ui.pixel_box(_CODE.inflate(-12, -12))
        code = _code_picture(self.phone.address, area.width)
        ui.surface.blit(code, code.get_rect(center=area.center))
        host, slash, secret = self.phone.address.rpartition("/")
        ui.text("Or type this into its browser:", Box(_CODE.x, 530, _CODE.w, 30), theme.SMALL, theme.MUTED)
        ui.text(host, Box(_CODE.x, 560, _CODE.w, 36), 30, bold=True)
        ui.text(slash + secret, Box(_CODE.x, 596, _CODE.w, 36), 30, bold=True)
        another, forget = theme.columns(Box(_CODE.x, 646, _CODE.w, 54), 2, 10)
        ui.button("Another address", another, self._try_another_address, size=21)
        ui.button("Forget this phone", forget, self._forget if self.phone.is_paired else None, size=21)

    def _draw_newcomer(self, ui: Widgets, newcomer: str) -> None:
        ui.panel(_GUIDE.union(_TABS), radius=24)
        ui.paragraph(
            "Another phone asks to be the camera", Box(552, 170, 640, 140), theme.TITLE, theme.GOLD, bold=True
        )
        ui.paragraph("Agree only if you know whose it is.", Box(552, 330, 640, 80), 30)
        keep, change = theme.columns(Box(532, 500, 680, 84), 2)
        ui.button("Keep the first phone", keep, partial(self._answer, newcomer, False), primary=True)
        ui.button("Use the new phone", change, partial(self._answer, newcomer, True))

    def _answer(self, newcomer: str, may_take_over: bool) -> None:
        self._attempt(partial(self.phone.answer_newcomer, newcomer, may_take_over))
        self._waits = self._waits and not may_take_over

    def _forget(self) -> None:
        self._attempt(self.phone.forget)
        self._waits = False

    def _try_another_address(self) -> None:
        before = self.phone.address
        if self._attempt(self.phone.try_another_address) and self.phone.address == before:
            self.window.notify("This is the computer's only address. Check its Wi-Fi and its firewall.")

    def _attempt(self, change: Action) -> bool:
        try:
            change()
        except RefereeError as error:
            self.window.notify(str(error))
            return False
        return True

    def _leave(self) -> None:
        self._is_used = True
        self.window.pop()
        self._use()
