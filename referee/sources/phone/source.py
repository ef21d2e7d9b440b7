"""A phone as a Source. The server runs for just as long as this is open."""

from __future__ import annotations

import io
import math
import socket
import threading
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

import numpy as np
import segno

from referee.arrays import Image, Region
from referee.errors import CameraError, StorageError, cause_of
from referee.language import listed, tr
from referee.sources.frame import Frame
from referee.sources.live import LiveSource
from referee.sources.phone import addresses
from referee.sources.phone.pairing import Pairing, load_pairing, new_secret, save_pairing
from referee.sources.sender_clock import SenderClock
from referee.sources.settling import Settling

if TYPE_CHECKING:
    from referee.sources.phone.server import PhoneServer

PHONE = "phone"
MAX_RATE = 100  # frames a second: a phone that is catching up after a stall sends more than it films
_STILL_ASKING = 5.0  # seconds; a phone that is turned away asks again every second
_NO_LASTS = 60.0  # so that a wrong press does not shut a phone out for the evening
_ADVICE_LASTS = 5.0


def _listener(host: str, port: int, is_fixed: bool) -> socket.socket:
    if not is_fixed:
        with suppress(OSError):
            return socket.create_server((host, port))
    try:
        return socket.create_server((host, port if is_fixed else 0))
    except OSError as error:
        where = f"{host}:{port}" if is_fixed else host
        choices = listed(addresses.own_addresses(), "or") or tr("an address of this computer")
        raise CameraError(
            tr(
                "Cannot listen on {where}: {cause}. Give --listen {choices}.",
                where=where,
                cause=cause_of(error),
                choices=choices,
            )
        ) from error


class PhoneSource(LiveSource):
    """It opens at once, and is connected from when a phone sends. `running` is the one that is open.

    The first phone to bring the secret is paired. Any other is a newcomer until `answer_newcomer`.
    """

    running: ClassVar[PhoneSource | None] = None

    def __init__(self, max_rate: int = MAX_RATE) -> None:
        super().__init__("Phone", is_stamped=True)
        self._heard_at, self._max_rate = -math.inf, max_rate
        self.is_in_use = False
        self.preview: Image | None = None
        self._pairing, self._changing = load_pairing(), threading.RLock()
        self._run, self._has_left, self._clock = ("", ""), False, SenderClock()
        self._newcomer = "", -math.inf
        self._turned_away = "", -math.inf
        self._advice, self._advised_at = "", -math.inf
        self._seats: list[dict[str, object]] = []
        self._interface, self._fixed_port = addresses.chosen_interface()
        self._server: PhoneServer | None = None
        self._host = ""
        hosts = self.hosts
        if not hosts:
            raise CameraError(tr("This computer is on no network. Join the phone's Wi-Fi, or its hotspot."))
        self._serve(self._pairing.host if self._pairing.host in hosts else hosts[0])
        PhoneSource.running = self

    @property
    def title(self) -> str:
        return tr("Phone")

    @property
    def hosts(self) -> list[str]:
        return (
            addresses.own_addresses()
            if self._interface in (None, addresses.EVERYWHERE)
            else [self._interface]
        )

    @property
    def address(self) -> str:
        return f"https://{self._host}:{self._pairing.port}/{self.secret}"

    @property
    def invitation(self) -> str:
        """For a terminal."""
        drawn = io.StringIO()
        segno.make_qr(self.address).terminal(drawn, compact=True, border=2)
        words = tr("Scan this code with the phone, or open this address in its browser:")
        return f"{words}\n{self.address}\n{drawn.getvalue()}"

    @property
    def secret(self) -> str:
        return self._pairing.secret

    @property
    def is_paired(self) -> bool:
        return bool(self._pairing.phone)

    @property
    def newcomer(self) -> str | None:
        """The token of another phone that is asking to be the camera."""
        phone, asked_at = self._newcomer
        return phone if self.now() - asked_at < _STILL_ASKING else None

    def answer_newcomer(self, phone: str, may_take_over: bool) -> None:
        self._newcomer = "", -math.inf
        if may_take_over:
            self._pair(replace(self._pairing, phone=phone, host=self._host))
        else:
            self._turned_away = phone, self.now()

    def forget(self) -> None:
        self._newcomer = "", -math.inf
        self._pair(replace(self._pairing, secret=new_secret(), phone=""))

    def try_another_address(self) -> None:
        if (hosts := self.hosts) not in ([], [self._host]):
            self._serve(hosts[(hosts.index(self._host) + 1) % len(hosts) if self._host in hosts else 0])

    def show(self, advice: str, seats: Mapping[str, Region], size: tuple[int, int]) -> None:
        """Tell the phone what the referee makes of a picture of that width and height."""
        self._seats = [{"name": name, "box": self._as_filmed(region, size)} for name, region in seats.items()]
        self._advice, self._advised_at = advice, self.now()

    def admits(self, phone: str) -> bool:
        is_welcome = self._pairing.phone in ("", phone)
        refused, refused_at = self._turned_away
        if not is_welcome and (phone != refused or self.now() > refused_at + _NO_LASTS):
            self._newcomer = phone, self.now()
        return is_welcome

    def take(self, phone: str, run: str, image: Image, captured: float, sent: float, arrived: float) -> None:
        with self._changing:
            if not self.admits(phone) or ((phone, run) == self._run and self._has_left):
                return
            if (self._pairing.phone, self._pairing.host) != (phone, self._host):
                with suppress(StorageError):  # The game goes on, and a restart costs a new scan.
                    self._pair(replace(self._pairing, phone=phone, host=self._host))
            if (phone, run) != self._run:
                self._run, self._has_left = (phone, run), False
                self._clock, self._settling = SenderClock(), Settling()
            self._clock.hear(sent, arrived)
            self.preview = image
            self._offer(image, self._clock.ours(captured))

    def let_go(self, phone: str, run: str) -> None:
        """The page says that it has stopped, so there is no stall to wait out."""
        if (phone, run) == self._run and phone == self._pairing.phone:
            self._has_left, self._heard_at = True, -math.inf

    def viewfinder(self) -> dict[str, object]:
        is_current = self.now() - self._advised_at < _ADVICE_LASTS
        return {"advice": self._advice if is_current else "", "seats": self._seats if is_current else []}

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

    def _pair(self, pairing: Pairing) -> None:
        with self._changing:
            if pairing.phone != self._pairing.phone:
                self._heard_at, self.preview = -math.inf, None
            self._pairing = pairing
            save_pairing(pairing)

    def _serve(self, host: str) -> None:
        # These take a third of a second to load, which only those who use a phone should pay.
        from referee.sources.phone.certificate import tls_for
        from referee.sources.phone.server import PhoneServer

        if self._server:
            self._server.close()
        port = self._fixed_port or self._pairing.port
        listener = _listener(self._interface or host, port, bool(self._fixed_port))
        try:
            tls = tls_for(host)
            self._pair(replace(self._pairing, port=listener.getsockname()[1]))
        except StorageError:
            listener.close()
            raise
        self._host = host
        self._server = PhoneServer(listener, tls, self, self._max_rate)

    def _release(self) -> None:
        if self._server:
            self._server.close()
        if PhoneSource.running is self:
            PhoneSource.running = None
