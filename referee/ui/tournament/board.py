"""Between heats: who is up next, the bracket and the standings, for the whole room."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

import pygame

from referee.language import listed, time_text, tr, tr_n
from referee.modes.tournament.evening import Evening
from referee.modes.tournament.script import board_script, name_of
from referee.records.tournaments import kept_tournaments
from referee.results.wording import TIE_RULE, rough_length
from referee.rules.tournament.standings import champion, heats_left, seconds_left, standings
from referee.rules.tournament.state import Tournament
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.camera_owner import CameraOwner
from referee.ui.cameras import CameraPicker
from referee.ui.kit import (
    Button,
    Child,
    Column,
    Grid,
    Icon,
    Pages,
    Panel,
    Part,
    Row,
    Space,
    Text,
    Title,
    buttons,
)
from referee.ui.people import avatar
from referee.ui.race_page import cheered
from referee.ui.sounds import Sound
from referee.ui.tournament.changes import PlayersScreen, ResultEditor
from referee.ui.tournament.entry import EntryScreen
from referee.ui.tournament.heat import HeatScreen
from referee.ui.tournament.options import OptionsScreen
from referee.ui.tournament.panels import bracket, bracket_pages, columns, standing_row
from referee.ui.tournament.past import PastScreen
from referee.ui.tournament.sharing import ResultsScreen
from referee.voice.lines import Line

_PAGE_SECONDS, _STAFF_SECONDS = 8.0, 30.0
_STANDINGS_A_PAGE = 16


class TournamentScreen(CameraOwner):
    """It opens the latest tournament, unless `names` are given for a new one."""

    def __init__(
        self, app: App, source: Source | None = None, names: str | Path = "", seed: int | None = None
    ) -> None:
        self.app, self.pages = app, Pages(1)
        self.source, self._names, self._chance = source, names, Random(seed)
        self.evening: Evening | None = None
        self._has_asked = False
        self._shown: Tournament | None = None
        self._changed_at = self._turns_at = 0.0
        self._open_latest()

    def update(self) -> None:
        if self._names or (self.evening is None and not self._has_asked):
            self._ask_for_new()
        elif self.evening is None:
            self.app.pop()
        elif (state := self.evening.state) is not self._shown:
            self._shown, self._changed_at, self.pages.page = state, self.app.time, 0
            self._turn(state, to_standings=state.is_over)
            if state.is_over:
                self.app.play(Sound.WIN)
        elif self.app.time > self._turns_at:
            self._turn(state, to_standings=self.pages.page + 1 < len(self._all_pages(self.evening)))

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._turns_at = self.app.time + _STAFF_SECONDS  # No page turns under a hand.
        return False

    def drop(self, file: Path) -> None:
        self._names = file

    def script(self) -> Iterable[Line]:
        return board_script(self.evening.state) if self.evening else ()

    def layout(self) -> Part:
        if (evening := self.evening) is None:
            return Column()
        app, state, button = self.app, evening.state, partial(Button, size=22)
        start = Button(tr("Start the heat"), self._start_heat, primary=True, size=theme.LARGE)
        side = Column(
            (_champion if state.is_over else _up_next)(app, state), not state.is_over and start, width=420
        )
        tools = buttons(
            button(tr("Players"), lambda: app.push(PlayersScreen(evening))),
            button(tr("Options"), lambda: app.push(OptionsScreen(lambda: evening.state, evening.amend))),
            button(tr("Undo"), evening.undo if evening.may_undo else None),
            button(tr("Results"), lambda: app.push(ResultsScreen(app, evening)), primary=state.is_over),
            button(
                tr("Past", context="tournaments"), lambda: app.push(PastScreen(app, self._open, self._let_go))
            ),
            button(tr("New", context="tournament"), self._ask_for_new),
            gap=8,
        )
        pages = self._all_pages(evening)
        body = Row(side, Panel(self.pages.shown(pages)[0](), pad=12, grow=1), grow=1)
        foot = Row(buttons(tools, grow=1), self.pages.turner(pages), gap=24)
        page = self.titled(state.title or tr("Tournament"), body, foot, tools=[self._estimate(state)])
        return cheered(page, state.is_over, app.time - self._changed_at)

    def _estimate(self, state: Tournament) -> Child:
        seconds = seconds_left(state)
        words = tr_n(
            "{n} heat to go: about {length}, until {time}",
            "{n} heats to go: about {length}, until {time}",
            heats_left(state),
            length=rough_length(seconds),
            time=time_text(datetime.fromtimestamp(round((self.app.hall.clock() + seconds) / 300) * 300)),
        )
        return not state.is_over and Title(words, 26, theme.GOLD, "right")

    def _all_pages(self, evening: Evening) -> list[partial[Part]]:
        state = evening.state
        pages = [
            partial(bracket, state, heats, lambda heat: self.app.push(ResultEditor(evening, heat)))
            for heats in bracket_pages(state)
        ]
        return pages + [partial(_standings, state, n) for n in range(0, len(state.names), _STANDINGS_A_PAGE)]

    def _turn(self, state: Tournament, to_standings: bool) -> None:
        """The room needs the standings and the heats in play, and not every page of the bracket."""
        pages = bracket_pages(state)
        in_play = (n for n, page in enumerate(pages) if any(heat in page for heat in state.open_heats[:1]))
        following = max(self.pages.page + 1, len(pages))
        self.pages.page = following if to_standings else next(in_play, len(pages) - 1)
        self._turns_at = self.app.time + _PAGE_SECONDS

    def _start_heat(self, source: Source | None = None) -> None:
        self.source = source or self.source
        if self.source is None:
            self.app.push(CameraPicker(self.app, self._start_heat))
        elif self.evening:
            self.app.push(HeatScreen(self.app, self.evening, self.source, self._change_camera))

    def _change_camera(self) -> None:
        self.close()
        self.app.push(CameraPicker(self.app, self._start_heat, ask=True))

    def _ask_for_new(self) -> None:
        last = self.evening.state if self.evening else None
        self.app.push(EntryScreen(self.app, self._chance.getrandbits(32), self._adopt, self._names, last))
        self._names, self._has_asked = "", True

    def _adopt(self, draft: Tournament) -> None:
        self.evening = Evening.drawn(draft, self.app.keeper)

    def _open(self, tournament: Tournament) -> None:
        if not self.evening or self.evening.state.id != tournament.id:
            self.evening = Evening(tournament, self.app.keeper)

    def _open_latest(self) -> None:
        kept, self._has_asked = kept_tournaments(self.app.notify), False
        self.evening = Evening(kept[0], self.app.keeper) if kept else None

    def _let_go(self, deleted: Tournament) -> None:
        if self.evening and self.evening.state.id == deleted.id:
            self._open_latest()


def _standings(state: Tournament, first: int) -> Part:
    rows = [standing_row(state, line) for line in standings(state)[first:][:_STANDINGS_A_PAGE]]
    table = columns(rows) if len(state.names) > 8 else Grid(rows, 1, 8, gap=6, grow=1)
    return Column(
        Title(tr("Standings"), 24, theme.MUTED), table, Text(TIE_RULE, 16, theme.MUTED), gap=6, grow=1
    )


def _up_next(app: App, state: Tournament) -> Part:
    heat, *later = state.open_heats
    names = (
        Row(
            avatar(app, state.names[player], 56),
            Title(name_of(state, player), 56, theme.SEAT_COLOURS[seat], grow=1),
        )
        for seat, player in enumerate(heat.racers)
    )
    after = None
    if then := next((each for each in later if len(each.racers) + len(each.awaited) > 1), None):
        due = [name_of(state, player) for player in then.racers] + [tr("a winner to come")] * bool(
            then.awaited
        )
        after = Panel(Text(tr("Then: {names}", names=listed(due, "commas")), lines=3), fill=theme.DUSK, pad=6)
    title = Title(tr("Run-off") if heat.is_tied else tr("Up next"), 42, theme.GOLD)
    heat_name = Text(state.heat_name(heat.spot), colour=theme.MUTED)
    return Panel(title, heat_name, Column(*names, gap=0, grow=1), after, pad=12, gap=4, grow=1)


def _champion(app: App, state: Tournament) -> Part:
    best = champion(state)
    title = Title(tr("No winner") if best is None else tr("The winner"), colour=theme.MUTED)
    words = tr("Every finalist has left") if best is None else name_of(state, best)
    face = best is not None and avatar(app, state.names[best], 150)
    cup = Row(Space(), Icon("cup", 150 if face else 220, theme.GOLD), face, Space())
    return Panel(cup, title, Text(words, 64, theme.GOLD, bold=True, lines=2), grow=1)
