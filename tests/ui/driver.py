"""Works a window as a person would: by real mouse and key events."""

import pygame


def labels(window):
    return [control.label for control in window.ui.controls]


def action_of(window, label):
    window.tick()
    return window.ui.controls[labels(window).index(label)].action


def mouse(window, kind, spot, **details):
    pixel = tuple(window.ui.to_pixels(spot).round().astype(int).tolist())
    pygame.event.post(pygame.Event(kind, pos=pixel, **({"button": 1} | details)))
    window.tick()


def click(window, label):
    window.tick()
    assert label in labels(window)
    spot = window.ui.controls[labels(window).index(label)].box.center
    mouse(window, pygame.MOUSEBUTTONDOWN, spot)
    mouse(window, pygame.MOUSEBUTTONUP, spot)


def press(window, *keys):
    window.tick()
    for key in keys:
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key, mod=0))
        window.tick()


def type_text(window, text):
    pygame.event.post(pygame.Event(pygame.TEXTINPUT, text=text))
    window.tick()


def tick_until(window, condition, frames=2000, seconds=0.1):
    for _ in range(frames):
        if condition():
            return
        window.tick(seconds)
    raise AssertionError(f"it never happened; on screen: {labels(window)}")
