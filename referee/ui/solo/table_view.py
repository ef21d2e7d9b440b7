"""Playing alone with real pieces: the card, and beside it the live mirror."""

from functools import partial

import pygame

from referee.cards.card import OPENING_SQUARE, Card
from referee.geometry.figure import Figure
from referee.geometry.pieces import FULL_SET
from referee.language import tr
from referee.modes.building import advice_for, is_mirrored
from referee.modes.solo.coach import Coach
from referee.modes.solo.collection import SECTION, SoloSettings
from referee.modes.solo.table import TablePieces
from referee.rules.solo.guide import Guide, Slot
from referee.rules.solo.hints import Hint
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import camera_lost
from referee.ui.guide import guide_picture
from referee.ui.kit import Button, Child, Grid, Panel, Part, Row, Text
from referee.ui.mirror import camera, flip_picture, mirror
from referee.ui.picture import PictureView
from referee.ui.puzzle_area import silhouette
from referee.ui.solo.view import PiecesView, advice_line
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action

_HEAP = Guide(tuple(Slot(place, is_right=True) for place in OPENING_SQUARE.pieces))


class TableView(PiecesView):
    pieces: TablePieces

    def __init__(self, app: App, source: Source, change_camera: Action) -> None:
        self.app, self._change_camera, self._picture = app, change_camera, PictureView()
        self.pieces = TablePieces(source, partial(VisionThread, threaded=app.threaded))
        self.pieces.aided = app.settings.read(SECTION, SoloSettings()).ticks

    def close(self) -> None:
        self.pieces.close()

    def field(self, card: Card, cuts: Figure = (), hint: Hint | None = None) -> Part:
        """Nothing of the player's is drawn on the card: last level's figure would hide it."""
        if self.pieces.is_lost:
            return camera_lost()
        return Row(
            silhouette(card, cuts, hint, self.app.time), mirror(self.pieces, self._picture, card), grow=1
        )

    def tools(self, hint: Hint | None = None) -> list[Child]:
        """No hint can help a mirror image, so none hides the words about it."""
        mirrored = is_mirrored(self.pieces.seat)
        return [mirrored and self._flip(), advice_line(advice_for(self.pieces), None if mirrored else hint)]

    def coached(self, coach: Coach) -> Part:
        """With no piece in sight, the camera's picture is large, since that is what needs mending."""
        if self.pieces.is_lost:
            return camera_lost()
        laid, seat = self.pieces.on_card, self.pieces.seat
        is_stale = bool(seat and seat.must_rebuild)
        guide = guide_picture(
            coach.card, coach.guide, self.app.time, laid.turn, coach.step, coach.is_pointing, is_stale
        )
        if coach.asks_to_spread:
            guide = guide_picture(OPENING_SQUARE, _HEAP, self.app.time, is_stale=True)
        return Row(guide, Panel(camera(self.pieces, self._picture), grow=0.36 if laid.poses else 1), grow=1)

    def coached_tools(self, coach: Coach) -> list[Child]:
        """These are for whoever set the table up."""
        words = (
            tr("Spread your pieces under the camera.") if coach.asks_to_spread else advice_for(self.pieces)
        )
        return [self._flip(), self._other_camera(), advice_line(words, None)]

    def preview(self) -> Part:
        seat = self.pieces.seat
        if self.pieces.is_lost:
            words = Text(tr("The camera is not answering."), colour=theme.BAD)
        elif seat and any(len(each.pieces) == len(FULL_SET) for each in seat.scene.sets):
            words = Text(tr("All seven pieces are in view."), colour=theme.GOOD)
        else:
            words = Text(tr("Spread your pieces under the camera."))
        ticks = tr("Ticks are on") if self.pieces.aided else tr("Ticks are off")
        tools = self._flip(), self._other_camera(), Button(ticks, self._switch_ticks, pygame.K_t, size=22)
        advice = Text(tr("If writing looks backwards in the picture, flip it."), 19, theme.MUTED)
        return Panel(camera(self.pieces, self._picture), words, advice, Grid(tools, 2, gap=8), gap=8, grow=1)

    def _flip(self) -> Part:
        flip = partial(flip_picture, self.app, self.pieces.source)
        return Button(tr("Flip picture"), flip, pygame.K_f, size=22)

    def _other_camera(self) -> Part:
        return Button(tr("Other camera"), self._change_camera, pygame.K_o, size=22)

    def _switch_ticks(self) -> None:
        self.pieces.aided = not self.pieces.aided
        self.app.keep(SECTION, SoloSettings(self.pieces.aided))
