"""Typing a network camera's address where others can see the screen."""

import re

from referee.errors import without_secrets
from referee.ui.name_entry import NameEntry

_PASSWORDS = (
    r"^\s*(?:\w+://)?[^:/@]*:(?!//)(.*)@",
    r"^\s*(?:\w+://)?[^:/@]*:(?!/|\d*(?:[/?]|$))([^@]*)$",  # Still being typed, and too wordy for a port.
    r"(?i)(?:pass|pw|key|token|secret|auth)\w*=([^&]*)",
)


class AddressEntry(NameEntry):
    patience = 120.0  # It has to be looked up.

    @property
    def shown(self) -> str:
        """Of a saved address only the host, since any other part may be a secret."""
        if self._untouched and self.text:
            return f"{without_secrets(self.text)}/••••" if "://" in self.text else "••••"
        letters = list(text := super().shown)
        for found in (each for pattern in _PASSWORDS for each in re.finditer(pattern, text)):
            letters[found.start(1) : found.end(1)] = "•" * len(found[1])
        return "".join(letters)
