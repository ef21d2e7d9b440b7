"""Between heats: who is up next, the bracket and the standings, for the whole room."""

from datetime import datetime
from functools import partial
from pathlib import Path
from random import Random

import pygame

from referee.modes.scorekeeper import Scorekeeper
from referee.modes.tournament.evening import Evening
from referee.records.tournaments import kept_tournaments
from referee.results.wording import TIE_RULE
from referee.rules.tournament.standings import champion, heats_left, seconds_left, standings
from referee.rules.tournament.state import Spot, Tournament
from referee.sources.source import Source
from referee.ui import theme
from referee.ui.app import App
from referee.ui.cameras import CameraPicker
from referee.ui.confetti import draw_confetti
from referee.ui.icons import draw_icon
from referee.ui.solo.view import CONFETTI_SECONDS, SoloScreen
from referee.ui.sounds import Sound
from referee.ui.theme import Box
from referee.ui.tournament import panels
from referee.ui.tournament.changes import PlayersScreen, ResultEditor
from referee.ui.tournament.entry import EntryScreen
from referee.ui.tournament.heat import HeatScreen
from referee.ui.tournament.options import OptionsScreen
from referee.ui.tournament.past import PastScreen
from referee.ui.tournament.sharing import ResultsScreen
from referee.ui.widgets import Widgets

_NEXT, _PAGE = Box(28, 84, 420, 536), Box(464, 84, 788, 536)
_PAGE_SECONDS, _STAFF_SECONDS = 8.0, 30.0


class TournamentScreen(SoloScreen):
    """It opens the latest tournament, unless `names` are given for a new one. It owns the camera."""

    def __init__(
        self, app: App, source: Source | None = None, names: str | Path = "", seed: int | None = None
    ) -> None:
        super().__init__(app, Scorekeeper(app.hall, app.settings))
        self.evening: Evening | None = None
        self.page = 0
        self._source, self._names, self._chance = source, names, Random(seed)
        self._has_asked = False
        self._shown: Tournament | None = None
        self._changed_at = self._turns_at = 0.0
        self._open_latest()

    def close(self) -> None:
        source, self._source = self._source, None
        if source:
            source.close()

    def update(self) -> None:
        super().update()
        if not self._has_asked and (self._names or self.evening is None):
            self._has_asked = True
            self._ask_for_new()
        elif self.evening is None:
            self.app.pop()
        elif self.evening.state is not self._shown:
            self._shown, self._changed_at = self.evening.state, self.app.time
            self._turn_to(self._home_page(self._shown), _PAGE_SECONDS)
            if self._shown.is_over:
                self.app.play(Sound.WIN)
        elif self.app.time > self._turns_at:
            # The room needs the standings and the heats in play, and not every page of the bracket.
            state = self.evening.state
            first_standings = len(panels.bracket_pages(state))
            following = max(self.page + 1, first_standings)
            self._turn_to(
                following if following < self._page_count(state) else self._bracket_page(state), _PAGE_SECONDS
            )

    def handle(self, event: pygame.Event) -> bool:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.KEYDOWN):
            self._turns_at = self.app.time + _STAFF_SECONDS  # No page turns under a hand.
        elif event.type == pygame.DROPFILE:
            self._names = Path(event.file)
            self._ask_for_new()
        return False

    def draw(self, ui: Widgets) -> None:
        if self.evening is None:
            return
        evening, state = self.evening, self.evening.state
        self.header(ui, state.title or "Tournament", right=1120 if state.is_over else 500)
        ui.panel(_NEXT, radius=20)
        if state.is_over:
            _draw_champion(ui, state)
        else:
            self._draw_estimate(ui, state)
            _draw_up_next(ui, state)
        self._draw_page(ui, state)
        start = None if state.is_over else self._start_heat
        ui.button("Start the heat", Box(28, 634, 420, 70), start, primary=True, size=theme.LARGE)
        tools = {
            "Players": partial(self.app.push, PlayersScreen(evening)),
            "Options": partial(self._show_options, evening),
            "Undo": evening.undo if evening.may_undo else None,
            "Results": partial(self._show_results, evening),
            "Past": self._show_past,
            "New": self._ask_for_new,
        }
        for (label, action), box in zip(
            tools.items(), theme.columns(Box(464, 634, 660, 70), 6, 6), strict=True
        ):
            ui.button(label, box, action, size=22, primary=state.is_over and label == "Results")
        back, on = theme.columns(Box(1134, 634, 118, 70), 2, 6)
        count = self._page_count(state)
        for label, box, step, key in (
            ("Earlier page", back, -1, pygame.K_PAGEUP),
            ("Next page", on, 1, pygame.K_PAGEDOWN),
        ):
            turn = partial(self._turn_to, (self.page + step) % count, _STAFF_SECONDS)
            ui.button(label, box, turn, key, icon="left" if step < 0 else "right")
        if state.is_over and self.app.time - self._changed_at < CONFETTI_SECONDS:
            draw_confetti(ui, self.app.time)

    def _draw_estimate(self, ui: Widgets, state: Tournament) -> None:
        heats, seconds = heats_left(state), seconds_left(state)
        ends = datetime.fromtimestamp(round((self.app.hall.clock() + seconds) / 300) * 300)
        count = f"{heats} {'heat' if heats == 1 else 'heats'}"
        words = f"{count} to go: about {panels.length_words(seconds)}, until {ends:%H:%M}"
        ui.text(words, Box(516, 16, 600, 46), 28, theme.GOLD, "right", bold=True)

    def _draw_page(self, ui: Widgets, state: Tournament) -> None:
        ui.panel(_PAGE, radius=20)
        pages, room = panels.bracket_pages(state), _PAGE.inflate(-28, -24)
        page = min(self.page, self._page_count(state) - 1)
        if page < len(pages):
            panels.draw_bracket(ui, state, pages[page], room, self._edit)
        else:
            ui.text("Standings", Box(room.topleft, (room.w, 32)), 24, theme.MUTED, bold=True)
            lines = standings(state)[(page - len(pages)) * panels.STANDINGS_A_PAGE :][
                : panels.STANDINGS_A_PAGE
            ]
            panels.draw_standings(ui, state, lines, Box(room.x, room.y + 38, room.w, room.h - 66))
            ui.text(TIE_RULE(), Box(room.x, room.bottom - 22, room.w, 26), 16, theme.MUTED)

    def _page_count(self, state: Tournament) -> int:
        return len(panels.bracket_pages(state)) + -(-len(state.names) // panels.STANDINGS_A_PAGE)

    def _bracket_page(self, state: Tournament) -> int:
        """The one with the next heat. The final is on the last."""
        pages, next_up = panels.bracket_pages(state), state.open_heats[:1]
        return next(
            (number for number, page in enumerate(pages) if next_up and next_up[0] in page), len(pages) - 1
        )

    def _home_page(self, state: Tournament) -> int:
        return len(panels.bracket_pages(state)) if state.is_over else self._bracket_page(state)

    def _turn_to(self, page: int, seconds: float) -> None:
        self.page, self._turns_at = page, self.app.time + seconds

    def _edit(self, spot: Spot) -> None:
        if self.evening:
            self.app.push(ResultEditor(self.evening, self.evening.state.view(spot)))

    def _start_heat(self, source: Source | None = None) -> None:
        self._source = source or self._source
        if self._source is None:
            self.app.push(CameraPicker(self.app, self._start_heat))
        elif self.evening:
            heat = self.evening.state.open_heats[0]
            self.app.push(HeatScreen(self.app, self.evening, heat, self._source, self._change_camera))

    def _change_camera(self) -> None:
        self.app.pop()
        self.close()
        self.app.push(CameraPicker(self.app, self._start_heat, ask=True))

    def _show_results(self, evening: Evening) -> None:
        self.app.push(ResultsScreen(self.app, evening))

    def _show_options(self, evening: Evening) -> None:
        state = evening.state
        self.app.push(OptionsScreen(state.plan, state.title, state.season, evening.amend))

    def _show_past(self) -> None:
        self.app.push(PastScreen(self.app, self._open, self._let_go))

    def _ask_for_new(self) -> None:
        last = self.evening.state if self.evening else None
        self.app.push(EntryScreen(self.app, self._chance.getrandbits(32), self._adopt, self._names, last))
        self._names = ""

    def _adopt(self, draft: Tournament) -> None:
        self.evening = Evening.drawn(draft, self.keeper)

    def _open(self, tournament: Tournament) -> None:
        if not self.evening or self.evening.state.id != tournament.id:
            self.evening = Evening(tournament, self.keeper)

    def _open_latest(self) -> None:
        kept = kept_tournaments(self.app.notify)
        self.evening = Evening(kept[0], self.keeper) if kept else None

    def _let_go(self, deleted: Tournament) -> None:
        if self.evening and self.evening.state.id == deleted.id:
            self._has_asked = False
            self._open_latest()


def _draw_up_next(ui: Widgets, state: Tournament) -> None:
    heat, *later = state.open_heats
    ui.text("Run-off" if heat.is_tied else "Up next", Box(40, 94, 396, 52), 42, theme.GOLD, bold=True)
    ui.text(state.heat_name(heat.spot), Box(40, 144, 396, 34), theme.BODY, theme.MUTED)
    rows = theme.rows(Box(44, 186, 388, 312), 4, 4)
    for player, row, colour in zip(heat.racers, rows, theme.SEAT_COLOURS, strict=False):
        ui.paragraph(state.names[player], row, 60, colour, bold=True)
    if then := next((each for each in later if len(each.racers) + len(each.awaited) > 1), None):
        names = [state.names[player] for player in then.racers] + ["a winner to come"] * bool(then.awaited)
        ui.panel(Box(40, 506, 396, 102), theme.DUSK)
        ui.paragraph(f"Then: {', '.join(names)}", Box(52, 510, 372, 94), 27)


def _draw_champion(ui: Widgets, state: Tournament) -> None:
    best = champion(state)
    draw_icon(ui, "cup", (_NEXT.centerx, 240), 220, theme.GOLD)
    words = "Every finalist has left" if best is None else state.names[best]
    ui.text("No winner" if best is None else "The winner", Box(40, 380, 396, 50), theme.LARGE, theme.MUTED)
    ui.paragraph(words, Box(44, 434, 388, 160), 64, theme.GOLD, bold=True)
