"""Whether pieces could be part of a figure."""

import numpy as np
import pytest
import shapely

from referee import load_card
from referee.cards.shipped import shipped_cards
from referee.geometry.figure import tiles
from referee.geometry.overhang import overhangs
from referee.geometry.pieces import rotation

CAT = load_card("cat")
PIECES = [pose.corners for pose in CAT.pieces]


@pytest.mark.parametrize("seed", range(12))
def test_any_of_a_right_figures_pieces_fit_it_however_they_are_turned(seed):
    rng = np.random.default_rng(seed)
    card, turn, shift = rng.choice(shipped_cards()), rotation(rng.uniform(0, 360)), rng.uniform(-9, 9, 2)
    pieces = [card.pieces[n].corners @ turn + shift for n in rng.permutation(7)[: rng.integers(3, 8)]]
    assert max(overhangs(pieces, card.silhouette, False)) < 0.35


def test_one_loose_piece_is_told_from_two():
    one = [*PIECES[:6], PIECES[6] + 6]
    assert overhangs(one, CAT.silhouette, False) == pytest.approx((1, 0), abs=0.3)
    assert overhangs([one[0] - 6, *one[1:]], CAT.silhouette, False) == (1, 1)


def test_a_mirror_image_fits_only_if_that_is_allowed():
    mirrored = [corners * (-1, 1) for corners in PIECES]
    assert overhangs(mirrored, CAT.silhouette, True)[0] < 0.3 < overhangs(mirrored, CAT.silhouette, False)[0]


def test_tiles_cover_a_figure_but_for_crumbs_and_none_is_large():
    parts = tiles(CAT.silhouette, 1.5)
    assert shapely.union_all(parts).area > 0.95 * CAT.silhouette.area > 2 * max(shapely.area(parts))
    assert tiles(shapely.Polygon(), 1.5) == []
