import pygame
import pytest

from referee.ui import lettering, theme

pytestmark = pytest.mark.usefixtures("app")


@pytest.mark.parametrize("conjunct", ["क्ष", "ক্ষ", "ક્ષ", "ക്ഷ", "ක්‍ර", "ស្ត", "မ္မ", "སྐ"], ids=ascii)
def test_letters_that_join_are_drawn_as_one_sign(conjunct):
    apart = sum(lettering.text_width(letter, 60, True) for letter in (conjunct[0], conjunct[-1]))
    assert lettering.text_width(conjunct, 60, True) < 0.8 * apart


def test_an_urdu_name_is_set_in_one_font_so_that_its_letters_join():
    assert len(lettering._runs("عائشہ", True)) == 1


def test_emoji_and_letters_past_the_basic_plane_are_not_one_box_for_all():
    shown = [lettering.lettered(sign, 30, theme.WHITE, True).surface for sign in "🙂🦊𞤀\U0010fffd"]
    assert len({pygame.image.tobytes(surface, "RGBA") for surface in shown}) == 4
