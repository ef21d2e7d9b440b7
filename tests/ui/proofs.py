"""Proofreads a screen: draws it in every language, and finds text that is cut, covered or untranslated.

With PROOFS set to a folder, it saves each picture there, to be looked at.
"""

import os
import re
from itertools import combinations
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pygame

from referee import language
from referee.ui import theme
from referee.ui.canvas import Canvas
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen
from referee.ui.wrapping import LEADING, set_in, width_of

_SAME_IN_EVERY_LANGUAGE = ("Tangram", "Referee", "iPhone", "Android", *language.languages().values())


class Written(NamedTuple):
    words: str
    ink: Box
    is_cut: bool
    is_on_the_page: bool


def written(window, screen=None):
    """Every text that the screen, or else the top one, draws at 1280 x 720; and the canvas."""
    ui, found = Widgets(pygame.Surface(theme.STAGE.size)), []
    real_text, is_looked_at = Canvas.text, "PROOFS" in os.environ

    def text(canvas, words, box, size=theme.BODY, colour=theme.WHITE, align="centre", bold=False):
        lines, size, is_cut = set_in(words, size, bold, box.w, box.h)
        ink = Box(0, 0, width_of("\n".join(lines), size, bold), size * (LEADING * (len(lines) - 1) + 0.8))
        side = {"left": "midleft", "centre": "center", "right": "midright"}[align]
        setattr(ink, side, getattr(box, side))
        if words.strip():
            found.append(Written(words, ink, is_cut or ink.h > box.h + 2, canvas is ui))
        if is_looked_at:
            real_text(canvas, words, box, size, colour, align, bold)

    if not is_looked_at:
        ui.surface.set_clip((0, 0, 0, 0))
    ui.surface.fill(theme.NIGHT)
    with patch.object(Canvas, "text", text):
        (screen or window.screens[-1]).draw(ui)
    return found, ui


def on_show(window):
    return [each.words for each in written(window)[0]]


def proofread(window, name, make=None, known=()):
    """Of the top screen or, for one that is worded as it is made, of what `make` returns or pushes.

    `known` are the user's own words on it, such as names and paths. A `name` that opens with a class's
    is checked against the screen.
    """
    faults, before, depth = [], language.current(), len(window.screens)
    for code in (*language.languages(), language.PSEUDO):
        language.use(code)
        if make and isinstance(screen := make(), Screen):
            window.push(screen)
        texts, ui = written(window)
        if (kind := name.split("-")[0])[0].isupper():
            assert kind in [each.__name__ for each in type(window.screens[-1]).__mro__]
        assert texts, f"{name} shows nothing"
        faults += [f"{name} in {code}: {fault}" for fault in _faults(texts, ui, code, known)]
        if folder := os.environ.get("PROOFS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            pygame.image.save(ui.surface, Path(folder) / f"{name}.{code}.png")
        while len(window.screens) > depth:
            window.pop()
    language.use(before)
    assert not faults, "\n".join(faults)


def _faults(texts, ui, code, known):
    yield from (f"{each.words!r} is cut off" for each in texts if each.is_cut)
    on_page = [each for each in texts if each.is_on_the_page]
    yield from (f"{each.words!r} is off the page" for each in on_page if not theme.STAGE.contains(each.ink))
    for first, second in combinations(on_page, 2):
        if first.ink.inflate(-3, 0).colliderect(second.ink):
            yield f"{first.words!r} and {second.words!r} overlap"
    if code == language.PSEUDO:
        own = "|".join(map(re.escape, sorted(map(str, (*known, *_SAME_IN_EVERY_LANGUAGE)), key=len)[::-1]))
        for words in (each.words for each in texts):
            if language.untranslated(re.sub(own, " ", words)):
                yield f"{words!r} bypassed the catalogue"
