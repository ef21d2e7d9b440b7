"""After each race: the card, the winner and each close rival side by side, and the moments before."""

import math
from collections import defaultdict
from functools import partial

import pygame

from referee.language import seconds, sentences, tr
from referee.modes.fury.commentary import margin, outcome
from referee.modes.fury.photos import Shot
from referee.modes.fury.view import GameView
from referee.records.export import duration
from referee.sources.film import FilmFrame
from referee.ui import theme
from referee.ui.cardface import card_back, card_face
from referee.ui.fury.shots import draw_shot, upright
from referee.ui.headline import headline
from referee.ui.kit import Button, Child, Clock, Column, Drawn, Grid, Panel, Part, Row, Text, Title
from referee.ui.picture import PictureView
from referee.ui.race_panel import BUILDING
from referee.ui.widgets import Action


class PhotoFinish:
    """`steps_back` counts frames of the film from the finish. `linger` is run when someone steps."""

    def __init__(self, linger: Action) -> None:
        self.steps_back = 0
        self._linger = linger
        self._pictures: dict[int, PictureView] = defaultdict(PictureView)
        self._turned: dict[int, tuple[object, Shot]] = {}

    def layout(self, view: GameView, *below: Child) -> Part:
        state, photos, first = view.state, view.photos, view.state.race.first
        call = headline(outcome(state), first[0] if len(first) == 1 else None, bool(first))
        call.grow = 1
        shown = sorted(photos.shots, key=lambda p: (p not in first, abs(photos.behind.get(p, math.inf))))
        builds = [self._build(view, player, is_small=len(shown) > 2) for player in shown]
        aspect = 0.85 if len(shown) > 2 else None if shown else 1
        card = card_face(view.card, True, aspect) if view.card else card_back(state.colour, aspect)
        return Column(
            Row(call, Panel(Clock(state.race.seconds, 52), pad=(12, 0))),
            Row(
                card, Grid(builds, min(len(builds), 2), grow=min(len(builds), 3)) if builds else None, grow=1
            ),
            *below,
        )

    def steps(self, view: GameView) -> list[Button]:
        earlier = partial(self._step, 1) if self.steps_back < len(view.photos.film) else None
        onward = partial(self._step, -1) if self.steps_back else None
        steps = (tr("Earlier"), earlier, pygame.K_LEFT), (tr("Later"), onward, pygame.K_RIGHT)
        return [Button(*step, size=24) for step in steps if view.photos.film]

    def _step(self, frames: int) -> None:
        self.steps_back += frames
        self._linger()

    def _frame(self, view: GameView) -> FilmFrame | None:
        film = view.photos.film
        return film[-self.steps_back] if 0 < self.steps_back <= len(film) else None

    def _upright(self, player: int, shot: Shot, frame: FilmFrame | None) -> Shot:
        """Each picture is turned once, not each time that the screen is drawn."""
        made_from = shot.verdict, frame
        if player not in self._turned or self._turned[player][0] != made_from:
            self._turned[player] = made_from, upright(shot, frame.decode() if frame else None)
        return self._turned[player][1]

    def caption(self, view: GameView) -> Part:
        is_helped = any(card.helped for card in view.state.won if card.draw == len(view.state.drawn))
        words = " · ".join(filter(None, [margin(view), tr("With help, so no record") if is_helped else ""]))
        if (frame := self._frame(view)) and view.photos.won_at is not None:
            words = tr("{time} before the finish", time=seconds(view.photos.won_at - frame.time, 1))
        return Text(words, 28, theme.GOLD, lines=1)

    def _build(self, view: GameView, player: int, is_small: bool) -> Part:
        frame, colour = self._frame(view), theme.SEAT_COLOURS[player]
        shot = self._upright(player, view.photos.shots[player], frame)
        picture = Drawn(lambda ui, box: draw_shot(ui, self._pictures[player], shot, box, frame is None))
        name = Title(view.state.names((player,)), 28, colour)
        finding = Text("" if frame else _finding(view, player), 22, lines=5 if is_small else 3)
        words = Column(name, finding, gap=2, grow=is_small)
        stack = Row if is_small else Column
        edge = colour if player in view.state.race.first else None
        return stack(picture, words, fill=theme.PANEL, frame=edge, pad=10, gap=6)


def _finding(view: GameView, player: int) -> str:
    shot, behind = view.photos.shots[player], view.photos.behind.get(player)
    fault = shot.verdict.message if shot.is_faulty else ""
    if view.state.match.together:
        return tr("Done", context="a player's state")
    if behind is None:
        return tr("Right, but just behind") if shot.verdict.accepted else fault or str(BUILDING.words)
    if behind > 0:
        return sentences(fault, tr("Done {time} later", time=seconds(behind)))
    if behind < 0:
        return sentences(fault, tr("Done {time} sooner", time=seconds(-behind)))
    if player in view.state.race.first:
        return tr("Done in {time}", time=duration(view.state.race.seconds))
    return tr("Done", context="a player's state")
