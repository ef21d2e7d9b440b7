import json
import re
from collections import Counter

import numpy as np
import pytest

from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.difficulty import measured_difficulty
from referee.cards.shipped import DIFFICULTY_FILE, retired_cards, shipped_cards, shipped_deck
from referee.geometry.alignment import likely_turns
from referee.geometry.figure import figure_fault, is_connected, silhouette
from referee.geometry.plane import project
from referee.geometry.plane_fit import aligned, widest_fault
from referee.geometry.solver import solve
from referee.judging.judge import judge
from referee.paths import shipped_folder
from referee.simulator.arranging import loosened
from referee.vision.scene import Scene, SeenPiece, SeenSet, SetProfile
from tests.release.promises import V1
from tools.difficulty import fingerprint

CARDS = shipped_cards()
BY_ID = {card.id: card for card in CARDS}
TO_IMAGE = np.array([[50.0, 0, 500], [0, 50, 500], [0, 0, 1]])
# The share of a card that another figure covers at its best turn. Every accepted build covers more.
LOOKS_ALIKE = 0.78
AS_SLOPPY_AS_REAL = 0.8  # Finished builds in real photos leave up to 6% uncovered; these, up to 11%.


def built(card, sloppiness):
    rng = np.random.default_rng(list(card.id.encode()))
    turn = rng.uniform(0, 360)
    poses = [pose.moved(turn=turn) for pose in loosened(card.pieces, sloppiness, rng)]
    pieces = tuple(SeenPiece(pose, project(TO_IMAGE, pose.corners)) for pose in poses)
    return Scene(Region(0, 0, 1000, 1000), (SeenSet(pieces, SetProfile(TO_IMAGE)),))


@pytest.mark.parametrize("card", CARDS, ids=lambda card: card.id)
class TestEveryCard:
    def test_is_one_figure_of_seven_pieces_that_do_not_overlap(self, card):
        assert figure_fault(card.pieces) is None
        assert is_connected(card.pieces)

    def test_is_accepted_when_built_sloppily(self, card):
        verdict = judge(built(card, AS_SLOPPY_AS_REAL), card)
        assert verdict.accepted, verdict.message
        assert verdict.closeness > LOOKS_ALIKE

    def test_is_refused_for_every_other_card_at_any_turn(self, card):
        scene = built(card, sloppiness=0.3)
        others = [other for other in (*CARDS, OPENING_SQUARE) if other is not card]
        alike = [other for other in others if likely_turns(card.outline, other.outline)[0][0] > LOOKS_ALIKE]
        assert [other.id for other in alike if judge(scene, other).accepted] == []

    def test_is_solved_from_its_outline_alone(self, card):
        figure = solve(card.silhouette, seconds=60)
        assert figure_fault(figure, overlap=0.01) is None
        assert silhouette(figure).symmetric_difference(card.silhouette).area < 0.03


def test_each_deck_has_fifty_cards():
    assert Counter(card.deck for card in CARDS) == dict.fromkeys(Deck, 50)


def test_ids_and_names_are_unique_and_ids_leave_room_for_the_users_own():
    assert len(BY_ID) == len({card.name for card in CARDS}) == 200
    assert [each for each in BY_ID if not re.fullmatch(r"(?!my-|printed-)[a-z0-9-]+", each)] == []


def test_the_first_edition_is_the_released_decks_and_a_retired_card_is_in_no_later_one():
    released = {line.split()[0] for line in (V1 / "cards.txt").read_text("utf-8").splitlines()}
    first, second = ({card.id for deck in Deck for card in shipped_deck(deck, n)} for n in (1, 2))
    assert first == released - {OPENING_SQUARE.id}
    assert {card.id for card in retired_cards()} == (first | second) - BY_ID.keys()
    assert (len(second), len(retired_cards())) == (200, 28)


def test_at_least_twenty_pairs_are_near_twins():
    pairs = {frozenset((card.id, card.twin)) for card in CARDS if card.twin}
    assert len(pairs) >= 20
    for first, second in pairs:
        outline, other = BY_ID[first].outline, BY_ID[second].outline
        assert widest_fault(outline, other) > 0.4, (first, second)
        assert min((other.shape - laid).area for laid in aligned(outline, other)) < 0.2 * other.area, (
            first,
            second,
        )


def test_most_cards_keep_to_the_45_degree_grid():
    on_grid = [all(abs((pose.angle + 1) % 45 - 1) < 1e-6 for pose in card.pieces) for card in CARDS]
    assert 0.75 < np.mean(on_grid) < 1


def test_difficulties_are_current():
    stored = json.loads((shipped_folder("cards") / DIFFICULTY_FILE).read_text("utf-8"))
    every = CARDS + retired_cards()
    assert stored["figures"] == fingerprint(every), "run python -m tools.difficulty"
    assert stored["cards"].keys() == {card.id for card in every}
    # The solver's order of work, and so its count of tries, varies a little with the version of GEOS.
    assert np.mean([abs(measured_difficulty(card) - card.difficulty) for card in CARDS[::10]]) < 0.03


def test_the_square_is_harder_than_most_and_difficulties_are_well_spread():
    difficulties = [card.difficulty for card in CARDS]
    assert measured_difficulty(OPENING_SQUARE) > np.median(difficulties)
    assert 0 <= min(difficulties) < 0.25
    assert 0.75 < max(difficulties) <= 1
