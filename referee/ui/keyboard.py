"""Shortcuts that work on any keyboard layout."""

from string import ascii_lowercase, digits

import pygame

_LETTERS = {getattr(pygame, f"KSCAN_{letter.upper()}"): ord(letter) for letter in ascii_lowercase}
_DIGITS = {getattr(pygame, f"KSCAN_{digit}"): ord(digit) for digit in digits}


def in_latin(press: pygame.Event) -> pygame.Event:
    """A key that gives no Latin letter or digit counts as the one in its place on a US keyboard.

    `own_key` is what the layout gave.
    """
    key, place = press.key, getattr(press, "scancode", None)
    for keys in (_LETTERS, _DIGITS):
        if place in keys and key not in keys.values():
            key = keys[place]
    return pygame.Event(press.type, {**press.dict, "key": key, "own_key": press.key})
