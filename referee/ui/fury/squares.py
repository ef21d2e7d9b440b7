"""Everyone builds the square, and the referee finds the seats."""

from referee.cards.card import OPENING_SQUARE
from referee.modes.fury.host import no_squares
from referee.modes.fury.lineup import Lineup
from referee.rules.fury.options import MAX_PLAYERS
from referee.sources.source import Source
from referee.table.setup.profile import TableProfile
from referee.table.setup.session import SetupReport, TableSetup
from referee.table.table import setting_up
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_lost import CAMERA_LOST
from referee.ui.cardface import draw_pieces
from referee.ui.fury.players import draw_badge
from referee.ui.fury.seat_areas import SeatAreas
from referee.ui.icons import draw_icon
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen

_PICTURE = Box(theme.MARGIN, 84, 800, 450)
_GUIDE = Box(562, 84, 266, 450)
_ADVICE = Box(theme.MARGIN, 544, 800, 92)
SIDE = Box(848, 84, 404, 618)
RULES = Box(SIDE.x, 476, SIDE.w, 124)
START = Box(SIDE.x, 612, SIDE.w, 90)


def _draw_guide(ui: Widgets, box: Box) -> None:
    """For those who have yet to build it."""
    ui.panel(box)
    ui.text("Build this", Box(box.x, box.y + 30, box.w, 56), theme.LARGE, theme.GOLD, bold=True)
    draw_pieces(ui, OPENING_SQUARE.pieces, box.inflate(-20, -20), theme.PANEL)
    ui.text("then hands away", Box(box.x, box.bottom - 80, box.w, 44), colour=theme.MUTED)


class SquaresScreen(Screen):
    """Watches for squares and, as for a recording, starts by itself. It leaves, then runs `start`."""

    def __init__(
        self, app: App, source: Source, lineup: Lineup, start: Action, saved: TableProfile | None = None
    ) -> None:
        self.app, self.source, self.lineup, self._start = app, source, lineup, start
        self._areas = SeatAreas(lineup)
        self._watch(saved)

    def _watch(self, saved: TableProfile | None) -> None:
        self.report, step = SetupReport(), setting_up(TableSetup(saved)).step
        self.vision = VisionThread(self.source, step, threaded=self.app.threaded)

    def close(self) -> None:
        self.vision.stop()

    def update(self) -> None:
        self.report = ((report := self.vision.poll()) and report.setup) or self.report
        built = sum(place.built for place in self.lineup.places)
        if self.vision.frame:
            self.lineup.follow(self.report, self.vision.frame)
        if sum(place.built for place in self.lineup.places) > built:
            self.app.play(Sound.READY)
        self._consider_starting()

    def draw(self, ui: Widgets) -> None:
        self.header(
            ui, "Is everyone in their area?" if self.lineup.is_fixed else "Everyone, build the square"
        )
        room = _PICTURE
        if not self.lineup.is_fixed:
            room = Box(room.topleft, (_GUIDE.x - room.x - 10, room.h))
            _draw_guide(ui, _GUIDE)
        ui.panel(room, theme.INK, 8)
        if self.vision.frame:
            self._areas.draw(ui, self.vision.frame.image, room)
            for verdict in self.report.verdicts:
                loops = [piece.corners for piece in verdict.pieces] or verdict.outline
                self._areas.picture.outline(ui, loops, theme.GOOD if verdict.accepted else theme.WHITE)
        words, is_trouble = self._advice()
        ui.panel(_ADVICE, theme.GOLD if is_trouble else theme.PANEL)
        ui.paragraph(words, _ADVICE.inflate(-32, -8), colour=theme.INK if is_trouble else theme.WHITE)
        self._draw_side(ui)

    def _consider_starting(self) -> None:
        if self.lineup.is_complete(self.source.now()):
            self._begin()
        elif self.vision.ended:
            raise no_squares()

    def _begin(self) -> None:
        self.app.pop()
        self._start()

    def _advice(self) -> tuple[str, bool]:
        if not self.source.is_connected:
            return f"{CAMERA_LOST} Plug it back in, or choose another.", True
        if not self.report.settled:
            return "Waiting for the camera to adjust to the light…", False
        if self.report.advice and not self.lineup.is_fixed:
            return self.report.advice[0].text, True
        return self.lineup.objection or self._all_is_well(), False

    def _all_is_well(self) -> str:
        return "The referee has found the seats, and learned each set's size and colours."

    def _draw_side(self, ui: Widgets) -> None:
        rows = theme.rows(Box(SIDE.topleft, (SIDE.w, 380)), MAX_PLAYERS, 8)
        for box in () if self.lineup.is_fixed else rows[len(self.lineup.places) :]:
            ui.panel(box, theme.DUSK)
            ui.text("A free seat", box, colour=theme.RAISED)
        for index, (place, box) in enumerate(zip(self.lineup.places, rows, strict=False)):
            ui.panel(box)
            draw_badge(ui, self.lineup.numbers[index], (box.x + 27, box.centery))
            sign = ("tick", theme.GOOD) if place.built or self.lineup.is_fixed else ("pieces", theme.RAISED)
            draw_icon(ui, sign[0], (box.right - 25, box.centery), 32, sign[1])
            self._draw_player(ui, index, Box(box.x + 52, box.y + 6, box.w - 100, box.h - 12))

    def _draw_player(self, ui: Widgets, index: int, box: Box) -> None:
        ui.text(self.lineup.players[index].name, box, 30, align="left", bold=True)
