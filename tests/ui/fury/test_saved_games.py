from referee.records.games import GameRecord, unfinished_game, unfinished_games
from referee.ui.fury.flow import FuryFlow
from referee.ui.fury.game import GameScreen
from tests.records.histories import LOG, save
from tests.ui.driver import click, labels, tick_until


def test_a_seeded_game_leaves_the_unfinished_one(app):
    save(GameRecord(app.database), LOG[:11])
    app.push(FuryFlow(app, seed=7, no_camera=True))
    click(app, "Start")
    tick_until(app, lambda: len(unfinished_games(app.database)) == 2)
    assert len(unfinished_game(app.database, 1).log) == 11


def test_the_latest_game_is_discarded_and_an_earlier_one_resumed(app):
    save(GameRecord(app.database), LOG[:11])
    save(GameRecord(app.database), LOG[:1])
    app.push(FuryFlow(app, no_camera=True))
    for label in ("All saved games", "Discard", "Keep", "Discard", "Discard it", "Resume"):
        click(app, label)
    assert isinstance(app.screens[-1], GameScreen) and list(unfinished_games(app.database)) == [1]
    assert list(app.screens[-1].session.view.log[:11]) == LOG[:11]


def test_a_game_that_cannot_be_read_blocks_no_other(app):
    for _ in range(2):
        save(GameRecord(app.database), LOG[:6])
    app.database.rows("UPDATE games SET setup = '[' WHERE id = 2")
    app.push(FuryFlow(app, no_camera=True))
    app.tick()
    assert labels(app).count("Discard") == 2
    click(app, "New game")
    assert "Start" in labels(app)
