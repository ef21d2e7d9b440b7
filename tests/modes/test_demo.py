from referee.modes.demo import call_demo_game, call_sample_race
from referee.rules.fury import events as ev
from referee.rules.fury.state import Phase
from referee.simulator.samples import load_samples


def test_the_sample_race_is_called_for_its_winner():
    lines = []
    call_sample_race(lines.append)
    assert lines[1].startswith(f"  {load_samples().race.winner} finishes in")


def test_the_demo_is_a_whole_game_for_four_with_a_triple_and_a_wrong_call(user_folder):
    lines = []
    session = call_demo_game(lines.append, fps=3)
    kinds = {type(event) for event in session.view.log}
    assert (session.state.phase, len(session.state.seats)) == (Phase.OVER, 4)
    assert {ev.TripleCalled, ev.ColourPicked, ev.WrongCall} <= kinds
    assert not {ev.Awarded, ev.Unclaimed} & kinds
    assert lines[-2] == "South wins the game!"
    assert lines[-1] == "North: 1 card, East: 0 cards, South: 5 cards, West: 1 card"
    assert not user_folder.exists()
