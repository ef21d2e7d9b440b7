from itertools import combinations

import cv2
import numpy as np
import pygame
import pytest

from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE
from referee.ui import lettering, theme
from referee.ui.canvas import Canvas
from referee.ui.cardface import draw_card
from referee.ui.picture import PictureView
from referee.ui.theme import Box

pytestmark = pytest.mark.usefixtures("app")


def pixels(text):
    return pygame.image.tobytes(lettering.lettered(text, 30, theme.WHITE, True).surface, "RGBA")


@pytest.mark.parametrize("letters", ["ëễ", "ΣΩ", "Юж", "عم", "שר", "李明", "さく", "민준", "पर", "สม", "ሰላ"])
def test_every_script_has_letters_and_not_one_box_for_all(letters):
    assert all(pixels(a) != pixels(b) for a, b in combinations(letters + "\U0010fffd", 2))


def test_right_to_left_names_are_joined_and_ordered():
    assert lettering.text_width("سسس", 60, True) < 2.6 * lettering.text_width("س", 60, True)
    assert [part for _, part in lettering._runs("שרה علي wins", True)] == ["علي", "שרה ", " wins"]


@pytest.mark.parametrize(
    ("text", "from_the_left"),
    [
        ("שרה כהן", ["כהן", "שרה"]),
        ("שרה כהן wins", ["כהן", "שרה", "wins"]),
        ("שרה: 3 cards", ["שרה", "3", "cards"]),
        ("\u2067שרה 12", ["12", "שרה"]),
    ],
    ids=range(4),
)
def test_words_are_shown_in_their_own_direction(text, from_the_left):
    def ink(words):
        return pygame.surfarray.array_alpha(lettering.lettered(words, 40, theme.WHITE, True).surface)

    places = [cv2.matchTemplate(ink(text), ink(word), cv2.TM_SQDIFF).argmin() for word in from_the_left]
    assert places == sorted(places)


@pytest.mark.parametrize("text", ["", "\0\ud800", "\u200d", "😀\u0301", "W" * 5000], ids=range(5))
def test_any_text_stays_in_its_box(app, text):
    app.ui.surface.fill(0)
    app.ui.text(text, Box(100, 100, 200, 60))
    app.ui.surface.fill(0, (100, 0, 200, 720))
    assert not pygame.surfarray.array3d(app.ui.surface).any()


def test_the_expert_side_shows_no_cut(app):
    def colours(cuts):
        draw_card(app.ui, OPENING_SQUARE, Box(0, 0, 400, 440), cuts)
        return np.unique(pygame.surfarray.array3d(app.ui.surface)[50:350, 50:350, 0])

    assert len(colours(cuts=False)) == 1 < len(colours(cuts=True))


def test_a_picture_maps_both_ways_and_frosts_what_is_hidden(app):
    image, view = np.random.default_rng(0).integers(0, 255, (200, 400, 3), np.uint8), PictureView()
    view.draw(app.ui, image, Box(0, 0, 800, 600), hidden=[Region(0, 0, 200, 200)])
    assert view.to_stage((400, 200)).tolist() == [800, 500]
    assert view.to_picture((400, 300)).tolist() == [200, 100]
    shown = pygame.surfarray.array3d(app.ui.surface)[:, 100:500]
    assert shown[:400].std() < 5 < 30 < shown[400:800].std()


def test_sprites_are_kept_by_their_size_and_the_one_in_use_stays():
    canvas, painted = Canvas(pygame.Surface((400, 200)), (400, 200)), []

    def show(key, size):
        canvas.sprite(key, size, lambda sprite: painted.append(key))

    for icon in [*range(100), *range(100)]:
        show(icon, (10, 10))
    assert painted == list(range(100))
    for card in "abcdef":
        show("logo", (10, 10))
        show(card, (200, 200))
    show("a", (200, 200))
    assert (painted.count("logo"), painted.count("a")) == (1, 2)
