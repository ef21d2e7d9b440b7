"""One race for one card: the card, the live picture with what the referee sees, a clock and the winner."""

from referee.sources.source import Source
from referee.table.reports import MAX_SEATS
from referee.table.table import Table
from referee.ui import theme
from referee.ui.camera_lost import CAMERA_CURE, CAMERA_LOST
from referee.ui.cardface import draw_card
from referee.ui.fury.players import SEAT_SIGNS, draw_badge, near_miss
from referee.ui.icons import draw_icon
from referee.ui.phone.attendant import PhoneAttendant
from referee.ui.picture import PictureView
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import FRAME_RATE, Screen, Window

_PICTURE = Box(396, 84, 856, 482)
_LINGER = 3.0


class RaceScreen(Screen):
    """With `then`, it leaves by itself a little after a recording has ended, and runs that."""

    def __init__(
        self, source: Source, table: Table, threaded: bool = True, then: Action | None = None
    ) -> None:
        assert table.race
        self._table, self._card, self._then = table, table.race.card, then
        self.report = table.report
        self._leave_at: float | None = None
        self._picture = PictureView()
        self.vision = VisionThread(source, table.step, table.outages.lose_camera, threaded)

    def close(self) -> None:
        self.vision.stop()

    def update(self) -> None:
        self.vision.poll()
        before, self.report = self.report, self._table.report
        if self.report.finishes and not before.finishes:
            self.window.play(Sound.DONE)
        if self.vision.ended and self._leave_at is None:
            self._leave_at = self.window.time + _LINGER
            self.vision.call(self._table.last_call)
        if self._then and self._leave_at and self.window.time >= self._leave_at:
            self.window.pop()
            self._then()

    def draw(self, ui: Widgets) -> None:
        self.header(ui, f"First to build: {self._card.name}")
        draw_card(ui, self._card, Box(theme.MARGIN, 84, 348, 400), cuts=False)
        clock = Box(theme.MARGIN, 498, 348, 202)
        ui.panel(clock)
        outcome = self.report.outcome
        seconds = self.report.seconds(outcome.time if outcome else self.vision.source.now())
        ui.clock(seconds, clock.inflate(-30, 0), 110, theme.GOLD if outcome else theme.WHITE)
        ui.panel(_PICTURE, theme.INK, 8)
        if self.vision.frame:
            self._picture.draw(ui, self.vision.frame.image, _PICTURE)
        boxes = theme.columns(Box(396, 580, 856, 120), max(len(self.report.seats), 1), 10)
        for index in range(min(len(self.report.seats), MAX_SEATS)):
            self._draw_seat(ui, index, boxes[index])
        if call := self.call:
            width = min(ui.width_of(call, theme.TITLE, bold=True) + 80, _PICTURE.w - 40)
            ribbon = Box(_PICTURE.centerx - width / 2, _PICTURE.bottom - 84, width, 72)
            ui.panel(ribbon, theme.GOLD, 36)
            ui.text(call, ribbon.inflate(-40, 0), theme.TITLE, theme.INK, bold=True)

    @property
    def call(self) -> str | None:
        if outcome := self.report.outcome:
            names = " and ".join(outcome.winners)
            return f"Dead heat: {names}" if outcome.is_dead_heat else f"{names} wins!"
        if not self.vision.source.is_connected:
            return f"{CAMERA_LOST} {CAMERA_CURE}"
        return "Nobody finished" if self.vision.ended else None

    def _draw_seat(self, ui: Widgets, index: int, box: Box) -> None:
        seat = self.report.seats[index]
        self._picture.pieces(ui, seat)
        if seat.verdict and seat.verdict.accepted:
            self._picture.outline(ui, seat.verdict.outline, theme.GOOD, 4)
        self._picture.tag(ui, seat.seat.region, seat.seat.name, theme.SEAT_COLOURS[index])
        icon, words, colour = SEAT_SIGNS[seat.state]
        if fault := near_miss(seat, self.report.time):
            icon, words, colour = "cross", fault.message, theme.BAD
            if fault.where:
                x, y = self._picture.to_stage(fault.where)
                ui.frame(Box(x - 24, y - 24, 48, 48), theme.BAD, 4, 24)
        for finish in (finish for finish in self.report.finishes if finish.seat == seat.seat.name):
            icon, words, colour = (
                "tick",
                f"Done in {self.report.seconds(finish.frame.time):.2f} s",
                theme.GOOD,
            )
        ui.panel(box)
        draw_badge(ui, index, (box.x + 32, box.y + 36))
        ui.text(seat.seat.name, Box(box.x + 60, box.y + 14, box.w - 70, 44), 30, align="left", bold=True)
        draw_icon(ui, icon, (box.x + 32, box.y + 86), 28, colour)
        ui.paragraph(words, Box(box.x + 60, box.y + 56, box.w - 70, 60), colour=colour, align="left")


class _RaceWindow(Window):
    def __init__(self) -> None:
        super().__init__()
        self._attendant = PhoneAttendant(self)

    def tick(self, seconds: float = 1 / FRAME_RATE) -> None:
        super().tick(seconds)
        self._attendant.attend()


def run_race_window(source: Source, table: Table) -> None:
    with _RaceWindow() as window:
        window.run(RaceScreen(source, table))
