from contextlib import closing
from dataclasses import replace

import pytest

from referee.cards.shipped import shipped_cards
from referee.records import schema, transfer
from referee.records.database import Database, open_records
from referee.records.games import GameRecord
from referee.records.hall import Board, CardTime, HallOfFame
from referee.records.name_changes import erase
from referee.records.people import AVATARS, Build, Games, People, Profile
from referee.rules.fury import events as ev
from referee.rules.fury.options import LEVELS, Player
from referee.rules.fury.rules import replay
from tests.records.histories import LOG, MATCH

ZOE, CAT = Profile("Zoë", "rocket", 3), Build("cat", "Cat", 31.5, 3, 2)


def play(database, winner, loser, log=LOG):
    match = replace(MATCH, players=(winner, loser))
    (record := GameRecord(database)).save(replay(match, log), log)
    return record, match


def with_zoe(database):
    people = People(HallOfFame(database))
    people.save(Profile("zoë", "cat", 0))
    people.save(ZOE)
    people.save_build("Zoë", CAT)
    play(database, Player("Zoë"), Player("Bo"))
    play(database, Player("Bo & Al"), Player("ZOË"))
    play(database, Player("Zoë"), Player("Bo"))
    return people


def has_zoe(people):
    found = people.profile("Zoë"), people.builds("zoë"), people.games("Zoë")
    return found == (ZOE, [CAT], Games(3, 2, {"Bo": (2, 1), "Al": (0, 1)}))


def test_every_avatar_is_a_card():
    assert set(AVATARS) <= {card.id for card in shipped_cards()}


def test_a_teams_game_is_each_members_and_visitors_and_stand_ins_are_nobody():
    people = with_zoe(database := Database())
    HallOfFame(database).save_time(Board.CAFE, CardTime("Visitor", "cat", "Cat", 9.0))
    assert has_zoe(people) and people.games("Al") == Games(1, 1, {"ZOË": (1, 0)})
    assert people.everyone("Player 2", "Guest", "Émile") == ["Al", "Bo", "Émile", "Zoë"]


def test_a_win_with_help_counts_and_an_overrule_takes_it_back():
    people, log = People(hall := HallOfFame(Database())), LOG[:10]
    record, match = play(hall.database, Player("Kid", handicap=LEVELS["Little"]), Player("Bo"), log)
    assert people.games("Bo") == Games(1, 0, {"Kid": (0, 1)}) and not hall.top(Board.FASTEST_CARDS)
    record.save(replay(match, log := [*log, ev.Awarded(1)]), log)
    assert people.games("Bo") == people.games("Kid") == Games(0, 0, {})


@pytest.mark.parametrize("version", range(1, schema.VERSION))
def test_the_names_in_every_earlier_version_become_profiles(tmp_path, version):
    with closing(schema.connect(path := tmp_path / "records.sqlite")) as old:
        schema.upgrade(old, 0, version)
        old.executescript(
            f"""PRAGMA application_id = {schema.APPLICATION_ID}; PRAGMA user_version = {version};
            INSERT INTO entries (board, name, name_key, played_at, score) VALUES
            ('fury-wins', 'Bo', 'bo', 5, 1), ('real-runs', 'Süd', 'süd', 6, 900)"""
        )
        before = [dict(row) for row in old.execute("SELECT * FROM entries")]
    with Database(path) as database:
        people, after = People(HallOfFame(database)), database.rows("SELECT * FROM entries")
        assert [{column: row[column] for column in before[0]} for row in after] == before
        assert people.everyone() == ["Bo", "Süd"] and people.games("Bo") == Games(1, 1, {})
        assert people.profile("Bo") == Profile("Bo", "duck", 3)


def test_a_profile_outlasts_damage_is_forgotten_whole_and_comes_back_from_an_export(user_folder):
    with open_records() as database:
        with_zoe(database)
    (user_folder / "records.sqlite").unlink()
    with open_records() as database:
        assert has_zoe(people := People(HallOfFame(database)))
        assert "15 scores were rescued" in database.notice  # Three wins and twelve cards' times.
        export = transfer.export(database)
        assert erase(database, "Zoë") == (10, True)
        assert people.everyone() == ["Al", "Bo"] and people.games("Bo") == Games(3, 1, {})
        assert not any("zoë".encode() in file.read_bytes().lower() for file in user_folder.glob("records.*"))
        assert transfer.restore(export, database).scores == 10
        assert transfer.restore(export, database).scores == 0 and has_zoe(people)
