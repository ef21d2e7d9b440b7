"""The journey's map, and its cards with the coach. Every step can be taken without reading."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np
import pygame

from referee.cards.card import OPENING_SQUARE, Card
from referee.language import later, number, tr, tr_n
from referee.modes.solo.coach import Coach, JourneySession
from referee.modes.solo.script import coach_script
from referee.rules.solo.guide import Guide, Help, Slot
from referee.rules.solo.journey import MOST_STARS
from referee.rules.solo.run import largest_pieces
from referee.ui import theme
from referee.ui.alive import moving_figure
from referee.ui.app import App
from referee.ui.cardface import figure, shape_of
from referee.ui.guide import draw_places
from referee.ui.kit import Child, Column, Drawn, Icon, IconButton, Pages, Part, Pressable, Row, Space, Title
from referee.ui.mirror import pips
from referee.ui.puzzle_area import PuzzleArea
from referee.ui.race_page import cheered, race_body
from referee.ui.solo.picker import REAL_ONLY
from referee.ui.solo.view import PiecesView, player_button
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen
from referee.voice.lines import Line, call

_ACROSS, _DOWN = 7, 3
_STAR_SECONDS = 0.35
_CHEER_SECONDS = 3.0
_STEPS = {
    Help.COLOURS: later("Colours"),
    Help.CUTS: later("Cuts"),
    Help.SOME_CUTS: later("Some cuts"),
    Help.SILHOUETTE: later("Silhouette"),
}


def star_row(count: int, size: float) -> Part:
    stars = (Icon("star", size, theme.GOLD if n < count else theme.RAISED) for n in range(MOST_STARS))
    return Row(*stars, gap=size / 8)


def _play_button(label: str, action: Action, height: float) -> Part:
    return IconButton(label, action, primary=True, icon="play", width=2.4 * height, height=height)


class JourneyScreen(Screen):
    """The map. Any card on it can be pressed, and the large button plays the one that pulses."""

    def __init__(self, app: App, view: PiecesView, cards: Sequence[Card]) -> None:
        self.app, self.view, self._pages = app, view, Pages(_ACROSS * _DOWN)
        self.session = JourneySession(view.pieces, cards, app.keeper)

    def enter(self) -> None:
        self.session.coach = None
        self.session.read()
        self._pages.page = self.session.journey.path.index(self.session.next_card) // self._pages.count

    def update(self) -> None:
        self.session.update()

    def play(self, card: Card | None = None, step: Help | None = None) -> None:
        if card and not self.view.pieces.may_deal(card):
            self.app.notify(REAL_ONLY(card=card.title))
            return
        self.session.start(card, step)
        self.app.push(CoachScreen(self.app, self.view, self.session))

    def layout(self) -> Part:
        journey, square = self.session.journey, partial(self.play, OPENING_SQUARE, Help.COLOURS)
        foot = Row(
            self._pages.turner(journey.path),
            Space(),
            Pressable(OPENING_SQUARE.title, square, figure(OPENING_SQUARE.pieces), width=84),
            Space(),
            *map(self._step, Help),
            Space(),
            _play_button(tr("Next card"), self.play, 84),
            height=84,
        )
        total = Icon("star", 36, theme.GOLD), Title(number(sum(journey.stars.values())), colour=theme.GOLD)
        player = Column(player_button(self.app, self.app.keeper.change_player), width=380)
        return self.titled(tr("Journey"), Drawn(self._draw_path), foot, tools=[*total, player])

    def _step(self, step: Help) -> Part:
        """The square, drawn with that much help."""
        places = largest_pieces(OPENING_SQUARE.pieces, len(theme.PIECE_COLOURS))
        guide = Guide(
            tuple(Slot(at, colour=rgb[::-1]) for at, rgb in zip(places, theme.PIECE_COLOURS, strict=True))
        )
        return Pressable(
            _STEPS[step],
            partial(setattr, self.session, "step", step),
            Drawn(lambda ui, box: draw_places(ui, PuzzleArea.around(OPENING_SQUARE, box, 0), guide, step)),
            fill=theme.GOLD if step is self.session.step else theme.MUTED,
            width=84,
        )

    def _draw_path(self, ui: Widgets, box: Box) -> None:
        cards, stars = self._pages.shown(self.session.journey.path), self.session.journey.stars
        rows, along = np.divmod(np.arange(len(cards)), _ACROSS)
        cells = np.stack([np.where(rows % 2, _ACROSS - 1 - along, along), rows], axis=1)
        spots = (cells + 0.5) / (_ACROSS, _DOWN) * box.size + box.topleft
        ui.lines(spots, theme.RAISED, 14, closed=False)
        for card, (x, y) in zip(cards, spots, strict=True):
            is_next, earned = card == self.session.next_card, stars.get(card.id, 0)
            side = 138 + is_next * (12 + 6 * np.sin(5 * self.app.time))
            Pressable(
                card.title,
                partial(self.play, card),
                figure(card.pieces) if earned else shape_of(card),
                earned and star_row(earned, 24),
                fill=theme.PANEL if earned else theme.GOLD if is_next else theme.MUTED,
                frame=theme.GOLD if is_next else None,
                gap=4,
            ).draw(ui, Box(0, 0, side, side).move_to(center=(x, y)))


class CoachScreen(Screen):
    """Card after card. With real pieces, taking a finished figure apart brings the next."""

    def __init__(self, app: App, view: PiecesView, session: JourneySession) -> None:
        self.app, self.view, self.session = app, view, session
        self._finished_at = 0.0

    @property
    def coach(self) -> Coach:
        assert self.session.coach
        return self.session.coach

    def update(self) -> None:
        ticks, stars = self.coach.ticks, self.session.stars
        self.view.update()
        self.session.update()
        if self.session.stars > stars:
            self._finished_at = self.app.time
            self.app.play(Sound.WIN)
        elif self.coach.ticks > ticks:
            self.app.play(Sound.READY)
        elif stars and self.app.time > self._finished_at + _CHEER_SECONDS and self.view.pieces.is_taken_apart:
            self.session.start()

    def script(self) -> Iterable[Line]:
        stars = self.session.stars
        return [call(tr_n("{n} star!", "{n} stars!", stars))] if stars else coach_script(self.coach)

    def handle(self, event: pygame.Event) -> bool:
        return not self.session.stars and self.view.handle(event)

    def layout(self) -> Part:
        coach = self.coach
        if self.session.stars:
            return self._cheer(self.app.time - self._finished_at)
        show = None if coach.is_pointing else coach.nudge
        foot: tuple[Child, ...] = (
            *self.view.coached_tools(coach),
            coach.step is not Help.COLOURS
            and IconButton(tr("Hint"), show, pygame.K_h, icon="eye", width=120),
        )
        body = race_body(None, self.view.coached(coach), *foot)
        ticks = Row(pips(coach.guide.count, theme.GOOD), fill=theme.RAISED, pad=(12, 0))
        return self.titled(coach.card.title, body, tools=[ticks])

    def _cheer(self, age: float) -> Part:
        session, card = self.session, self.coach.card
        beside = Column(
            Space(),
            star_row(min(session.stars, int(age / _STAR_SECONDS)), 100),
            Space(),
            Pressable(
                tr("Next card"),
                session.start,
                shape_of(session.next_card),
                Icon("play", 64, theme.INK),
                primary=True,
                fill=theme.GOLD,
                pad=20,
                height=300,
            ),
            width=340,
        )
        body = Row(moving_figure(card, self.coach.guide, age), beside, gap=24, grow=1)
        return cheered(self.titled(card.title, body), True, age)
