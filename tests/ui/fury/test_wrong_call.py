import json

import pygame
from click.testing import CliRunner

from referee.cli.main import program
from referee.rules.fury.state import Phase
from tests.ui.driver import click, labels, press
from tests.ui.fury.family import first_race, reach

OFFER = "That call was wrong"


def test_one_press_saves_an_overruled_call_which_race_then_replays(app, user_folder, monkeypatch):
    table, card = first_race(app)
    table.players[1].place(card, at=table.now() + 1)
    won_at = reach(app, Phase.RESULT).photos.won_at
    assert OFFER not in labels(app)
    press(app, pygame.K_1)
    app.tick()
    assert OFFER in labels(app) and not (user_folder / "wrong-calls").exists()

    user_folder.mkdir(exist_ok=True)
    (user_folder / "wrong-calls").touch()
    click(app, OFFER)
    assert "Cannot write" in app.notices[-1]
    (user_folder / "wrong-calls").unlink()
    press(app, pygame.K_c)
    (folder,) = (user_folder / "wrong-calls").iterdir()
    assert str(folder) in app.screens[-1].message
    click(app, "OK")
    app.tick()
    assert "Next card" in labels(app) and OFFER not in labels(app)

    monkeypatch.chdir(folder)
    replayed = json.loads(CliRunner().invoke(program, (folder / "replay.txt").read_text().split()[1:]).stdout)
    starts_at = json.loads((folder / "call.json").read_text())["starts_at"]
    assert (replayed["winner"], starts_at + replayed["seconds"]) == ("2", won_at)
    last = json.loads((folder / "trace.jsonl").read_text().splitlines()[-1])
    assert [(each["seat"], each["time"]) for each in last["finishes"]] == [("2", won_at)]
