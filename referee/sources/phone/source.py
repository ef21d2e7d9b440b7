"""A phone as a Source. It films for as long as this is open."""

from __future__ import annotations

import io
import math
from collections.abc import Mapping
from typing import ClassVar

import cv2
import numpy as np

from referee.arrays import Image, Region
from referee.errors import CameraError
from referee.language import tr
from referee.sources.frame import Frame
from referee.sources.live import LiveSource
from referee.sources.phone import addresses
from referee.sources.phone.link import MAX_RATE, PhoneLink
from referee.sources.sender_clock import SenderClock
from referee.sources.settling import Settling

PHONE = "phone"
_ADVICE_LASTS = 5.0


class PhoneSource(LiveSource):
    """It opens at once, and is connected from when a phone sends. `running` is the one that is open."""

    running: ClassVar[PhoneSource | None] = None

    def __init__(self, max_rate: int = MAX_RATE) -> None:
        super().__init__("Phone", is_stamped=True)
        self._heard_at = -math.inf
        self.is_in_use = False
        self.preview: Image | None = None
        self._run, self._has_left, self._clock = ("", ""), False, SenderClock()
        self._advice, self._advised_at, self._needs_detail = "", -math.inf, True
        self._seats: list[dict[str, object]] = []
        if not self.hosts:
            raise CameraError(addresses.NO_NETWORK())
        self.link = PhoneLink.hold(max_rate)
        self.link.camera = PhoneSource.running = self

    @property
    def title(self) -> str:
        return tr("Phone")

    @property
    def hosts(self) -> list[str]:
        return addresses.own_addresses()

    @property
    def address(self) -> str:
        return self.link.address

    @property
    def invitation(self) -> str:
        """For a terminal."""
        if self.link.trouble:
            return self.link.trouble
        import segno

        drawn = io.StringIO()
        segno.make_qr(self.address).terminal(drawn, compact=True, border=2)
        words = tr("Scan this code with the phone, or open this address in its browser:")
        return f"{words}\n{self.address}\n{drawn.getvalue()}"

    def show(
        self, advice: str, seats: Mapping[str, Region], size: tuple[int, int], needs_detail: bool = True
    ) -> None:
        """Tell the phone what the referee makes of a picture of that width and height."""
        self._seats = [{"name": name, "box": self._as_filmed(region, size)} for name, region in seats.items()]
        self._advice, self._advised_at, self._needs_detail = advice, self.now(), needs_detail

    def take(
        self, run: tuple[str, str], image: Image, side: int, captured: float, sent: float, arrived: float
    ) -> None:
        """`side` is the longer one of the camera's own picture, which the phone may have shrunk to send."""
        if run == self._run and self._has_left:
            return
        if run != self._run:
            self._run, self._has_left = run, False
            self._clock, self._settling = SenderClock(), Settling()
        if (scale := side / max(image.shape[:2])) > 1:  # Seats are boxes of pixels, so the size must hold.
            image = cv2.resize(image, None, fx=scale, fy=scale)
        self._clock.hear(sent, arrived)
        self.preview = image
        self._offer(image, self._clock.ours(captured))

    def let_go(self, run: tuple[str, str]) -> None:
        """The page says that it has stopped, so there is no stall to wait out."""
        if run == self._run:
            self.disconnect()

    def disconnect(self) -> None:
        self._has_left, self._heard_at = True, -math.inf

    def viewfinder(self) -> dict[str, object]:
        is_current = self.now() - self._advised_at < _ADVICE_LASTS
        return {
            "advice": self._advice if is_current else "",
            "seats": self._seats if is_current else [],
            "detail": self._needs_detail,
        }

    def _next(self) -> Frame | None:
        self.is_in_use = True
        return super()._next()

    def _as_filmed(self, region: Region, size: tuple[int, int]) -> list[float]:
        """Left, top, width and height as shares of the phone's own preview, before any flip or turn here."""
        corners = np.array([region[:2], np.add(region[:2], region[2:])]) / size
        if self.mirrored:
            corners[:, 0] = 1 - corners[:, 0]
        for _ in range(self._framing.turns):
            corners = np.column_stack([1 - corners[:, 1], corners[:, 0]])
        return np.concatenate([corners.min(axis=0), np.ptp(corners, axis=0)]).round(3).tolist()

    def _release(self) -> None:
        if PhoneSource.running is self:
            self.link.camera = PhoneSource.running = None
        self.link.release()
