"""Everyone builds the square, and the referee finds the seats."""

from collections.abc import Iterable

from referee.cards.card import OPENING_SQUARE
from referee.language import sentences, shown_name, tr
from referee.modes.fury.lineup import Lineup
from referee.modes.fury.recorded import no_squares
from referee.rules.fury.options import MAX_PLAYERS
from referee.sources.phone.source import PhoneSource
from referee.sources.source import Source
from referee.table.setup.profile import TableProfile
from referee.table.setup.session import SetupReport, TableSetup
from referee.table.table import setting_up
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cardface import figure
from referee.ui.fury.seat_areas import SeatAreas
from referee.ui.kit import Child, Panel, Part, Row, Text, Title
from referee.ui.seating import seat_row, seating
from referee.ui.sounds import Sound
from referee.ui.vision_thread import VisionThread
from referee.ui.widgets import Action, Widgets
from referee.ui.window import Screen
from referee.voice.lines import Line, advice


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
        self.vision.aiming.seats = self.lineup.seats
        if sum(place.built for place in self.lineup.places) > built:
            self.app.play(Sound.READY)
        self._consider_starting()

    def script(self) -> Iterable[Line]:
        words, is_trouble = self._advice()
        return [advice(self._title), advice(words if is_trouble else self._prompt())]

    @property
    def _title(self) -> str:
        return tr("Is everyone in their area?") if self.lineup.is_fixed else tr("Everyone, build the square")

    def _prompt(self) -> str:
        return (self.lineup.objection or "") if self.lineup.places else ""

    def layout(self) -> Part:
        lineup, frame = self.lineup, self.vision.frame
        guide = Panel(
            Text(tr("Build this"), 32, theme.GOLD, bold=True),
            figure(OPENING_SQUARE.pieces),
            Text(tr("Then hands away"), colour=theme.MUTED),
            width=250,
        )
        picture = self._areas.picture.part(frame.image if frame else None, self._mark)
        table = Row(Panel(picture, fill=theme.INK, pad=0, grow=1), not lineup.is_fixed and guide, grow=1)
        words, is_trouble = self._advice()
        page = seating(
            table, words, self._seats(), *self._below(), tools=self._tools(), is_trouble=is_trouble
        )
        return self.titled(self._title, page)

    def _mark(self, ui: Widgets) -> None:
        self._areas.draw(ui)
        for verdict in self.report.verdicts:
            loops = [piece.corners for piece in verdict.pieces] or verdict.outline
            self._areas.picture.outline(ui, loops, theme.GOOD if verdict.accepted else theme.WHITE)

    def _seats(self) -> list[Part]:
        lineup = self.lineup
        taken = [
            seat_row(lineup.numbers[index], "", self._who(index), place.built or lineup.is_fixed)
            for index, place in enumerate(lineup.places)
        ]
        free = Panel(Text(tr("A free seat"), colour=theme.RAISED), fill=theme.DUSK)
        return taken if lineup.is_fixed else taken + [free] * (MAX_PLAYERS - len(taken))

    def _who(self, index: int) -> Part:
        return Title(shown_name(self.lineup.players[index].name), 30, align="left")

    def _below(self) -> list[Child]:
        return []

    def _tools(self) -> list[Child]:
        return []

    def _consider_starting(self) -> None:
        if self.lineup.is_complete(self.source.now()):
            self.leave(self._start)
        elif self.vision.ended:
            raise no_squares()

    def _advice(self) -> tuple[str, bool]:
        if not self.source.is_connected and isinstance(self.source, PhoneSource):
            return tr("Wake the phone, or choose another camera."), True
        if not self.source.is_connected:
            return sentences(
                tr("The camera is not answering."), tr("Plug it back in, or choose another.")
            ), True
        if not self.report.settled:
            return tr("Waiting for the camera to adjust to the light…"), False
        if self.report.advice and not self.lineup.is_fixed:
            return self.report.advice[0].text, True
        return self.lineup.objection or self._all_is_well(), False

    def _all_is_well(self) -> str:
        return tr("The referee has found the seats, and learned each set's size and colours.")
