"""Keeps a paired phone connected between games, and brings the code back whenever it is not sending."""

import threading
from contextlib import suppress

from referee.errors import RefereeError
from referee.language import tr
from referee.sources.phone.link import PhoneLink
from referee.sources.phone.pairing import load_pairing
from referee.sources.phone.source import PhoneSource
from referee.ui.phone.screen import PhoneScreen
from referee.ui.window import Window

_GRACE = 2.0  # Seconds for a reload to finish, and for the screen beneath to stop its clock.


class PhoneAttendant:
    """With `expects_phone`, one that was paired in an earlier run can connect before any game."""

    def __init__(self, window: Window, expects_phone: bool) -> None:
        self._window = window
        self._due_at: float | None = 0.0
        self._address, self._takeovers = "", 0
        self._held: PhoneLink | None = None
        self._code: PhoneScreen | None = None
        # The server is slow to load, and the first screen must not wait for it.
        self._opener = threading.Thread(target=self._open, args=(expects_phone,), name="phone opener")
        self._opener.start()

    def attend(self) -> None:
        """Once a frame."""
        if not self._opener.is_alive() and (link := PhoneLink.current):
            self._keep(link)
        if (phone := PhoneSource.running) and phone.is_in_use and self._window.screens:
            phone.link.is_public = self._window.is_public
            self._show_code_when_due(phone)
        else:
            self._due_at = 0.0

    def close(self) -> None:
        self._opener.join()
        if self._held:
            self._held.release()
        self._held = None

    def _open(self, expects_phone: bool) -> None:
        with suppress(RefereeError):  # It is told when the phone is wanted.
            if expects_phone and load_pairing().phone:
                self._held = PhoneLink.hold()

    def _keep(self, link: PhoneLink) -> None:
        link.is_public = self._window.is_public
        if link.takeovers > self._takeovers:
            self._window.notify(tr("Another phone is now the camera."))
        self._takeovers = link.takeovers
        if not link.is_paired:
            self.close()
        elif not self._held:
            self._held = PhoneLink.hold()

    def _show_code_when_due(self, phone: PhoneSource) -> None:
        window, has_moved = self._window, phone.address != self._address
        self._address = phone.address
        if not phone.link.may_show_code:
            self._due_at = window.time + _GRACE
            if window.screens[-1] is self._code:
                window.pop()
        elif phone.is_connected:
            self._due_at = window.time + _GRACE
        elif isinstance(window.screens[-1], PhoneScreen):
            self._due_at = None
        elif self._due_at is None:  # Someone has put the code away.
            self._due_at = window.time if has_moved else None
        elif window.time >= self._due_at:
            self._due_at, self._code = None, PhoneScreen(phone)
            window.push(self._code)
