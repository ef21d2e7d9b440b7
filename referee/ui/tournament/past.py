"""Every tournament with its champion, and each season's league table."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.records.tournaments import delete_tournament, kept_tournaments
from referee.results.league import league, season_of
from referee.results.wording import day_words, played_at, title_of
from referee.rules.tournament.standings import champion
from referee.rules.tournament.state import Tournament
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.paging import Pager
from referee.ui.theme import Box
from referee.ui.widgets import Widgets
from referee.ui.window import Screen

_PAGE_BUTTONS = Box(992, 630, 260, 66)


class PastScreen(Screen):
    """It leaves, then gives a tournament to `chosen`. `deleted` hears of each that is deleted."""

    def __init__(
        self, app: App, chosen: Callable[[Tournament], None], deleted: Callable[[Tournament], None]
    ) -> None:
        self.app, self._chosen, self._deleted = app, chosen, deleted
        self.tournaments = sorted(kept_tournaments(app.notify), key=played_at, reverse=True)
        self._pager = Pager(Box(28, 84, 1224, 530), 1, 6)

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "All tournaments")
        for each, row in self._pager.draw(ui, self.tournaments, _PAGE_BUTTONS):
            ui.panel(row)
            ui.text(title_of(each), Box(row.x + 20, row.y + 6, 440, 40), 28, align="left", bold=True)
            about = f"{day_words(each)}, {len(each.names)} players"
            ui.text(about, Box(row.x + 20, row.y + 44, 440, 30), theme.SMALL, theme.MUTED, "left")
            best, state = champion(each), "Nobody won" if each.is_over else "Not finished yet"
            words, ink = (state, theme.MUTED) if best is None else (f"Winner: {each.names[best]}", theme.GOLD)
            ui.text(words, Box(row.x + 480, row.y, 440, row.h), 28, ink, "left", bold=True)
            show, delete = theme.columns(Box(row.right - 290, row.y + 12, 276, row.h - 24), 2, 10)
            ui.button("Open", show, partial(self._open, each), size=22)
            ui.button("Delete", delete, partial(self._ask_to_delete, each), size=22)
        show_league = self._show_league if self.tournaments else None
        ui.button("League table", Box(28, 630, 420, 66), show_league, primary=True)

    def _open(self, tournament: Tournament) -> None:
        self.app.pop()
        self._chosen(tournament)

    def _show_league(self) -> None:
        self.app.push(LeagueScreen(self.tournaments))

    def _ask_to_delete(self, tournament: Tournament) -> None:
        message = f"{title_of(tournament)}, of {day_words(tournament)}, will be gone for good."
        answers = (("Keep it", None), ("Delete it", partial(self._delete, tournament)))
        self.app.push(Question("Delete this tournament?", message, answers))

    def _delete(self, tournament: Tournament) -> None:
        with self.app.saving():
            delete_tournament(tournament)
            self.tournaments.remove(tournament)
            self._deleted(tournament)


class LeagueScreen(Screen):
    """It opens on the season of the first of the `tournaments`."""

    def __init__(self, tournaments: Sequence[Tournament]) -> None:
        self._tournaments, self._pager = tournaments, Pager(Box(28, 124, 1224, 490), 1, 8)
        self._seasons = list({season.casefold(): season for season in map(season_of, tournaments)}.values())
        self._choose(self._seasons[0])

    def draw(self, ui: Widgets) -> None:
        self.header(ui, "League table")
        for heading, box in zip(("Played", "Won", "Points"), _figures(Box(28, 84, 1224, 36)), strict=True):
            ui.text(heading, box, 22, theme.MUTED, "right")
        for (rank, line), row in self._pager.draw(ui, list(enumerate(self.lines, 1)), _PAGE_BUTTONS):
            ink = theme.GOLD if rank == 1 else theme.WHITE
            ui.panel(row, radius=12)
            ui.text(str(rank), Box(row.x, row.y, 80, row.h), 26, theme.MUTED, bold=True)
            ui.text(line.name, Box(row.x + 84, row.y, 660, row.h), 30, ink, "left", bold=True)
            for figure, box in zip((line.played, line.won, line.points), _figures(row), strict=True):
                ui.text(str(figure), box, 30, ink, "right")
        if not self.lines:
            words = "No tournament of this season is finished yet."
            ui.text(words, Box(28, 320, 1224, 60), theme.LARGE, theme.MUTED)
        seasons = [(season, season) for season in self._seasons]
        ui.chooser("Season", Box(28, 630, 620, 66), seasons, self.season, self._choose)

    def _choose(self, season: str) -> None:
        self.season, self.lines, self._pager.page = season, league(self._tournaments, season), 0


def _figures(row: Box) -> list[Box]:
    return theme.columns(Box(row.right - 470, row.y, 446, row.h), 3)
