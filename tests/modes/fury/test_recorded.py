import json
from itertools import islice

import pytest
from click.testing import CliRunner

from referee.cards.card import Deck
from referee.cli.main import program
from referee.modes.fury.live import LiveGame
from referee.modes.fury.recorded import find_lineup, host_for
from referee.modes.fury.session import GameSession
from referee.modes.fury.transcript import Transcriber, transcript_path
from referee.records.export import terminal_duration
from referee.rules.fury import events as ev
from referee.rules.fury.options import HouseRules, Match
from referee.rules.fury.state import Phase
from referee.simulator.arranging import Mistake
from referee.simulator.set_up import learned_seats
from tests.modes.fury.party import PAIR, Party, small_table


def play(*arguments):
    return CliRunner().invoke(program, ["play", *map(str, arguments)])


def test_a_video_alone_is_refereed_with_the_cards_of_its_seed(tmp_path):
    with small_table(duration=25) as table:
        table.record(tmp_path / "game.mkv")
        host, races = host_for(find_lineup(table), HouseRules(), seed=7), []
        for view in map(host.step, table):
            if view.running and view.running.started_at not in races:
                table.players[len(races) % 2].place(view.card, at=view.running.started_at + 1)
                races.append(view.running.started_at)
    first = host.session.state.drawn[0].card_name
    calls = play("--source", tmp_path / "game.mkv", "--seed", 7).stdout
    assert f"The card is {first}, Fan side.\n  Player 1 wins the card in 1.0 s." in calls
    assert calls.endswith("Player 1: 1 card, Player 2: 1 card\n")


def test_a_recorded_game_replays_with_its_moves_and_fresh_calls(tmp_path, user_folder):
    video = tmp_path / "game.mkv"
    with small_table() as table:
        party = Party(table)
        party.do(ev.Undone())
        table.record(video)
        party.step = Transcriber(party.session, transcript_path(video)).step
        party.wait(0.25)
        party.do(ev.FirstRoller(1))
        card = party.deal(Deck.RED)
        party.players[0].place(card, mistake=Mistake.MOVED)
        party.wait(0.5)
        party.call_done(0)
        party.players[1].place(card, at=table.now() + 2)
        party.until(Phase.RESULT)
        party.wait(1)
    lines = play("--source", video).stdout.splitlines()
    assert lines[:2] == ["Right rolls red: Objects & Shapes.", f"  The card is {card.name}, Fan side."]
    assert lines[2].startswith("  Wrong call by Left at 0.5 s.")
    assert lines[3:] == ["  Right wins the card in 2.5 s.", "Left: 0 cards, Right: 1 card"]
    assert "Finished" not in transcript_path(video).read_text()
    assert not user_folder.exists()


@pytest.mark.parametrize(
    ("moves", "more", "complaint"),
    [
        (None, (), "must open with each player's square"),
        (None, ("--record", "again.mkv"), "Leave out --record"),
        ("[", (), "Move it away"),
        (json.dumps({"version": 9}), (), "newer version"),
    ],
)
def test_a_recording_that_cannot_be_refereed_gets_one_clear_line(tmp_path, moves, more, complaint):
    with small_table(duration=0.5) as table:
        table.record(video := tmp_path / "short.mkv")
        list(table)
    if moves:
        transcript_path(video).write_text(moves)
    result = play("--source", video, *more)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert complaint in result.stderr


def test_a_replay_stops_its_clock_where_the_camera_was_lost(tmp_path):
    with small_table() as table:
        party = Party(table)
        party.do(ev.Undone())
        table.record(video := tmp_path / "game.mkv")
        party.step = Transcriber(party.session, transcript_path(video)).step
        party.wait(0.25)
        party.do(ev.FirstRoller(1))
        card = party.deal()
        party.wait(1)
        table.unplug(3)
        party.players[1].place(card, at=table.now() + 4)
        party.until(Phase.RESULT)
        party.wait(1)
    assert party.state.race.seconds < 2.5
    assert (
        f"Right wins the card in {terminal_duration(party.state.race.seconds)}."
        in play("--source", video).stdout
    )


def test_a_newcomers_seat_is_in_the_recording(tmp_path):
    video = tmp_path / "game.mkv"
    with small_table() as table:
        session = GameSession(Match(PAIR[:1], HouseRules(), 1), learned_seats(table)[:1])
        table.record(video)
        live = LiveGame(session, Transcriber(session, transcript_path(video)).step)
        live.dwell = dict.fromkeys((Phase.BIRTHDAY, Phase.ROLL, Phase.SIDE), 2.0)
        for frame in islice(table, 80):
            if live.lookout.offer:
                live.admit(live.lookout.offer)
            was_racing, view = session.state.is_racing, live.step(frame)
            if view.state.is_racing and not was_racing:
                table.players[1].place(view.card, at=view.running.started_at + 1)
            if view.state.won:
                break
    lines = play("--source", video).stdout.splitlines()
    assert "Player 2 joins." in lines
    assert lines[-2:] == ["  Player 2 wins the card in 1.0 s.", "Left: 0 cards, Player 2: 1 card"]
