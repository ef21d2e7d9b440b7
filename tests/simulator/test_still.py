import cv2
import numpy as np
import pytest
import shapely

from referee.cards.card import OPENING_SQUARE
from referee.cards.library import load_card
from referee.geometry.figure import figure_fault
from referee.geometry.plane import tilt_at, unit_at
from referee.simulator.arranging import CLEARLY_WRONG, difference
from referee.simulator.looks import LOOKS
from referee.simulator.still import table
from referee.simulator.surfaces import SURFACES

CAT = load_card("cat")


def poses(still):
    return tuple(piece.pose for piece in still.pieces)


def colour_at(image, point):
    return image[round(point[1]), round(point[0])].astype(int)


def test_a_seed_fixes_the_picture():
    assert np.array_equal(table(CAT, seed=3).image, table(CAT, seed=3).image)
    assert not np.array_equal(table(CAT, seed=3).image, table(CAT, seed=4).image)


@pytest.mark.parametrize(("index", "look"), list(enumerate(LOOKS)))
def test_each_piece_is_drawn_where_the_truth_says(index, look):
    still = table(CAT, look=look, surface=SURFACES[index % 4], tilt=5 * index, seed=index)
    for piece in still.pieces:
        clear_of_peg = 0.55 * piece.corners.mean(axis=0) + 0.45 * piece.corners[1]
        # A printed piece shows its own colour between the dots.
        spots = clear_of_peg + np.array([(0, 0), (7, 0), (0, 7), (-7, 0)][: 4 if look == "printed" else 1])
        assert min(np.abs(colour_at(still.image, spot) - piece.colour).max() for spot in spots) < 55


def test_edges_lie_within_half_a_pixel_of_the_truth():
    still = table(OPENING_SQUARE, look="seamless", surface="dark")
    truth = shapely.union_all([piece.shape for piece in still.pieces])
    drawn = cv2.moments((still.image[..., 2] > 130).astype(np.uint8))
    assert abs(drawn["m00"] - truth.area) / truth.length < 0.5
    assert (drawn["m10"] / drawn["m00"], drawn["m01"] / drawn["m00"]) == pytest.approx(
        truth.centroid.coords[0], abs=0.5
    )


def test_flush_pieces_show_no_seam_and_bevelled_ones_do():
    def darkest(look):
        still = table(OPENING_SQUARE, look=look, sloppiness=0)
        x, y = np.mean([piece.corners.mean(axis=0) for piece in still.pieces], axis=0).astype(int)
        return still.image[y - 30 : y + 30, x - 30 : x + 30, 2].min()

    assert darkest("seamless") > 190 > 170 > darkest("one-colour")


def test_the_tilt_and_the_size_are_as_asked():
    plane, middle = table(CAT, tilt=30, unit=50).seats[0].known.to_image, np.array([400.0, 300.0])
    assert tilt_at(plane, middle) == pytest.approx(30, abs=0.5)
    assert unit_at(plane, middle) == pytest.approx(50 * np.cos(np.radians(30)) ** 0.5, rel=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_sloppy_builds_are_legal_and_near_and_twins_are_legal_and_clearly_wrong(seed):
    sloppy, twin = (
        poses(table(CAT, sloppiness=1, moved=moved, size=(200, 150), seed=seed)) for moved in (0, 1)
    )
    assert figure_fault(sloppy, 0.01) is None and figure_fault(twin, 0.01) is None
    assert 0.02 < difference(sloppy, CAT.pieces) < 0.25
    assert difference(twin, CAT.pieces) > CLEARLY_WRONG - 0.1


def test_the_other_faults():
    assert "overlap" in figure_fault(poses(table(CAT, stacked=True)))
    assert len(table(CAT, missing=True).pieces) == 6
    assert difference(poses(table(CAT, mirrored=True)), tuple(pose.mirrored() for pose in CAT.pieces)) < 0.2
    assert figure_fault(poses(table(CAT, scattered=True))) is None


@pytest.mark.parametrize("extra", ["stray", "hand"])
def test_a_stray_piece_or_a_hand_is_added_to_the_same_build(extra):
    plain, more = table(CAT), table(CAT, **{extra: True})
    assert poses(plain) == poses(more)
    assert (cv2.absdiff(plain.image, more.image).max(axis=2) > 40).sum() > 1500


@pytest.mark.parametrize("tilt", [0, 30])
def test_four_builds_keep_to_their_seats_and_clear_of_the_card(tilt):
    still = table([CAT] * 4, tilt=tilt, printed=CAT, size=(1280, 720))
    card = shapely.Polygon(still.card_corners)
    assert (
        colour_at(
            still.image, 0.97 * still.card_corners[0] + 0.03 * still.card_corners[1:].mean(axis=0)
        ).min()
        > 190
    )
    for seat, pieces in zip(still.seats, still.sets, strict=True):
        x, y, width, height = seat.region
        area = shapely.box(x, y, x + width, y + height).difference(card)
        assert all(area.contains(piece.shape) for piece in pieces)
