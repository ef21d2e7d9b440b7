import json
import unicodedata
from dataclasses import replace
from datetime import datetime
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.arrays import Region
from referee.errors import StorageError
from referee.modes.acquaintances import known_names
from referee.modes.forgetting import Forgotten, forget
from referee.modes.fury import regulars
from referee.modes.renaming import rename_person
from referee.modes.scorekeeper import Scorekeeper
from referee.records import tournaments
from referee.records.database import Database, open_for_play
from referee.records.games import GameRecord, unfinished_game
from referee.records.hall import Board, CardTime, HallOfFame
from referee.records.names import BadNameError, Renaming, clean_name, name_key
from referee.records.people import Profile
from referee.records.transfer import export, restore
from referee.rules.fury import events as ev
from referee.rules.fury.options import Player
from referee.rules.fury.rules import replay
from referee.rules.tournament.moves import begin
from referee.rules.tournament.state import Plan
from referee.settings import Settings
from referee.table.reports import Seat
from referee.table.setup.profile import TableProfile, load_profile, save_profile
from tests.records.histories import LOG, MATCH

NOON = datetime(2027, 3, 1, 12).timestamp()


@pytest.fixture
def database():
    with open_for_play() as opened:
        yield opened


def play(database, players, log):
    GameRecord(database).save(replay(replace(MATCH, players=players), log), log)


def holders(files, name):
    spellings = {name, name.upper(), name_key(name), unicodedata.normalize("NFD", name)}
    spellings |= {json.dumps(each)[1:-1] for each in spellings}
    forms = [each.encode(encoding) for each in spellings for encoding in ("utf-8", "utf-16-le")]
    return {label for label, content in files.items() if any(form in content for form in forms)}


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def leave_everywhere(name, database, folder):
    team = f"{name} & Tesk"
    play(database, (Player(team, (name, "Tesk")), Player("Bo")), LOG[:6])
    play(
        database,
        (Player("Cy"), Player("Bo")),
        [*LOG[:6], ev.Joined(0, Player(f" {name.upper()}")), ev.Renamed(2, name)],
    )
    play(database, (Player(name), Player("Bo")), LOG[:11])
    (folder / "settings.ini").write_text(
        f"; {name} likes it quiet\n[general]\nmuted = yes ; for {name}\n", "utf-8"
    )
    Settings().prefer(player=name)
    Settings().write(regulars.SECTION, regulars.Regulars(little=(name, "Bo"), expert_side=(team,)))
    save_profile(TableProfile(640, 480, (Seat("Bo", Region(0, 0, 9, 9)), Seat(name, Region(9, 9, 9, 9)))))
    tournaments.save_tournament(begin([name, team, "Bo"], Plan(), 1))
    (folder / "logs").mkdir()
    for file, content in {
        "records.sqlite.damaged-1": bytes(16) + database.path.read_bytes()[16:],
        "settings.ini.damaged-1": f"player {name}".encode("utf-16"),
        "table.json.damaged-1": (folder / "table.json").read_bytes()[:-9],
        "tournaments/a.json.damaged-1": f'["{name}'.encode(),
        ".table.json.999999999.part": name.encode(),
        "logs/referee.log": f"KeyError: '{name}'\nAnother fault\n".encode(),
    }.items():
        (folder / file).write_bytes(content)


@pytest.mark.parametrize("name", ["Quillon Varga", "Zoé O'Neil", "李明东"])
def test_no_file_and_no_new_export_holds_the_name(database, user_folder, name):
    leave_everywhere(name, database, user_folder)
    (user_folder / "table.json.damaged-2").write_text('{"name": "Bo"')
    assert len(holders(files_in(user_folder), name)) == 11
    assert forget(f" {name.upper()} ", database, Settings()) == Forgotten(2, True)
    assert not holders(files_in(user_folder), name)
    with ZipFile(export(database)) as packed:
        assert not holders({each: packed.read(each) for each in packed.namelist()}, name)
    assert (user_folder / "table.json.damaged-2").exists()
    assert forget(name, database, Settings()) == Forgotten(0, False)


def test_everyone_else_keeps_what_they_had_and_the_games_go_on(database, user_folder):
    leave_everywhere("Quillon", database, user_folder)
    forget("Quillon", database, settings := Settings())
    assert settings.preferences.muted and settings.preferences.player == "Player 1"
    assert settings.read(regulars.SECTION, regulars.Regulars()) == regulars.Regulars(little=("Bo",))
    assert [seat.name for seat in load_profile().seats] == ["Bo", "Player 2"]
    assert sorted(tournaments.saved_tournament().names) == ["Bo", "Guest 1", "Guest 1 & Tesk"]
    assert "Another fault" in (user_folder / "logs/referee.log").read_text()
    assert [len(unfinished_game(database, each).log) for each in (1, 2, 3)] == [6, 8, 11]
    saved = unfinished_game(database, 3)
    GameRecord(database, saved).save(replay(saved.state.match, LOG[:16]), LOG[:16])
    times = [(each.name, each.seconds) for each in HallOfFame(database).top(Board.FASTEST_CARDS)]
    assert times == [("Guest 1 & Tesk", 9.5), ("Cy", 9.5), ("Guest 1", 11.5)]


def test_no_corner_of_a_large_file_keeps_it(database, user_folder):
    hall, chance = HallOfFame(database), Random(1)
    with database.transaction():
        for number in range(3000):
            name = "Quillon" if number % 7 == 0 else f"{chance.choice('PQR')}{number}"
            hall.save_run(Board.REAL_RUNS, name, 1, chance.randrange(999))
    forget("Quillon", database, Settings())
    assert not holders(files_in(user_folder), "Quillon")


def test_their_cafe_pictures_go_and_nobody_elses(database, user_folder):
    for name, after in (("Quillon", 0), ("Bo", 60), ("Quillon", 120), ("Quillon", 180)):
        HallOfFame(database, lambda after=after: NOON + after).save_time(
            Board.CAFE, CardTime(name, "a", "A", 9)
        )
    (folder := user_folder / "cafe-pictures").mkdir()
    for name in ("120001-1", "120100-2", "120200-77", "150300-4", "mine"):
        (folder / f"2027-03-01-{name}.jpg").touch()
    forget("Quillon", database, Settings())
    assert sorted(file.stem[11:] for file in folder.iterdir()) == ["120100-2", "mine"]


def test_only_an_older_export_brings_them_back(database):
    HallOfFame(database).save_run(Board.REAL_RUNS, "Quillon", 1, 5)
    path, older = export(database), database.path.read_bytes()
    forget("Quillon", database, Settings())
    database.close()
    database.path.write_bytes(older)
    with open_for_play() as again:
        assert not HallOfFame(again).top(Board.REAL_RUNS) and b"Quillon" not in again.path.read_bytes()
        assert restore(path, again).scores == 1


def test_a_file_that_cannot_be_changed_is_named_after_the_rest_are_done(database, user_folder):
    leave_everywhere("Quillon", database, user_folder)
    (user_folder / "table.json").write_text('{"version": 9, "name": "Quillon"}')
    with pytest.raises(StorageError, match=r"table\.json was saved by a newer"):
        forget("Quillon", database, Settings())
    assert holders(files_in(user_folder), "Quillon") == {"table.json"}


def test_records_that_cannot_be_saved_are_not_said_to_have_forgotten():
    with pytest.raises(StorageError, match="Nothing was deleted"):
        forget("Quillon", Database(), Settings())


@pytest.mark.parametrize("to", ["Quillón", "QUILLON"])
def test_a_renamed_person_keeps_everything(database, user_folder, to):
    leave_everywhere("Quillon", database, user_folder)
    people = (keeper := Scorekeeper(hall := HallOfFame(database), settings := Settings())).people
    play(database, (Player("quillon"), Player("Bo")), LOG)
    hall.save_time(Board.CAFE, CardTime("Quillon", "a", "A", 9))
    games, older, looks = people.games("Quillon"), export(database), keeper.profile("Quillon")
    rename_person("Quillon", to, keeper)
    assert known_names(keeper) == ["Bo", "Cy", to, "Tesk"] and keeper.player == to
    assert people.games(to) == games and games.won == 1
    assert keeper.profile(to) == Profile(to, looks.avatar, looks.colour)
    assert settings.read(regulars.SECTION, regulars.Regulars()).little == (to, "Bo")
    assert [seat.name for seat in load_profile().seats] == ["Bo", to]
    assert set(tournaments.saved_tournament().names) == {"Bo", to, f"{to} & Tesk"}
    assert unfinished_game(database, 1).state.player(0).members == (to, "Tesk")
    assert unfinished_game(database, 2).state.player(2).name == to
    assert hall.top(Board.CAFE)[0].name == "Quillon"
    assert restore(older, database).scores == 0 and people.games(to) == games


@pytest.mark.parametrize("to", ["bo", "Tesk", "Player 2", "Al & Jo", " "])
def test_a_name_that_is_taken_or_is_not_one_persons_changes_nothing(database, user_folder, to):
    leave_everywhere("Quillon", database, user_folder)
    before = files_in(user_folder)
    with pytest.raises(BadNameError, match=r"Another player is called|one person"):
        rename_person("Quillon", to, Scorekeeper(HallOfFame(database), Settings()))
    assert files_in(user_folder) == before


NAMES = st.text("aAb1 ", min_size=1, max_size=4).map(clean_name) | st.sampled_from(["Guest 1", "Guest 2"])


@given(NAMES, st.lists(NAMES, min_size=1, max_size=4))
def test_a_stand_in_takes_only_that_persons_place_and_nobody_elses_name(name, members):
    replaced = Renaming.to_a_guest(name, members)(" & ".join(members)).split(" & ")
    for old, new in zip(members, replaced, strict=True):
        is_new = name_key(new) not in map(name_key, [name, *members])
        assert is_new if name_key(old) == name_key(name) else new == old
