import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from referee.cards.card import Deck
from referee.cards.library import add_own_card, deck_cards, load_card, own_folder
from referee.cli.main import program
from tests.card_reading.books import difference, drawn

CAT = load_card("cat")


@pytest.fixture
def cards(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words, charset="utf-8": CliRunner(charset).invoke(program, ["cards", *words])


def test_list_shows_a_deck_or_all_as_json(cards):
    listed = json.loads(cards("list", "--json").stdout)["cards"]
    assert Counter(card["retired"] for card in listed) == {False: 200, True: 28}
    lines = [line.split() for line in cards("list", "--deck", "GREEN").stdout.splitlines()]
    assert ["cat", "Cat", "green", f"{CAT.difficulty:.2f}"] in lines
    assert sum("green" in line and "(retired)" not in line for line in lines) == 50
    assert ["moose", "Moose", "(retired)"] in [line[:3] for line in lines]
    assert "Retired" in cards("show", "moose").stdout


def test_show_draws_the_silhouette_and_keeps_the_solution_back(cards):
    expert = cards("show", "CAT").stdout
    assert "Cat (cat)" in expert
    assert set(expert.split("\n\n")[0]) <= set("█▀▄ \n")
    assert len(set(cards("show", "cat", "--fan").stdout.split("\n\n")[0]) - set(" \n")) == 7
    assert cards("show", "cat", charset="cp1252").stdout.isascii()


def test_a_sheet_draws_each_chinese_name_and_not_one_box_for_all(cards):
    ids = [add_own_card(replace(CAT, name=name), Deck.RED).id for name in ("猫", "狗", "बिल्ली")]
    assert ids == ["my-猫", "my-狗", "my-बिल्ली"] and cards("sheet", *ids).exit_code == 0
    cat, dog, _ = np.split(cv2.imread("cards.png"), 3, axis=1)
    assert (cat[:240] == dog[:240]).all() and (cat[240:] != dog[240:]).any()


def test_sheet_and_print_write_their_files(cards):
    assert cards("sheet", "cat", "swan", "--fan").exit_code == 0
    sheet = cv2.imread("cards.png")
    assert sheet.shape[1] == 480
    assert 0.15 < (sheet < 128).mean() < 0.5
    assert cards("print", "--deck", "red", "--paper", "Letter", "--out", "new/red.pdf").exit_code == 0
    assert b"/Count 12" in Path("new/red.pdf").read_bytes()


def test_import_writes_seven_polygons_and_leaves_the_decks_alone(cards, user_folder):
    cv2.imwrite("scan.png", drawn(CAT.pieces, "clean", None))
    assert cards("import", "scan.png", "--out", "card.svg").exit_code == 0
    assert Path("card.svg").read_text().count("<polygon") == 7
    assert difference(load_card("card.svg").pieces, CAT.pieces) < 0.02
    assert not user_folder.exists()


def test_import_adds_to_a_deck_that_games_deal_from_and_replaces_nothing(cards):
    cards("show", "cat", "--out", "cat.svg")
    for _ in range(2):
        assert cards("import", "cat.svg", "--deck", "blue", "--name", "../[b]Sea cat").exit_code == 0
    own = deck_cards(Deck.BLUE)[50:]
    assert {card.id for card in own} == {"my-b-sea-cat", "my-b-sea-cat-2"}
    assert load_card("My-B-Sea-Cat").difficulty == pytest.approx(CAT.difficulty, abs=0.1)
    assert "../[b]Sea cat" in cards("list", "--own").stdout


def test_a_damaged_card_is_named_and_left_out(cards):
    own_folder(Deck.RED).mkdir(parents=True)
    (own_folder(Deck.RED) / "my-boat.svg").write_text("<svg")
    result = cards("list", "--deck", "red", "--json")
    assert sum(not card["retired"] for card in json.loads(result.stdout)["cards"]) == 50
    assert "my-boat.svg" in result.stderr


@pytest.mark.parametrize(
    ("words", "complaint"),
    [
        ("show catt", "Did you mean 'cat'"),
        ("show cat --out cat.doc", "ends in .svg or .png"),
        ("sheet --own", "no cards of your own"),
        ("print cat --out notes.txt", "ends in .pdf"),
        ("print cat --out notes.txt/cards.pdf", "Cannot write"),
        ("import absent.png", "There is no file"),
        ("import .", "is a folder"),
        ("import notes.txt", "not a picture"),
        ("import cat.svg --out cat.svg", "the original"),
        ("import notes.txt --name " + "x" * 81, "1 to 80"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(cards, words, complaint):
    Path("notes.txt").write_text("notes")
    result = cards(*words.split())
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
    assert complaint in result.stderr
    assert Path("notes.txt").read_text() == "notes"
