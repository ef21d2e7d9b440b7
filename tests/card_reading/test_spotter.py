from dataclasses import replace

import cv2
import numpy as np
import pytest
import shapely

from referee.card_reading import spotter
from referee.card_reading.spotter import CardSpotter
from referee.cards.card import Card
from referee.cards.library import load_card
from referee.geometry.plane_fit import widest_fault
from referee.simulator.live import LiveTable
from referee.simulator.sheets import card_face
from referee.sources.frame import Frame
from tests.card_reading.books import random_figure
from tools.mat import mat_picture

CAT, SWAN = load_card("cat"), load_card("swan")
FOREIGN = Card.of("foreign", "Foreign", random_figure(np.random.default_rng(3)))
STEP = 0.3
REAL_SIZE = 330  # pixels across a card on which the cat is as large as one of real pieces


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    monkeypatch.setattr(spotter, "_SOLVING", 60)


def watch(images, seats=(), last=None):
    watcher = CardSpotter(seats, last)
    found = (watcher.step(Frame(image, STEP * index)) for index, image in enumerate(images))
    return next(filter(None, found), None)


def laid(card, fan=False, pixels=160, **setting):
    """A table without the card, the same with it, and the seats."""
    live = LiveTable(**setting)
    bare = live.read().image
    live.lay_card(card, fan, width=pixels / live.view.unit)
    return bare, live.read().image, live.seats


def with_face(image, face, corners):
    box = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * face.shape[1::-1]
    slant = cv2.getPerspectiveTransform(box.astype(np.float32), np.array(corners, np.float32))
    size = image.shape[1::-1]
    return cv2.warpPerspective(
        cv2.blur(face, (3, 3)), slant, size, image.copy(), borderMode=cv2.BORDER_TRANSPARENT
    )


def upright(left, top, width):
    return np.array([(0, 0), (1, 0), (1, 1.4), (0, 1.4)]) * width + (left, top)


@pytest.mark.parametrize(
    ("fan", "surface", "tilt"), [(False, "white", 25), (True, "dark", 0), (True, "wood", 15)]
)
def test_a_small_card_in_a_1080p_view_is_read_and_timed_from_its_reveal(fan, surface, tilt):
    bare, shown, seats = laid(FOREIGN, fan, 100, seats=4, size=(1920, 1080), surface=surface, tilt=tilt)
    spotted = watch([bare, *[shown] * 6], seats)
    assert (spotted.solved, spotted.revealed_at) == (True, STEP)
    assert widest_fault(spotted.card.outline, FOREIGN.outline) < 0.1
    assert shapely.Polygon(spotted.corners).contains(shapely.Point(960, 540))


def test_one_of_our_cards_is_known_by_name_and_not_taken_for_its_twin():
    twin = next(card for card in spotter.all_cards() if card.twin)
    for card in (twin, load_card(twin.twin)):
        bare, shown, seats = laid(card)
        assert watch([bare, shown, shown, shown], seats).card == card


def test_a_card_held_over_a_seat_at_the_size_of_real_pieces_is_read():
    bare, _, seats = laid(CAT, surface="wood")
    face = cv2.ellipse(card_face(CAT), (330, 580), (50, 110), 20, 0, 360, (70, 100, 150), -1)
    corners = upright(130, 100, REAL_SIZE) + np.array([(15, 10), (0, -10), (20, 15), (-10, 0)])
    held = [with_face(bare, face, corners + shake) for shake in (0, 3, 1, 4, 2, 5, 0, 3)]
    spotted = watch([bare, *held], seats)
    assert (spotted.card, spotted.revealed_at) == (CAT, STEP)


def test_a_build_on_a_mat_is_no_card():
    bare, _, seats = laid(CAT, surface="wood")
    on_a_mat = with_face(bare, card_face(CAT), upright(130, 100, REAL_SIZE))
    assert watch([bare, *[on_a_mat] * 6], seats) is None


@pytest.mark.parametrize("look", ["pale-rims", "pegs"])
def test_builds_loose_pieces_and_the_marker_mat_are_no_cards(look):
    live = LiveTable(look=look)
    live.lay_card(mat_picture())
    squares = live.read().image
    live.players[0].place(CAT)
    live.players[1].scatter(seconds=0)
    assert watch([squares, squares, *[live.read().image] * 5], live.seats) is None


def test_an_outline_that_has_no_solution_is_judged_as_traced(monkeypatch):
    monkeypatch.setattr(spotter, "_SOLVING", 0.3)
    shape = shapely.Polygon(
        [(0, 0), (3.5, 0), (3.5, 0.4), (2, 0.4), (2, 2.5), (3, 3.5), (0.6, 3.5), (0, 2.9)]
    )
    bare, shown, seats = laid(replace(FOREIGN, pieces=(), traced=shape))
    spotted = watch([bare, *[shown] * 8], seats)
    assert (spotted.solved, spotted.card.pieces, spotted.revealed_at) == (False, (), STEP)
    assert spotted.card.silhouette.area == pytest.approx(8)
    assert spotted.card.silhouette.length == pytest.approx(shape.length * (8 / shape.area) ** 0.5, rel=0.03)


def test_played_cards_are_ignored_while_they_lie_there():
    bare = np.full((540, 960, 3), 90, np.uint8)
    one = with_face(bare, card_face(CAT), upright(100, 100, 150))
    two = with_face(one, card_face(SWAN), upright(400, 100, 150))
    first = watch([one] * 4)
    second = watch([one, one, one, two, two, two], last=first)
    assert (first.card, second.card, second.revealed_at) == (CAT, SWAN, 3 * STEP)
    assert watch([two, two, two, two, bare, two, two, two], last=second) is None


def test_the_tops_of_the_decks_are_not_the_card_that_was_drawn():
    bare = np.full((540, 960, 3), 90, np.uint8)
    decks = with_face(
        with_face(bare, card_face(CAT), upright(50, 50, 150)), card_face(SWAN), upright(250, 50, 150)
    )
    beneath = with_face(decks, card_face(load_card("fox")), upright(50, 50, 150))
    drawn = with_face(beneath, card_face(CAT), upright(600, 200, 150))
    spotted = watch([decks] * 4 + [beneath] * 3 + [drawn] * 4)
    assert (spotted.card, spotted.revealed_at) == (CAT, 7 * STEP)


@pytest.mark.parametrize("name", ["dog", "swan"])
def test_a_real_page_that_fills_the_picture_is_read(footage, name):
    spotted = watch([cv2.imread(str(footage / "printed" / f"{name}.png"))] * 4)
    assert (spotted.solved, len(spotted.card.pieces)) == (True, 7)
