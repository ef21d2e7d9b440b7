"""Avatars, and the pages on which a person picks their name and their looks."""

import unicodedata
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import pygame

from referee.cards.library import load_card
from referee.language import shown_name, tr
from referee.language.stand_ins import is_stand_in
from referee.modes.acquaintances import known_names
from referee.records.names import MAX_NAME_LENGTH, clean_name, name_key
from referee.records.people import AVATARS, COLOURS, Profile
from referee.ui import theme
from referee.ui.app import App
from referee.ui.canvas import Canvas
from referee.ui.cardface import fit_into
from referee.ui.kit import (
    Button,
    Child,
    Column,
    Drawn,
    Grid,
    Pages,
    Part,
    Pressable,
    Row,
    Space,
    Title,
    Words,
)
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.widgets import Action
from referee.ui.window import Screen


def _face(profile: Profile, size: float | None = None) -> Part:
    def paint(sprite: Canvas, side: float) -> None:
        fill, whole = theme.PIECE_COLOURS[profile.colour], Box(0, 0, side, side)
        sprite.panel(whole, fill, side / 4)
        for loop in fit_into(
            [pose.corners for pose in load_card(profile.avatar).pieces], whole.scale_by(0.8)
        ):
            sprite.shape([loop], theme.INK)
            sprite.lines(loop, fill if side > 60 else theme.INK, 1)

    def draw(ui: Canvas, box: Box) -> None:
        key = profile.avatar, profile.colour
        ui.place(ui.sprite(key, box.size, partial(paint, side=box.w)), box.center)

    return Drawn(draw, 1, width=size, height=size)


def avatar(app: App, name: str, size: float | None = None) -> Child:
    """Nothing for a stand-in, such as "Player 1"."""
    return not is_stand_in(name) and _face(app.keeper.profile(name), size)


def avatar_button(app: App, name: str, size: float) -> Child:
    face, change = avatar(app, name, size), lambda: app.push(LooksScreen(app, name))
    return face and Pressable(tr("Change the avatar"), change, face, fill=None, pad=0, width=size)


def kept_name(name: str) -> str:
    """Cut short and not refused: composing letters can make a name longer than it was typed."""
    return clean_name(unicodedata.normalize("NFC", name).strip()[:MAX_NAME_LENGTH])


def ask_who(
    app: App, prompt: Words, name: str, choose: Callable[[str], object], taken: Collection[str] = ()
) -> None:
    """A tap on someone who is remembered and not `taken`, or else a name typed in place of `name`."""
    shown, keys = shown_name(name), set(map(name_key, taken))
    typing = NameEntry(
        prompt, shown, lambda to: choose(name if to == shown else kept_name(to)), MAX_NAME_LENGTH
    )
    names = [each for each in known_names(app.keeper) if name_key(each) not in keys]
    app.push(PeoplePicker(app, names, choose, partial(app.push, typing)) if names else typing)


def people_grid(app: App, pages: Pages, names: Sequence[str], choose: Callable[[str], object]) -> Part:
    def cell(name: str) -> Part:
        return Pressable(name, partial(choose, name), avatar(app, name), Title(name, theme.BODY), gap=4)

    return pages.grid(names, cell, pages.count // 3, tr("Nobody yet"))


class PeoplePicker(Screen):
    """It leaves, then gives a name to `choose` or runs `typing`."""

    def __init__(
        self, app: App, names: Sequence[str], choose: Callable[[str], object], typing: Action
    ) -> None:
        self.app, self._names, self._choose, self._typing = app, names, choose, typing
        self._pages = Pages(15)

    def layout(self) -> Part:
        people = people_grid(
            self.app, self._pages, self._names, lambda name: self.leave(partial(self._choose, name))
        )
        typing = Button(tr("Type a name"), partial(self.leave, self._typing), pygame.K_t, primary=True)
        return self.titled(
            tr("Who is playing?"), people, Row(typing, Space(), self._pages.turner(self._names))
        )


class LooksScreen(Screen):
    def __init__(self, app: App, name: str) -> None:
        self.app, self._name = app, name

    def layout(self) -> Part:
        now = self.app.keeper.profile(self._name)

        def choice(label: str, profile: Profile) -> Part:
            choose, fill = partial(self.app.keeper.change_looks, profile), theme.PANEL
            return Pressable(
                label, choose, _face(profile), fill=theme.WHITE if profile == now else fill, pad=8
            )

        figures = (choice(card, replace(now, avatar=card)) for card in AVATARS)
        colours = (choice(f"Colour {each}", replace(now, colour=each)) for each in range(COLOURS))
        done = Button(tr("Done"), self.back, primary=True, icon="tick", height=72)
        return self.titled(
            self._name,
            Row(
                Column(_face(now, 300), done, width=300),
                Column(
                    Grid(figures, 8, gap=8, height=340), Grid(colours, COLOURS, height=116), gap=40, grow=1
                ),
                gap=32,
                grow=1,
            ),
        )
