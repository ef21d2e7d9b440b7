"""A game's winning builds beside their cards. They are held only in memory, until someone saves the page."""

import math
from collections import defaultdict
from collections.abc import Mapping
from datetime import datetime

import cv2
import numpy as np

from referee.arrays import Image
from referee.cards.card import Card
from referee.judging.verdict import Verdict
from referee.language import date_text
from referee.modes.fury.commentary import champion_line
from referee.modes.fury.photos import Shot
from referee.modes.fury.view import GameView
from referee.rules.fury.options import MAX_PLAYERS
from referee.rules.fury.state import TABLE, Phase, State, WonCard
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import card_back, card_face, figure
from referee.ui.fury.shots import upright
from referee.ui.kit import Column, Grid, Layers, Part, Row, Text, Title
from referee.ui.kit.stacks import png_of
from referee.ui.people import avatar
from referee.ui.picture import PictureView
from referee.ui.saved_file import save_and_tell
from referee.ui.seating import Badge

_EDGE = 4  # pixels kept round the outline, as pieces lie a little apart
_SAVED_SIZE = (1600, 1000)


def cut_out(shot: Shot) -> Image:
    """The figure on plain paper. Nothing else that the camera saw is left in it."""
    shot = upright(shot)
    inside = np.zeros(shot.image.shape[:2], np.uint8)
    rings = [ring.round().astype(np.int32) for ring in shot.verdict.outline]
    cv2.fillPoly(inside, rings, 255, cv2.LINE_AA)
    cv2.polylines(inside, rings, True, 255, 2 * _EDGE, cv2.LINE_AA)
    x, y, width, height = cv2.boundingRect(inside)
    box = np.s_[y : y + height, x : x + width]
    share = inside[box][..., None] / 255
    return (shot.image[box] * share + theme.PAPER[::-1] * (1 - share)).round().astype(np.uint8)


class Keepsake:
    """A card that the camera did not see won is shown in plain colours."""

    def __init__(self, app: App, cards: Mapping[str, Card]) -> None:
        self._app, self._cards = app, cards
        self._builds: dict[tuple[int, str, int], tuple[Verdict, Image]] = {}
        self._pictures = defaultdict[object, PictureView](PictureView)

    def follow(self, view: GameView) -> None:
        for player, shot in view.photos.shots.items() if view.state.phase is Phase.RESULT else ():
            key = len(view.state.drawn), view.state.drawn[-1].card_id, player
            is_new = key not in self._builds or self._builds[key][0] is not shot.verdict
            if is_new and shot.verdict.accepted and shot.verdict.outline:
                self._builds[key] = shot.verdict, cut_out(shot)

    def gallery(self, state: State) -> Part:
        count, pictures = max(len(state.won), 1), 1 + (len(state.seats) if state.match.together else 1)
        # Whichever makes the pictures largest, on a page that is over twice as wide as it is high.
        across = max(
            range(1, count + 1), key=lambda n: min(2.2 / n / pictures, 1 / max(math.ceil(count / n), 2))
        )
        return Grid((self._pair(state, won) for won in state.won), across, 2, gap=8, grow=1)

    def save(self, state: State) -> None:
        now = datetime.now()
        page = Column(
            Title(champion_line(state), 60, theme.GOLD),
            Row(
                *(self.who(state, p) for p in state.seats),
                Text(date_text(now, "yMMMd"), 28, theme.MUTED),
                gap=32,
            ),
            self.gallery(state),
            pad=32,
        )
        save_and_tell(
            self._app, {f"tangram-{now:%Y-%m-%d-%H%M%S}.png": png_of(page, _SAVED_SIZE, theme.NIGHT)}
        )

    def _pair(self, state: State, won: WonCard) -> Part:
        card, is_shared = self._cards.get(won.card.card_id), won.player == TABLE
        keys = [(won.draw, won.card.card_id, p) for p in (range(MAX_PLAYERS) if is_shared else [won.player])]
        builds = [self._pictures[key].part(self._builds[key][1]) for key in keys if key in self._builds]
        drawn = [figure(card.pieces, theme.PAPER)] if card and card.pieces else []
        face = card_face(card, False, 0.85) if card else card_back(won.colour, 0.85)
        beside = Layers(
            Row(*builds or drawn, gap=6),
            not is_shared and Column(Row(self._sign(state, won.player, 28), place="end"), place="end"),
            grow=max(len(builds), 1) * 1.2,
        )
        frame = None if is_shared else theme.SEAT_COLOURS[won.player]
        return Row(face, beside, fill=theme.PAPER, frame=frame, pad=8, gap=6, radius=12)

    def _sign(self, state: State, player: int, size: float) -> Part:
        return avatar(self._app, state.player(player).name, size) or Badge(player, size)

    def who(self, state: State, player: int) -> Row:
        return Row(self._sign(state, player, 38), Title(state.names((player,)), 28), gap=8, place="start")
