"""Real pieces on screen: the card, and beside it the live mirror and what the camera sees."""

from functools import partial

import numpy as np
import pygame

from referee.arrays import Points
from referee.cards.card import Card
from referee.geometry.figure import Figure, rings
from referee.geometry.pieces import FULL_SET
from referee.judging.verdict import Reason
from referee.modes.solo.card_view import PiecesOnCard
from referee.modes.solo.collection import SECTION, SoloSettings
from referee.modes.solo.table import TablePieces
from referee.rules.solo.hints import Hint
from referee.sources.source import Source
from referee.table.reports import SeatReport, SeatState
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import CAMERA_LOST, draw_camera_lost
from referee.ui.icons import draw_icon
from referee.ui.picture import PictureView
from referee.ui.solo.puzzle_area import PuzzleArea, draw_tile
from referee.ui.solo.view import FIELD, TOOLS, PiecesView
from referee.ui.theme import Box, Colour
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets

CARD = Box(FIELD.x, FIELD.y, 660, FIELD.h)
SIDE = Box(CARD.right + 16, FIELD.y, FIELD.w - CARD.w - 16, FIELD.h)
_MIRROR = Box(SIDE.x + 14, SIDE.y + 14, SIDE.w - 28, 356)
_UNDER_MIRROR = Box(_MIRROR.x, _MIRROR.bottom + 12, _MIRROR.w, SIDE.bottom - _MIRROR.bottom - 26)
_NEARLY = 0.8


class TableView(PiecesView):
    pieces: TablePieces

    def __init__(self, app: App, source: Source, change_camera: Action | None = None) -> None:
        self.app, self._change_camera = app, change_camera
        self.pieces = TablePieces(source, partial(VisionThread, threaded=app.threaded))
        self.picture = PictureView()

    @property
    def advice(self) -> str:
        seat = self.pieces.seat
        if seat is None or seat.state is SeatState.EMPTY:
            return "Put your seven pieces where the camera can see them."
        if seat.state in (SeatState.CHECKING, SeatState.DONE):
            return "Checking..."
        if seat.state is SeatState.HAND:
            return "Take your hands away when it is finished."
        if seat.must_rebuild and seat.verdict and seat.verdict.accepted:
            return "That was already built. Mix the pieces up and build it again."
        return near_miss(seat, self.pieces.aided) or "Build it anywhere on the table, any way up."

    def update(self) -> None:
        """The session polls the camera."""

    def close(self) -> None:
        self.pieces.close()

    def draw(self, ui: Widgets, card: Card, live: bool, cuts: Figure = (), hint: Hint | None = None) -> None:
        self.draw_mirror(ui, card, live, cuts, hint)
        if live and (seat := self.pieces.seat) and seat.verdict and seat.verdict.reason is Reason.MIRRORED:
            box = Box(TOOLS.x, TOOLS.y, 330, TOOLS.h)
            ui.button("Flip picture", box, self.flip, pygame.K_f, icon="mirror", size=22)

    def draw_mirror(
        self, ui: Widgets, card: Card, live: bool, cuts: Figure = (), hint: Hint | None = None
    ) -> None:
        if self.pieces.is_lost:
            draw_camera_lost(ui, FIELD)
            return
        # Nothing of the player's is drawn on the card: last level's figure would hide it.
        area = PuzzleArea.around(card, CARD, 0.4)
        ui.panel(CARD, theme.PAPER, 20)
        area.draw_silhouette(ui, cuts)
        if hint and live:
            area.draw_hint(ui, hint, self.app.time)
        ui.panel(SIDE, radius=20)
        if self.pieces.aided:
            self._draw_ticks(ui, card, live)
        else:
            self.draw_camera(ui, SIDE.inflate(-28, -28))

    def _draw_ticks(self, ui: Widgets, card: Card, live: bool) -> None:
        area = PuzzleArea.around(card, _MIRROR, 0.7)
        ui.panel(_MIRROR, theme.NIGHT)
        ui.shape([area.to_stage(ring) for ring in rings(card.silhouette)], theme.RAISED)
        ui.surface.set_clip(ui.pixel_box(_MIRROR))
        _draw_reflection(ui, area, self.pieces.on_card)
        ui.surface.set_clip(None)
        camera, tally = theme.columns(_UNDER_MIRROR, 2)
        self.draw_camera(ui, camera)
        count = sum(self.pieces.on_card.lit) if live else len(FULL_SET)
        ui.text(f"{count} of 7", Box(tally.x, tally.y + 4, tally.w, 62), 54, theme.GOLD, bold=True)
        ui.text("pieces in place", Box(tally.x, tally.y + 66, tally.w, 32), 24, theme.MUTED)
        draw_pips(ui, count, Box(tally.x, tally.bottom - 42, tally.w, 34), theme.GOLD)

    def draw_preview(self, ui: Widgets, box: Box) -> None:
        ui.panel(box, radius=20)
        self.draw_camera(ui, Box(box.x + 16, box.y + 16, box.w - 32, box.h - 160))
        seat = self.pieces.seat
        seen = max((len(each.pieces) for each in seat.scene.sets), default=0) if seat else 0
        words = (
            "All seven pieces are in view."
            if seen == len(FULL_SET)
            else "Spread your pieces under the camera."
        )
        if self.pieces.is_lost:
            words = CAMERA_LOST
        colour = theme.GOOD if seen == len(FULL_SET) else theme.WHITE
        ui.text(words, Box(box.x + 16, box.bottom - 140, box.w - 32, 38), 26, colour, bold=True)
        advice = "If writing looks backwards in the picture, flip it."
        ui.text(advice, Box(box.x + 16, box.bottom - 104, box.w - 32, 28), 19, theme.MUTED)
        flip, other, ticks = theme.columns(Box(box.x + 16, box.bottom - 68, box.w - 32, 54), 3, 10)
        ui.button("Flip picture", flip, self.flip, pygame.K_f, size=21)
        ui.button("Other camera", other, self._change_camera, pygame.K_o, size=21)
        label = "Ticks are on" if self.pieces.aided else "Ticks are off"
        ui.button(label, ticks, self._switch_ticks, pygame.K_t, size=21)

    def draw_camera(self, ui: Widgets, box: Box) -> bool:
        """The live picture with the fitted pieces outlined. Returns whether there is one yet."""
        if (frame := self.pieces.feed.frame) is None:
            ui.text("Waiting for the camera...", box, 22, theme.MUTED)
            return False
        self.picture.draw(ui, frame.image, box)
        for seat in self.pieces.report.seats:
            self.picture.pieces(ui, seat, colour=theme.GOOD)
        return True

    def _switch_ticks(self) -> None:
        self.pieces.aided = not self.pieces.aided
        with self.app.saving():
            self.app.settings.write(SECTION, SoloSettings(self.pieces.aided))

    def flip(self) -> None:
        flip_picture(self.app, self.pieces.source)


def near_miss(seat: SeatReport, aided: bool = True) -> str:
    """Why a build is refused is said only once it is nearly there: before that it would be nagging."""
    if seat.state is not SeatState.BUILDING or not (verdict := seat.verdict) or verdict.accepted:
        return ""
    is_told = verdict.reason is Reason.MIRRORED or (aided and verdict.closeness > _NEARLY)
    return verdict.message if is_told else ""


def flip_picture(app: App, source: Source) -> None:
    source.mirrored = not source.mirrored
    if source.is_live:
        with app.saving():
            app.settings.prefer(mirrored=source.mirrored)


def draw_pips(ui: Widgets, count: int, box: Box, colour: Colour) -> None:
    for index, cell in enumerate(theme.columns(box, len(FULL_SET), 6)):
        ui.circle(cell.center, min(cell.size) / 2, colour if index < count else theme.NIGHT)
        if index < count:
            draw_icon(ui, "tick", cell.center, round(min(cell.size) * 0.58), theme.INK)


def _draw_reflection(ui: Widgets, area: PuzzleArea, on_card: PiecesOnCard) -> None:
    for patch in on_card.patches:
        ui.shape([area.to_stage(loop) for loop in patch], theme.MUTED, 0.7)
    for pose, (blue, green, red), lit in zip(on_card.poses, on_card.colours, on_card.lit, strict=True):
        corners = area.to_stage(pose.corners)
        if lit:
            draw_tile(ui, corners, theme.GOLD)
            draw_icon(ui, "tick", tuple(corners.mean(axis=0)), 22, theme.INK)
        else:
            corners = _kept_in_sight(corners, area)
            ui.shape([corners], theme.mix((red, green, blue), theme.MUTED, 0.35), 0.72)
            ui.lines(corners, theme.MUTED, 2)


def _kept_in_sight(corners: Points, area: PuzzleArea) -> Points:
    """A spare piece far from the work waits at the mat's edge, and never on top of the figure."""
    room, reach = area.box.inflate(-12, -12), Box(*corners.min(axis=0), *np.ptp(corners, axis=0))
    kept = reach.clamp(room)
    low, high = area.to_stage(np.reshape(area.card.silhouette.bounds, (2, 2)))
    if not room.contains(reach) and kept.colliderect(Box(*low, *(high - low))):
        kept.x = low[0] - kept.w if kept.centerx < room.centerx else high[0]
    return corners + np.subtract(kept.clamp(room).topleft, reach.topleft)
