import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.records.database import Database
from referee.records.hall import Board, CardTime, GameResults, HallOfFame
from referee.records.name_changes import erase
from referee.records.names import MAX_NAME_LENGTH, BadNameError, clean_name


@pytest.fixture
def hall():
    with Database() as database:
        yield HallOfFame(database)


def names(hall, board):
    return [entry.name for entry in hall.top(board)]


def test_real_and_on_screen_runs_are_ranked_apart_and_the_earlier_of_equals_leads(hall):
    for name, score in (("North", 100_500), ("East", 200_001), ("South", 100_500)):
        last = hall.save_run(Board.REAL_RUNS, name, score // 100_000, score)
    hall.save_run(Board.SCREEN_RUNS, "West", 9, 900_000)
    assert names(hall, Board.REAL_RUNS) == ["East", "North", "South"]
    assert names(hall, Board.SCREEN_RUNS) == ["West"]
    assert hall.rank(Board.REAL_RUNS, last) == 3


def test_a_run_keeps_one_entry_as_it_grows(hall):
    first = hall.save_run(Board.REAL_RUNS, "North", 1, 100_500)
    assert hall.save_run(Board.REAL_RUNS, "North", 2, 200_900, first) == first
    assert [(entry.levels, entry.score) for entry in hall.top(Board.REAL_RUNS)] == [(2, 200_900)]


def test_an_undone_win_leaves_the_boards(hall):
    cards = [CardTime("North", "cat", "Cat", 9.0), CardTime("East", "house", "House", 7.5)]
    hall.save_game(1, GameResults(["north"]))
    for _ in range(2):
        hall.save_game(2, won := GameResults(["North"], cards))
    assert [(entry.name, entry.score) for entry in hall.top(Board.FURY_WINS)] == [("North", 2)]
    assert names(hall, Board.FASTEST_CARDS) == ["East", "North"]
    hall.save_game(2, GameResults([], cards[:1]), won)
    assert [entry.score for entry in hall.top(Board.FURY_WINS)] == [1]
    assert names(hall, Board.FASTEST_CARDS) == ["North"]


def test_a_hinted_time_ranks_below_every_unaided_one(hall):
    hall.save_time(Board.REAL_PRACTICE, CardTime("North", "cat", "Cat", 3.0, hinted=True))
    hall.save_time(Board.REAL_PRACTICE, CardTime("East", "cat", "Cat", 30.0, splits=(1.5, 30.0)))
    assert [(entry.hinted, entry.splits) for entry in hall.top(Board.REAL_PRACTICE)] == [
        (False, (1.5, 30.0)),
        (True, ()),
    ]


def test_a_name_is_deleted_from_every_board_however_it_was_typed(hall):
    hall.save_run(Board.REAL_RUNS, "Süd", 1, 100_000)
    hall.save_game(1, GameResults(["SU\u0308D", "Nord"]))
    assert erase(hall.database, " süd ") == (2, True)
    assert names(hall, Board.REAL_RUNS) + names(hall, Board.FURY_WINS) == ["Nord"]


@pytest.mark.parametrize(
    "name", ["北", "شمال", "उत्तर", "می\u200cروم", "🧩", "'); DROP TABLE entries; --", "007"]
)
def test_any_name_comes_back_as_it_went_in(hall, name):
    hall.save_run(Board.REAL_RUNS, name, 1, 100_000)
    assert names(hall, Board.REAL_RUNS) == [name]


@given(st.text(st.characters(), max_size=30))
def test_a_clean_name_is_one_storable_line(text):
    name = clean_name(text)
    assert name.encode().decode().splitlines() == [name]
    assert clean_name(name) == name


@pytest.mark.parametrize("length", [MAX_NAME_LENGTH + 1, 10_000_000])
def test_a_name_past_the_limit_is_refused(length):
    assert clean_name("x" * MAX_NAME_LENGTH) == "x" * MAX_NAME_LENGTH
    with pytest.raises(BadNameError, match="at most 100"):
        clean_name("x" * length)
