import csv
import subprocess
import sys
from collections import defaultdict
from random import Random

import pytest
from click.testing import CliRunner

from referee.cli.main import program
from referee.modes.tournament.evening import Evening
from referee.records.tournaments import saved_tournament
from referee.rules.solo.daily import card_id_on
from referee.rules.tournament import moves
from referee.rules.tournament.standings import champion, heats_left, standings
from referee.rules.tournament.state import Difficulty, Format, Mark, Plan

SAVER = """
from dataclasses import replace
from referee.records.tournaments import save_tournament, saved_tournament
state = saved_tournament()
while True:
    save_tournament(state := replace(state, shown=(*state.shown, "cat")))
    print(len(state.shown), flush=True)
"""


def open_evening(keeper, count=5, plan=None, names=None):
    names = names or [f"P{number}" for number in range(count)]
    return Evening.drawn(moves.begin(names, plan or Plan(), 1), keeper)


def play_heat(evening, chance):
    heat = evening.state.open_heats[0]
    card, order = evening.deal(heat.spot), chance.sample(heat.racers, len(heat.racers))
    evening.record(
        heat.spot, [Mark(player, place, 9.5 * place) for place, player in enumerate(order, 1)], card
    )
    return heat.spot[0], card


@pytest.mark.parametrize("count", [3, 5, 17, 64])
@pytest.mark.parametrize(
    "plan", [Plan(), Plan(seats=2), Plan(Format.POINTS, 4, 3)], ids=["fours", "pairs", "points"]
)
def test_it_runs_to_one_winner_resumed_from_its_file_after_every_heat(keeper, count, plan):
    evening, chance, dealt = open_evening(keeper, count, plan), Random(count), defaultdict(list)
    foreseen = heats_left(evening.state)
    while not evening.state.is_over:
        number, card = play_heat(evening, chance)
        dealt[number].append(card)
        assert saved_tournament() == evening.state
        evening = Evening(saved_tournament(), keeper)
    assert [line.player for line in standings(evening.state) if line.rank == 1] == [champion(evening.state)]
    cards = [card for each in dealt.values() for card in each]
    ids = {card.id for card in cards}
    assert len(ids) == len(cards) and not ids & {card_id_on(keeper.hall.today()), *(c.twin for c in cards)}
    assert (
        sum(len(cards) for n, cards in dealt.items() if evening.state.round_name(n) != "Play-off") == foreseen
    )
    for cards in dealt.values():
        difficulties = [card.difficulty for card in cards]
        assert max(difficulties) - min(difficulties) <= (0.1 if len(cards) <= 16 else 0.16)


def test_each_difficulty_deals_harder_cards_than_the_one_before(keeper):
    dealt = []
    for difficulty in Difficulty:
        evening = open_evening(keeper, 16, Plan(difficulty=difficulty))
        dealt.append([play_heat(evening, Random(1))[1].difficulty for _ in range(5)])
    assert all(easy + 0.1 < medium < hard - 0.1 for easy, medium, hard in zip(*dealt, strict=True))


def test_a_process_that_is_killed_while_it_saves_leaves_a_whole_file(keeper):
    before = open_evening(keeper, 64).state
    with subprocess.Popen([sys.executable, "-c", SAVER], stdout=subprocess.PIPE) as saver:
        try:
            confirmed = [int(saver.stdout.readline()) for _ in range(5)]
        finally:
            saver.kill()
    after = saved_tournament()
    assert after.rounds == before.rounds and len(after.shown) >= confirmed[-1]


def test_a_heat_that_was_cut_short_or_undone_gets_another_card(keeper):
    first = open_evening(keeper).deal((0, 0))
    evening = Evening(saved_tournament(), keeper)
    _, second = play_heat(evening, Random(1))
    evening.undo()
    assert saved_tournament().open_heats[0].spot == (0, 0)
    assert len({first.id, second.id, evening.deal((0, 0)).id}) == 3


def test_play_goes_on_where_nothing_can_be_saved(keeper, user_folder):
    user_folder.write_text("a file is in the way")
    evening = open_evening(keeper, 3)
    play_heat(evening, Random(1))
    assert evening.state.is_over and "Cannot write" in keeper.trouble


def tournament(*words):
    return CliRunner().invoke(program, ["tournament", *map(str, words)])


def test_results_export_with_names_as_text(keeper, tmp_path):
    evening = open_evening(keeper, plan=Plan(Format.POINTS, 4, 1), names=["=1+1", 'Süd, "B"', "(W)\\" * 25])
    marks = [Mark(1, 1, 12.34), Mark(0, 2, 20.0), Mark(2)]
    evening.record((0, 0), marks, card := evening.deal((0, 0)))
    for name in ("results.CSV", "results.pdf"):
        assert tournament("--out", tmp_path / name).exit_code == 0
    rows = csv.DictReader((tmp_path / "results.CSV").read_text("utf-8-sig").splitlines())
    assert [
        [row[key] for key in ("rank", "name", "outcome", "seconds", "points", "card")] for row in rows
    ] == [
        ["1", 'Süd, "B"', "1st", "12.3", "5", card.name],
        ["2", "'=1+1", "2nd", "20.0", "3", card.name],
        ["3", "(W)\\" * 25, "Unfinished", "", "0", card.name],
    ]
    assert (tmp_path / "results.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(
    "words",
    [
        "--out a.csv",
        "--out a.txt",
        "--out a.csv --seed 1",
        "--names none.txt",
        "--names empty.txt",
        "--names .",
        "--list",
        "--first-names",
        "--names sheet.xlsx",
    ],
)
def test_bad_input_gets_one_line(words, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("referee.ui.app.open_app", lambda: pytest.fail("a window opened"))
    (tmp_path / "sheet.xlsx").write_bytes(b"PK\3\4\0\0" + bytes(range(256)))
    (tmp_path / "empty.txt").write_text("1.\n2.\n")
    result = tournament(*words.split())
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
