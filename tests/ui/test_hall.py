from referee import language
from referee.records.hall import Board, CardTime, GameResults
from referee.ui.hall import HallScreen
from tests.ui.driver import click, labels


def test_it_opens_at_the_marked_run_and_deleting_the_last_of_a_page_turns_back(app):
    ids = [app.hall.save_run(Board.SCREEN_RUNS, "شمال", 1, 100_900 - place) for place in range(9)]
    app.push(HallScreen(app, Board.SCREEN_RUNS, ids[-1]))
    for answer, left in (("Keep", 9), ("This entry", 8)):
        click(app, f"Delete {ids[-1]}")
        click(app, answer)
        assert len(app.hall.top(Board.SCREEN_RUNS)) == left
    assert f"Delete {ids[0]}" in labels(app)


def test_it_opens_on_a_board_with_names_and_a_name_leaves_every_board(saving_app):
    app = saving_app
    app.hall.save_game(
        1, GameResults(["北"], [CardTime("北", "cat", "Cat", 8.0), CardTime("East", "house", "House", 9.0)])
    )
    app.push(screen := HallScreen(app))
    assert screen.board is Board.FURY_WINS
    click(app, f"Delete {screen.entries[0].id}")
    for label in ("This person", "Forget them", "OK"):
        click(app, label)
    assert screen.entries == []
    click(app, "Fastest cards")
    assert [entry.name for entry in screen.entries] == ["East"]


def test_it_asks_about_an_unnamed_player_in_the_language_on_show(app):
    entry = app.hall.save_run(Board.SCREEN_RUNS, "Player 1", 1, 100)
    language.use("fr")
    app.push(HallScreen(app))
    click(app, f"Delete {entry}")
    assert "Joueur 1" in app.screens[-1].message
    click(app, "Cette personne")
    assert "Joueur 1" in app.screens[-1].title


def test_practice_has_a_board_for_each_kind_of_pieces_with_ticks_apart(app):
    for name, board, aided in (
        ("Ticks", Board.REAL_PRACTICE, True),
        ("Plain", Board.REAL_PRACTICE, False),
        ("Mouse", Board.SCREEN_PRACTICE, False),
    ):
        app.hall.save_time(board, CardTime(name, "cat", "Cat", 9.0, aided=aided))
    app.push(screen := HallScreen(app))
    for label, name in (("On screen", "Mouse"), ("Real, no ticks", "Plain"), ("Practice", "Ticks")):
        click(app, label)
        assert [entry.name for entry in screen.entries] == [name]
