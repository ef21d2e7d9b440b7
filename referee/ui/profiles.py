"""Everyone who is remembered, and a page for each: their games, rivals, bests and collection."""

from functools import partial

from referee.cards.library import all_cards
from referee.cards.names import card_title
from referee.errors import RefereeError
from referee.language import number, shown_name, tr
from referee.modes.acquaintances import known_names
from referee.modes.fury.regulars import SECTION, Regulars
from referee.modes.renaming import rename_person
from referee.records.export import duration
from referee.records.hall import Board
from referee.records.names import MAX_NAME_LENGTH, name_key
from referee.records.people import Games
from referee.records.tournaments import kept_tournaments
from referee.rules.fury.options import Handicap, Player
from referee.rules.tournament.standings import champion, took_part
from referee.ui import theme
from referee.ui.app import App
from referee.ui.dialogs import Question
from referee.ui.forgetting import ask_to_forget
from referee.ui.fury.naming import level_button, level_words
from referee.ui.kit import Button, Column, Grid, Icon, Pages, Panel, Part, Row, Space, Text, Title
from referee.ui.name_entry import NameEntry
from referee.ui.people import avatar, avatar_button, kept_name, people_grid
from referee.ui.window import Screen

_RIVALS = 6
_TIMED = (Board.FASTEST_CARDS, Board.REAL_PRACTICE, Board.SCREEN_PRACTICE)


class ProfilesScreen(Screen):
    def __init__(self, app: App) -> None:
        self.app, self._pages = app, Pages(15)

    def enter(self) -> None:
        self._names = known_names(self.app.keeper)

    def layout(self) -> Part:
        app = self.app
        people = people_grid(app, self._pages, self._names, lambda name: app.push(ProfileScreen(app, name)))
        return self.titled(tr("Players"), people, Row(Space(), self._pages.turner(self._names)))


class ProfileScreen(Screen):
    """A tournament counts as one game."""

    def __init__(self, app: App, name: str) -> None:
        self.app, self.name, self._regulars = app, name, app.settings.read(SECTION, Regulars())
        self.games, self._best_time, self._best_run, self._solved = Games(0, 0, {}), None, 0, 0
        with app.saving():
            games, builds = app.keeper.people.games(name), app.keeper.people.builds(name)
            titles = [
                champion(each) == player
                for each in kept_tournaments(lambda fault: None)
                for player in took_part(each)
                if each.is_over and name_key(each.names[player]) == name_key(name)
            ]
            self.games = Games(games.played + len(titles), games.won + sum(titles), games.against)
            entries = [
                entry for board in Board if board is not Board.CAFE for entry in app.hall.history(board, name)
            ]
            times = (entry for entry in entries if entry.board in _TIMED and not entry.hinted)
            self._best_time = min(times, key=lambda entry: entry.seconds or 0, default=None)
            self._best_run = max(
                (entry.levels or 0 for entry in entries if entry.board.is_of_runs), default=0
            )
            solved = {each.card_id for each in entries if each.board is not Board.FASTEST_CARDS}
            solved |= {build.card_id for build in builds}
            self._solved = sum(card.id in solved for card in all_cards())

    def layout(self) -> Part:
        app, level, best = self.app, self._regulars.handicap(self.name), self._best_time
        who = Column(
            avatar_button(app, self.name, 200),
            level_button(level, self._change_level, theme.BODY),
            Text(level_words(level), 21, theme.MUTED, grow=1),
            Button(tr("Correct a name"), self._ask_for_name, size=21),
            Button(tr("Forget a person"), partial(ask_to_forget, app, self.name, app.pop), size=21),
            width=300,
        )
        figures = (
            _figure("pieces", number(self.games.played), tr("Games played")),
            _figure("cup", number(self.games.won), tr("Games won")),
            _figure("tick", number(self._solved), tr("Cards collected")),
            _figure("right", number(self._best_run), tr("Most levels in a run")),
            best is not None
            and _figure(
                "star",
                duration(best.seconds or 0),
                tr("Best time: {card}", card=card_title(best.card_id, best.card_name or "")),
            ),
        )
        rivals = sorted(self.games.against.items(), key=lambda each: -sum(each[1]))[:_RIVALS]
        against = Panel(
            Title(tr("Head to head"), theme.BODY, theme.MUTED),
            Grid((self._rival(name, *wins) for name, wins in rivals), 1, _RIVALS, grow=1),
            grow=1,
        )
        return self.titled(self.name, Row(who, Grid(figures, 1, 5, grow=1), against, gap=18, grow=1))

    def _rival(self, name: str, won: int, lost: int) -> Part:
        return Row(
            avatar(self.app, self.name, 52),
            Title(f"{won} : {lost}", colour=theme.GOLD, width=110),
            avatar(self.app, name, 52),
            Title(shown_name(name), theme.BODY, align="left", grow=1),
        )

    def _ask_for_name(self) -> None:
        self.app.push(NameEntry(tr("The right name"), self.name, self._rename, MAX_NAME_LENGTH))

    def _rename(self, typed: str) -> None:
        app, name = self.app, kept_name(typed)
        try:
            rename_person(self.name, name, app.keeper)
        except RefereeError as error:
            app.push(Question(tr("The name was not changed"), str(error)))
        else:
            self.leave(lambda: app.push(ProfileScreen(app, name)))

    def _change_level(self, level: Handicap) -> None:
        self._regulars = self._regulars.knowing(
            [Player(self.name, (), level, self._regulars.side(self.name))]
        )
        self.app.keep(SECTION, self._regulars)


def _figure(icon: str, value: str, meaning: str) -> Part:
    words = Column(
        Title(value, 40, align="left"), Text(meaning, 21, theme.MUTED, "left", lines=1), gap=0, grow=1
    )
    return Row(Icon(icon, 56, theme.GOLD), words, fill=theme.PANEL, pad=(20, 6), gap=20)
