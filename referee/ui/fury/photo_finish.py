"""After each race: the card, the winner and each close rival side by side, and the moments before."""

from collections import defaultdict
from functools import partial

import pygame

from referee.modes.fury.commentary import outcome
from referee.modes.fury.standings import Shot
from referee.modes.fury.view import GameView
from referee.records.export import duration
from referee.rules.fury.state import Phase
from referee.sources.film import FilmFrame
from referee.ui import theme
from referee.ui.cardface import draw_card, draw_card_back
from referee.ui.fury.announcer import draw_banner
from referee.ui.fury.shots import draw_shot, upright
from referee.ui.fury.turn import BOARD, line
from referee.ui.picture import PictureView
from referee.ui.theme import Box
from referee.ui.widgets import Action, Widgets

_TILES = Box(BOARD.x, 178, BOARD.w, 392)
_CLOCK_WIDTH = 190


class PhotoFinish:
    """`steps_back` counts frames of the film from the finish. `linger` is run when someone steps."""

    def __init__(self, linger: Action) -> None:
        self.steps_back = 0
        self._linger = linger
        self._pictures: dict[int, PictureView] = defaultdict(PictureView)
        self._turned: dict[int, tuple[object, Shot]] = {}

    def draw(self, ui: Widgets, view: GameView) -> None:
        state, standings = view.state, view.standings
        first = state.race.first
        draw_banner(
            ui,
            Box(BOARD.topleft, (BOARD.w - _CLOCK_WIDTH - 10, 84)),
            outcome(state),
            first[0] if len(first) == 1 else None,
        )
        clock = Box(BOARD.right - _CLOCK_WIDTH, BOARD.y, _CLOCK_WIDTH, 84)
        ui.panel(clock, radius=20)
        ui.clock(state.race.seconds, clock.inflate(-24, 0), 60)
        shown = sorted(
            standings.shots, key=lambda p: (p not in first, abs(standings.behind.get(p, float("inf"))))
        )
        card, *tiles = _layout(len(shown))
        if view.card:
            draw_card(ui, view.card, card, cuts=True)
        else:
            draw_card_back(ui, state.colour, card)
        for player, tile in zip(shown, tiles, strict=False):
            self._draw_build(ui, view, player, tile)
        if state.phase is Phase.RESULT:
            ui.text(self._caption(view), line(574, 44), 28, theme.GOLD)

    def draw_steps(self, ui: Widgets, view: GameView, box: Box) -> None:
        earlier, later = theme.columns(box, 2, 10)
        may_rewind = self.steps_back < len(view.standings.film)
        ui.button("Earlier", earlier, partial(self._step, 1) if may_rewind else None, pygame.K_LEFT, size=24)
        ui.button(
            "Later", later, partial(self._step, -1) if self.steps_back else None, pygame.K_RIGHT, size=24
        )

    def _step(self, frames: int) -> None:
        self.steps_back += frames
        self._linger()

    def _frame(self, view: GameView) -> FilmFrame | None:
        film = view.standings.film
        return film[-self.steps_back] if 0 < self.steps_back <= len(film) else None

    def _upright(self, player: int, shot: Shot, frame: FilmFrame | None) -> Shot:
        """Each picture is turned once, not each time that the screen is drawn."""
        made_from = shot.verdict, frame
        if player not in self._turned or self._turned[player][0] != made_from:
            self._turned[player] = made_from, upright(shot, frame.decode() if frame else None)
        return self._turned[player][1]

    def _caption(self, view: GameView) -> str:
        if (frame := self._frame(view)) and view.standings.won_at is not None:
            return f"{view.standings.won_at - frame.time:.1f} s before the finish"
        is_helped = any(card.helped for card in view.state.won if card.draw == len(view.state.drawn))
        return " · ".join(filter(None, [_margin(view), "With help, so no record" * is_helped]))

    def _draw_build(self, ui: Widgets, view: GameView, player: int, tile: Box) -> None:
        ui.panel(tile)
        inner = tile.inflate(-16, -16)
        if tile.w > 1.4 * tile.h:
            room = Box(inner.topleft, (inner.w * 0.56, inner.h))
            words = Box(room.right + 8, inner.y, inner.w - room.w - 8, inner.h)
        else:
            room = Box(inner.topleft, (inner.w, inner.h - 112))
            words = Box(inner.x, room.bottom + 4, inner.w, 108)
        frame = self._frame(view)
        shot = self._upright(player, view.standings.shots[player], frame)
        draw_shot(ui, self._pictures[player], shot, room, is_marked=frame is None)
        name = view.state.names((player,))
        ui.text(name, Box(words.topleft, (words.w, 38)), 30, theme.SEAT_COLOURS[player], bold=True)
        if frame is None:
            ui.paragraph(_finding(view, player), Box(words.x, words.y + 38, words.w, words.h - 38), 24)
        if player in view.state.race.first:
            ui.frame(tile, theme.SEAT_COLOURS[player], 4, 16)


def _layout(builds: int) -> list[Box]:
    """The card's box, and then one for each build."""
    if builds == 0:
        return [line(_TILES.y, _TILES.h, 400)]
    if builds < 3:
        return theme.columns(_TILES, builds + 1, 10)
    grid = Box(_TILES.x + 210, _TILES.y, _TILES.w - 210, _TILES.h)
    tiles = [tile for row in theme.rows(grid, 2, 10) for tile in theme.columns(row, 2, 10)]
    return [Box(_TILES.x, _TILES.centery - 135, 200, 270), *tiles]


def _finding(view: GameView, player: int) -> str:
    verdict, behind = view.standings.shots[player].verdict, view.standings.behind.get(player)
    fault = "" if verdict.accepted else verdict.message
    if behind is None:
        return fault or "Right, but just behind"
    if not behind:
        return f"Done in {duration(view.state.race.seconds)}" if player in view.state.race.first else "Done"
    return f"{fault} Done {abs(behind):.2f} s {'later' if behind > 0 else 'sooner'}".strip()


def _margin(view: GameView) -> str:
    state, race = view.state, view.state.race
    if race.awarded:
        return "By the players' decision"
    if not race.first:
        return "Nobody finished"
    if len(race.first) > 1:
        return "A card each" if state.takers else "A new card decides"
    if race.leaders and race.leaders != race.first:
        return "Won within the extra seconds"
    gaps = [gap for player, gap in view.standings.behind.items() if player not in race.first]
    if gaps and min(gaps) <= 0 and state.extra_seconds(race.first[0]):
        return "Won within the extra seconds"
    return "" if not gaps else f"Won by {min(gaps):.2f} s" if min(gaps) > 0 else "First to make a good call"
