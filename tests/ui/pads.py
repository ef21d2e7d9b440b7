"""Gamepads that are not there."""

from types import SimpleNamespace

import pygame


def plug_pad(window, monkeypatch, instance, model="pad"):
    pad = SimpleNamespace(get_guid=lambda: model, get_instance_id=lambda: instance)
    monkeypatch.setattr(pygame.joystick, "Joystick", lambda device: pad)
    pygame.event.post(pygame.Event(pygame.JOYDEVICEADDED, device_index=0))
    window.tick()
