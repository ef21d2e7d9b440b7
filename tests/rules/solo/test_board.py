from dataclasses import replace

import numpy as np
import pytest
import shapely

from referee.cards.card import OPENING_SQUARE, Card
from referee.cards.shipped import shipped_cards
from referee.geometry.figure import SQUARE, worst_overlap
from referee.geometry.pieces import Kind
from referee.rules.solo.board import FIELD_PIXELS, PieceBoard
from referee.rules.solo.proof import plays_on_screen, prove

SQUARE_PIECE, PARALLELOGRAM = 6, 3


def centre(pose):
    return np.array([pose.x, pose.y])


def drop(board, piece, to):
    board.select(piece)
    assert board.grab(centre(board.pieces[piece]))
    board.drag(np.array(to))
    return board.release()


def play(board, moves, chance):
    for move in moves:
        board.select(move.piece)
        if move.mirror:
            board.mirror()
        for _ in range(move.taps):
            board.turn()
        drop(board, move.piece, move.to + chance.uniform(-1.4, 1.4, 2) / board.unit)


@pytest.fixture
def board():
    return PieceBoard(OPENING_SQUARE)


def test_a_turn_is_45_degrees_clockwise_about_the_centre(board):
    board.select(SQUARE_PIECE)
    before = board.pieces[SQUARE_PIECE]
    board.turn()
    assert board.pieces[SQUARE_PIECE].corners[0] - centre(before) == pytest.approx((0, -(0.5**0.5)))
    board.turn(-1)
    assert board.pieces[SQUARE_PIECE] == before


def test_mirror_flips_a_piece_where_it_lies(board):
    board.select(PARALLELOGRAM)
    board.turn()
    before = board.pieces[PARALLELOGRAM]
    board.mirror()
    flipped = shapely.Polygon((before.corners - centre(before)) * (-1, 1) + centre(before))
    assert board.pieces[PARALLELOGRAM].polygon.hausdorff_distance(flipped) < 1e-9


@pytest.mark.parametrize(("pixels", "snaps"), [(3, True), (13.9, True), (14.1, False)])
def test_a_corner_snaps_to_the_outline_within_14_pixels(board, pixels, snaps):
    assert drop(board, SQUARE_PIECE, (0.5 + pixels / board.unit, 0.5)) == snaps
    assert (board.pieces[SQUARE_PIECE].x == pytest.approx(0.5, abs=1e-3)) == snaps


def test_a_corner_snaps_to_another_piece(board):
    tip = board.pieces[0].corners[1]
    assert drop(board, SQUARE_PIECE, tip + 0.55)
    assert board.pieces[SQUARE_PIECE].corners[0] == pytest.approx(tip)


def test_the_top_piece_is_picked_up_and_empty_table_is_not(board):
    drop(board, 0, (1.4, 1.4))
    drop(board, 3, (1.4, 1.4))
    assert board.piece_at(np.array([1.4, 1.4])) == 3
    assert not board.grab(np.array([1.4, -1.5]))


def test_no_piece_can_be_lost_off_the_field(board):
    drop(board, 0, (500, -500))
    assert (np.abs(centre(board.pieces[0]) - board.centre) * board.unit < np.array(FIELD_PIXELS) / 2).all()


@pytest.mark.parametrize(("slip", "cleared"), [(0, True), (0.027, True), (0.03, False)])
def test_one_percent_is_forgiven_and_no_more(board, slip, cleared):
    board.pieces = [pose.moved(slip, 0) for pose in SQUARE]
    assert board.faults() == pytest.approx((slip / 8**0.5,) * 2, abs=1e-4)
    assert board.is_cleared == cleared


def test_any_arrangement_clears_but_not_while_a_piece_is_in_hand(board):
    board.pieces = [pose.moved(8**0.5, 0, turn=90) for pose in SQUARE]
    assert board.is_cleared
    board.grab(centre(board.pieces[0]))
    assert not board.is_cleared


def test_a_stacked_piece_does_not_clear(board):
    board.pieces = [replace(pose, x=1.4, y=0.6) if pose.kind is Kind.SMALL else pose for pose in SQUARE]
    assert not board.is_cleared


def test_every_dealt_card_is_finished_by_playing_its_proof_with_an_unsteady_hand():
    dealt, chance = list(filter(plays_on_screen, shipped_cards())), np.random.default_rng(5)
    assert len(dealt) > len(shipped_cards()) / 2
    for card in dealt:
        board = PieceBoard(card)
        assert worst_overlap(board.pieces)[0] == 0, card.id
        assert not any(pose.polygon.intersects(card.silhouette) for pose in board.pieces), card.id
        play(board, prove(card, card.pieces), chance)
        assert board.is_cleared, card.id


def test_a_card_off_the_45_degree_grid_is_never_dealt():
    assert not plays_on_screen(Card.of("askew", "Askew", [pose.moved(turn=20) for pose in SQUARE]))
