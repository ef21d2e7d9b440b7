"""One race for one card: the card, the live picture with what the referee sees, a clock and the winner."""

from collections.abc import Iterable

from referee.language import seconds, shown_name, tr
from referee.modes.building import near_miss, winner_words
from referee.sources.source import Source
from referee.table.reports import SeatReport
from referee.table.table import Table
from referee.ui import theme
from referee.ui.app import open_guest_app
from referee.ui.camera_lost import camera_lost
from referee.ui.cardface import card_face
from referee.ui.headline import headline
from referee.ui.kit import Clock, Column, Grid, Layers, Panel, Part, Row
from referee.ui.picture import PictureView
from referee.ui.race_panel import DONE, Status, racer, status_of
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen
from referee.voice.lines import Line, call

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
            self.leave(self._then)

    def script(self) -> Iterable[Line]:
        return [call(self.call or "")]

    def layout(self) -> Part:
        report, frame, outcome = self.report, self.vision.frame, self.report.outcome
        time = report.seconds(outcome.time if outcome else self.vision.source.now())
        clock = Panel(Clock(time, 110, theme.GOLD if outcome else theme.WHITE))
        banner = self.call and Column(headline(self.call, is_good=bool(outcome)), place="end", pad=12)
        picture = Layers(self._picture.part(frame.image if frame else None, self._mark), banner, grow=1)
        seats = [self._racer(index, seat) for index, seat in enumerate(report.seats)]
        board = Column(picture, Grid(seats, len(seats) or 1, height=130), grow=1)
        page = Row(Column(card_face(self._card, cuts=False), clock, width=348), board, gap=18, grow=1)
        is_lost = not (self.vision.source.is_connected or self.call)
        return self.titled(
            tr("First to build: {card}", card=self._card.title), camera_lost() if is_lost else page
        )

    @property
    def call(self) -> str | None:
        if outcome := self.report.outcome:
            return winner_words([shown_name(name) for name in outcome.winners])
        return winner_words([]) if self.vision.ended else None

    def _mark(self, ui: Widgets) -> None:
        for seat, colour in zip(self.report.seats, theme.SEAT_COLOURS, strict=False):
            self._picture.pieces(ui, seat)
            self._picture.tag(ui, seat.seat.region, shown_name(seat.seat.name), colour)
            if seat.verdict and seat.verdict.accepted:
                self._picture.outline(ui, seat.verdict.outline, theme.GOOD, 4)
            if (fault := near_miss(seat, self.report.time)) and fault.where:
                ui.frame(
                    Box(self._picture.to_stage(fault.where).tolist(), (0, 0)).inflate(48, 48),
                    theme.BAD,
                    4,
                    24,
                )

    def _racer(self, index: int, seat: SeatReport) -> Part:
        report, status = self.report, status_of(seat, self.report.time)
        if finish := next((each for each in report.finishes if each.seat == seat.seat.name), None):
            status = DONE._replace(
                words=tr("Done in {time}", time=seconds(report.seconds(finish.frame.time)))
            )
        elif fault := near_miss(seat, report.time):
            status = Status("cross", fault.message, theme.BAD)
        return racer(index, shown_name(seat.seat.name), status)


def run_race_window(source: Source, table: Table) -> None:
    with open_guest_app() as app:
        app.run(RaceScreen(source, table))
