"""Every tournament with its champion, and each season's league table."""

from collections.abc import Callable, Sequence
from functools import partial

from referee.language import tr, tr_n
from referee.modes.tournament.script import name_of
from referee.records.tournaments import delete_tournament, kept_tournaments
from referee.results.league import league, season_of
from referee.results.wording import day_words, played_at, title_of
from referee.rules.tournament.standings import champion
from referee.rules.tournament.state import Tournament
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.kit import Button, Chooser, Column, Pages, Part, Row, Space, Text, Title
from referee.ui.theme import Colour
from referee.ui.window import Screen


class PastScreen(Screen):
    """It leaves, then gives a tournament to `chosen`. `deleted` hears of each that is deleted."""

    def __init__(
        self, app: App, chosen: Callable[[Tournament], None], deleted: Callable[[Tournament], None]
    ) -> None:
        self.app, self._chosen, self._deleted, self._pages = app, chosen, deleted, Pages(6)
        self.tournaments = sorted(kept_tournaments(app.notify), key=played_at, reverse=True)

    def layout(self) -> Part:
        kept = self.tournaments
        show = Button(
            tr("League table"), (lambda: self.app.push(LeagueScreen(kept))) if kept else None, primary=True
        )
        foot = Row(show, Space(), self._pages.turner(kept))
        return self.titled(tr("All tournaments"), self._pages.grid(kept, self._row), foot)

    def _row(self, each: Tournament) -> Part:
        about = tr_n("{day}, {n} player", "{day}, {n} players", len(each.names), day=day_words(each))
        words, ink = tr("Nobody won") if each.is_over else tr("Not finished yet"), theme.MUTED
        if (best := champion(each)) is not None:
            words, ink = tr("Winner: {name}", name=name_of(each, best)), theme.GOLD
        return Row(
            Column(
                Title(title_of(each), 28, align="left"), Text(about, 20, theme.MUTED, "left"), gap=0, grow=1
            ),
            Title(words, 28, ink, "left", grow=1),
            Button(tr("Open"), partial(self.leave, partial(self._chosen, each)), size=22),
            Button(tr("Delete"), partial(self._ask_to_delete, each), size=22),
            fill=theme.PANEL,
            pad=(16, 10),
        )

    def _ask_to_delete(self, tournament: Tournament) -> None:
        def delete() -> None:
            with self.app.saving():
                delete_tournament(tournament)
                self.tournaments.remove(tournament)
                self._deleted(tournament)

        words = tr(
            "{title}, of {day}, will be gone for good.", title=title_of(tournament), day=day_words(tournament)
        )
        self.app.push(Question.before_deleting(tr("Delete this tournament?"), words, delete))


class LeagueScreen(Screen):
    """It opens on the season of the first of the `tournaments`."""

    def __init__(self, tournaments: Sequence[Tournament]) -> None:
        self._tournaments = tournaments
        self._seasons = {season.casefold(): (season, season) for season in map(season_of, tournaments)}
        self._choose(next(iter(self._seasons.values()))[0])

    def layout(self) -> Part:
        lines = [
            (rank, each.name, each.played, each.won, each.points) for rank, each in enumerate(self.lines, 1)
        ]
        head = "", "", tr("Played", context="tournaments"), tr("Won", context="tournaments"), tr("Points")
        rows = self._pages.grid(lines, _league_row, empty=tr("No tournament of this season is finished yet."))
        season = Chooser(tr("Season"), list(self._seasons.values()), self.season, self._choose, grow=1)
        foot = Row(season, Space(), self._pages.turner(lines))
        return self.titled(tr("League table"), _league_row(head, 22, None), rows, foot)

    def _choose(self, season: str) -> None:
        self.season, self.lines, self._pages = season, league(self._tournaments, season), Pages(8)


def _league_row(cells: Sequence[object], size: float = 30, fill: Colour | None = theme.PANEL) -> Part:
    rank, name, *figures = map(str, cells)
    cell = partial(Title, size=size, colour=theme.GOLD if rank == "1" else theme.WHITE)
    numbers = (cell(each, align="right", width=150) for each in figures)
    return Row(cell(rank, width=50), cell(name, align="left", grow=1), *numbers, fill=fill, pad=(20, 0))
