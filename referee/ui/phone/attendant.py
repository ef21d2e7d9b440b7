"""Brings the code back, over any mode, whenever the phone in use is not sending."""

from referee.language import tr
from referee.sources.phone.source import PhoneSource
from referee.ui.phone.screen import PhoneScreen
from referee.ui.window import Window

_GRACE = 2.0  # Seconds for a reload to finish, and for the screen beneath to stop its clock.


class PhoneAttendant:
    """The code is a key to the camera, so a public screen shows it only until a phone has been paired."""

    def __init__(self, window: Window) -> None:
        self._window = window
        self._due_at: float | None = 0.0
        self._newcomer: str | None = None

    def attend(self) -> None:
        """Once a frame."""
        phone, window = PhoneSource.running, self._window
        if not (phone and phone.is_in_use and window.screens):
            self._due_at = 0.0
            return
        if phone.is_paired and window.is_public:
            return
        is_new = phone.newcomer not in (None, self._newcomer)
        self._newcomer = phone.newcomer
        if phone.is_connected:
            self._due_at = window.time + _GRACE
            if is_new:
                window.notify(
                    tr("Another phone asks to be the camera. To change, close the page on the first.")
                )
        elif isinstance(window.screens[-1], PhoneScreen):
            self._due_at = None
        elif self._due_at is None:  # Someone has put the code away.
            self._due_at = window.time if is_new else None
        elif window.time >= self._due_at:
            self._due_at = None
            window.push(PhoneScreen(phone))
