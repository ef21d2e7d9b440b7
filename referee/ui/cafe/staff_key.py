"""The keys that let staff leave café mode."""

import re
from dataclasses import dataclass

import pygame

from referee.errors import RefereeError
from referee.language import later

_CONTROL, _COMMAND = pygame.KMOD_CTRL, pygame.KMOD_GUI
_MODIFIERS = {
    **{"ctrl": _CONTROL, "control": _CONTROL, "strg": _CONTROL, "cmd": _COMMAND, "win": _COMMAND},
    **{"shift": pygame.KMOD_SHIFT, "alt": pygame.KMOD_ALT, "option": pygame.KMOD_ALT},
}
_ON_THE_KEY = {"ctrl": later("Ctrl", context="key"), "shift": later("Shift", context="key")}


def key_words(text: str) -> str:
    """As the user's keyboard has them: Strg+Umschalt+Q."""
    return re.sub(r"\w+", lambda word: str(_ON_THE_KEY.get(word[0].lower(), word[0].title())), text)


class StaffKeyError(RefereeError):
    """The staff key is no key on the keyboard."""


@dataclass(frozen=True)
class StaffKey:
    key: int
    modifiers: frozenset[int]

    @classmethod
    def parse(cls, text: str) -> "StaffKey":
        """From words such as `Ctrl+Shift+Q` or `F12`. SDL knows key names only once a window is open."""
        *held, name = re.split(r"\s*[+-]\s*(?=.)", text.strip().lower())
        try:
            key = pygame.key.key_code("escape" if name == "esc" else name)
            return cls(key, frozenset(_MODIFIERS[word] for word in held))
        except (KeyError, ValueError) as error:
            raise StaffKeyError(
                f"{text!r} is not a staff key. Write one such as ctrl+shift+q or f12."
            ) from error

    def is_pressed(self, event: pygame.Event) -> bool:
        if event.type != pygame.KEYDOWN or self.key not in (event.key, getattr(event, "own_key", None)):
            return False
        return all(event.mod & modifier for modifier in self.modifiers)
