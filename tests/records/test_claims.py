import sys
from datetime import date
from zipfile import ZipFile

import pytest

from referee.errors import StorageError
from referee.modes.forgetting import forget
from referee.records import claims, staff_pin
from referee.records.database import open_for_play
from referee.records.hall import Board, CardTime, HallOfFame
from referee.records.transfer import export, restore
from referee.settings import Settings

TYPED = "Quillon'); --"


@pytest.fixture
def hall():
    """With one time, whose typed name is waiting."""
    with open_for_play() as database:
        hall = HallOfFame(database)
        built = CardTime("Calm Fox", "cat", "Cat", 9, daily="2027-03-01", claim="K7QM")
        hall.rename(hall.save_time(Board.CAFE, built), TYPED, "Calm Fox")
        yield hall


def state(database):
    return [(each.name, each.public_name, each.prize_given) for each in HallOfFame(database).top(Board.CAFE)]


def held_in(folder):
    return b"".join(file.read_bytes() for file in folder.rglob("records.*")).lower()


def test_a_waiting_name_and_a_given_prize_outlast_a_restore_and_a_rescue(hall):
    database, kept = hall.database, [(TYPED, "Calm Fox", True)]
    ungiven = export(database)
    claims.mark_prize(database, 1, True)
    given = export(database)
    restore(ungiven, database)
    assert state(database) == kept
    claims.mark_prize(database, 1, False)
    restore(given, database)
    assert state(database) == kept
    hall.delete_entry(1)
    restore(given, database)
    assert state(database) == kept
    database.close()
    database.path.write_bytes(b"damaged")
    with open_for_play() as rescued:
        assert state(rescued) == kept and claims.days_with_times(rescued) == [date(2027, 3, 1)]


def test_a_refused_name_is_not_kept(hall, user_folder):
    assert claims.waiting_names(hall.database) == [TYPED] and b"quillon" in held_in(user_folder)
    claims.refuse_name(hall.database, TYPED)
    assert state(hall.database) == [("Calm Fox", "Calm Fox", False)]
    assert not claims.waiting_names(hall.database) and b"quillon" not in held_in(user_folder)


def test_a_waiting_name_can_be_forgotten(hall, user_folder):
    assert forget(TYPED, hall.database, Settings()).scores == 1
    assert not claims.waiting_names(hall.database) and b"quillon" not in held_in(user_folder)


def test_the_pin_is_hashed_private_and_in_no_export(hall, user_folder):
    staff_pin.set_pin("80417263")
    file = user_folder / staff_pin.FILE_NAME
    assert staff_pin.is_the_pin("80417263") and not staff_pin.is_the_pin("8041726")
    assert b"80417263" not in file.read_bytes()
    assert sys.platform == "win32" or not file.stat().st_mode & 0o077
    with ZipFile(export(hall.database)) as packed:
        assert not any(b"digest" in packed.read(name) for name in packed.namelist())


@pytest.mark.parametrize("content", [b"", b"\xff", b"[]", b'{"version": 2, "salt": "", "digest": ""}'])
def test_a_damaged_pin_lets_nobody_in(user_folder, content):
    user_folder.mkdir()
    (user_folder / staff_pin.FILE_NAME).write_bytes(content)
    assert staff_pin.has_pin()
    with pytest.raises(StorageError, match="Reset it"):
        staff_pin.is_the_pin("1234")
