"""The program's one tie to a phone: the pairing, and a server that follows the computer's network."""

from __future__ import annotations

import socket
import threading
import time
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, ClassVar

from referee.errors import CameraError, RefereeError, StorageError, cause_of
from referee.language import Text, listed, tr
from referee.sources.phone import addresses
from referee.sources.phone.pairing import Pairing, load_pairing, new_secret, save_pairing

if TYPE_CHECKING:
    from referee.sources.phone.server import Camera, PhoneServer

MAX_RATE = 100  # frames a second: a phone that is catching up after a stall sends more than it films
SILENT_AFTER = 8.0  # seconds; longer than a reload or a stall, so that neither costs a phone its place
LOOK_EVERY = 2.0


def _listener(host: str, port: int, is_fixed: bool) -> socket.socket:
    if not is_fixed:
        with suppress(OSError):
            return socket.create_server((host, port))
    try:
        return socket.create_server((host, port if is_fixed else 0))
    except OSError as error:
        where = f"{host}:{port}" if is_fixed else host
        choices = listed(addresses.network_addresses(), "or") or tr("an address of this computer")
        raise CameraError(
            tr(
                "Cannot listen on {where}: {cause}. Give --listen {choices}.",
                where=where,
                cause=cause_of(error),
                choices=choices,
            )
        ) from error


class PhoneLink:
    """It serves from the first `hold` to the last `release`. With no `camera`, the phone is told to rest.

    One phone is admitted at a time. While `is_public`, strangers may have seen the code, so the secret
    alone takes no phone's place. `trouble` says why there is no address to show, if there is none.
    """

    current: ClassVar[PhoneLink | None] = None
    _holding: ClassVar = threading.Lock()

    @classmethod
    def hold(cls, max_rate: int = MAX_RATE) -> PhoneLink:
        with cls._holding:
            link = cls.current = cls.current or cls(max_rate)
            link._holders += 1
            return link

    def release(self) -> None:
        with self._holding:
            self._holders -= 1
            if not self._holders:
                PhoneLink.current = None
                self._closing.set()
                self._follower.join()
                self._stop_serving()

    def __init__(self, max_rate: int) -> None:
        self.camera: Camera | None = None
        self.is_public, self.takeovers = False, 0
        self._trouble: Text = ""
        self._holders, self._max_rate, self._heard_at = 0, max_rate, time.monotonic()
        self._pairing = load_pairing()
        self._interface, self._fixed_port = addresses.chosen_interface()
        self._server: PhoneServer | None = None
        self._host = self._chosen_host = ""
        # Two locks, since moving waits for the server's thread, which may be pairing a phone.
        self._changing, self._moving = threading.RLock(), threading.Lock()
        self._closing = threading.Event()
        self.follow_network()
        self._follower = threading.Thread(target=self._keep_following, name="phone network", daemon=True)
        self._follower.start()

    @property
    def trouble(self) -> str:
        return str(self._trouble)

    @property
    def address(self) -> str:
        return f"https://{self._host}:{self._pairing.port}/{self.secret}"

    @property
    def secret(self) -> str:
        return self._pairing.secret

    @property
    def is_paired(self) -> bool:
        return bool(self._pairing.phone)

    @property
    def has_moved(self) -> bool:
        """The paired phone knows only an old address. At the new one its browser is a stranger."""
        return self.is_paired and self._host not in ("", self._pairing.host)

    @property
    def may_show_code(self) -> bool:
        return not (self.is_public and self.is_paired) or self.has_moved

    def admit(self, phone: str) -> bool:
        with self._changing:
            is_silent = time.monotonic() > self._heard_at + SILENT_AFTER and not self.is_public
            is_known = self._pairing.phone in ("", phone)
            if not (is_known or is_silent or self.has_moved):
                return False
            self._heard_at = time.monotonic()
            self.takeovers += not (is_known or self.has_moved)
            if (self._pairing.phone, self._pairing.host) != (phone, self._host):
                with suppress(StorageError):  # The game goes on, and a restart costs a new scan.
                    self._save(replace(self._pairing, phone=phone, host=self._host))
            return True

    def forget(self) -> None:
        with self._changing:
            if camera := self.camera:
                camera.disconnect()
            self._save(replace(self._pairing, secret=new_secret(), phone=""))

    def try_another_address(self) -> None:
        if hosts := addresses.own_addresses():
            after = hosts.index(self._host) + 1 if self._host in hosts else 0
            self._chosen_host = hosts[after % len(hosts)]
        self.follow_network()

    def follow_network(self) -> None:
        with self._moving:
            hosts = addresses.own_addresses()
            # A new address costs a new certificate, too much to pay for a container's while Wi-Fi is down.
            unlikely = addresses.virtual_addresses() if self.is_paired and not self._interface else ()
            wishes = (self._chosen_host, self._pairing.host, *(h for h in hosts if h not in unlikely))
            host = next((host for host in wishes if host in hosts), None)
            if host and (host != self._host or not self._server):
                self._serve(host)
            self._trouble = "" if host else addresses.NO_NETWORK

    def _keep_following(self) -> None:
        while not self._closing.wait(LOOK_EVERY):
            try:
                self.follow_network()
            except RefereeError as error:
                self._trouble = str(error)

    def _save(self, pairing: Pairing) -> None:
        self._pairing = pairing
        save_pairing(pairing)

    def _serve(self, host: str) -> None:
        # These take a third of a second to load, which only those who use a phone should pay.
        from referee.sources.phone.certificate import tls_for
        from referee.sources.phone.server import PhoneServer

        self._stop_serving()
        port = self._fixed_port or self._pairing.port
        listener = _listener(self._interface or host, port, bool(self._fixed_port))
        try:
            tls, port = tls_for(host), listener.getsockname()[1]
            with self._changing:
                known_host = self._pairing.host if port == self._pairing.port else ""
                self._save(replace(self._pairing, host=known_host, port=port))
        except StorageError:
            listener.close()
            raise
        self._host = host
        self._server = PhoneServer(listener, tls, self, self._max_rate)

    def _stop_serving(self) -> None:
        if self._server:
            self._server.close()
        self._server = None
