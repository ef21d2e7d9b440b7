"""Gamepads as buzzers. Each keeps its player while others sleep, wake or are unplugged."""

from dataclasses import dataclass

import pygame


@dataclass
class _Holder:
    """A player's pad. The model is kept while it is away, so that it is known when it returns."""

    model: str
    pad: pygame.joystick.JoystickType | None


class Gamepads:
    def __init__(self) -> None:
        self._holders: list[_Holder] = []
        pygame.joystick.init()

    def plug(self, device: int) -> bool:
        """Whether it could be opened."""
        try:
            pad = pygame.joystick.Joystick(device)
            holder = _Holder(pad.get_guid(), pad)
        except pygame.error:
            return False
        if self._number(pad.get_instance_id()) is None:
            vacant = [number for number, each in enumerate(self._holders) if each.pad is None]
            vacant.sort(key=lambda number: self._holders[number].model != holder.model)
            number = vacant[0] if vacant else len(self._holders)
            self._holders[number : number + 1] = [holder]
        return True

    def unplug(self, instance: int) -> None:
        if (number := self._number(instance)) is not None:
            self._holders[number].pad = None

    def player(self, press: pygame.Event, players: int) -> int | None:
        """Whose buzzer a button is. An only pad is shared, with a button for each player."""
        number = self._number(press.instance_id)
        is_shared = number is not None and len(self._holders) == 1 and players > 1
        return press.button if is_shared else number

    def _number(self, instance: int) -> int | None:
        held = enumerate(holder.pad for holder in self._holders)
        return next((number for number, pad in held if pad and pad.get_instance_id() == instance), None)
