"""Typing a network camera's address where others can see the screen."""

import re
from functools import partial

from referee.errors import without_secrets
from referee.ui.name_entry import NameEntry
from referee.ui.widgets import Action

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

    def _extra_keys(self) -> list[tuple[str, Action]]:
        """The last changes the case of the last letter."""
        signs: list[tuple[str, Action]] = [(sign, partial(self._type, sign)) for sign in ":/@?=_%"]
        return [*signs, ("↑", partial(self._accent, self.text[-1:].swapcase()))]

    def _tap(self, letter: str) -> None:
        self._type(letter.lower())
