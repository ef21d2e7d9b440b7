"""Rendered tables, on which the truth is known to the pixel."""

import cv2
import numpy as np
import pytest
import shapely

from referee import Kind, PictureError, judge, load_card, observe
from referee.geometry.figure import SQUARE
from referee.simulator.still import table
from referee.vision.masks import patches
from referee.vision.scene import Blob, Scene, SeenPiece, SeenSet, SetProfile
from referee.vision.scenery import without_scenery
from tests.variations import on_a_desk, shadowed

CAT = load_card("cat")


def worst_corner(truth, found):
    """In units."""
    unit = (sum(piece.shape.area for piece in truth) / 8) ** 0.5
    return (
        max(
            min(piece.shape.hausdorff_distance(other.shape) for other in found if other.kind is piece.kind)
            for piece in truth
        )
        / unit
    )


@pytest.mark.parametrize(
    ("look", "surface", "tilt"),
    [
        ("seven-colours", "wood", 30),
        ("repeated-colours", "cloth", 0),
        ("one-colour", "dark", 20),
        ("wood", "white", 10),
        ("pale-rims", "white", 20),
        ("pegs", "dark", 10),
    ],
)
@pytest.mark.parametrize("is_known", [False, True])
def test_scattered_pieces_are_named_and_placed(look, surface, tilt, is_known):
    still = table(CAT, scattered=True, look=look, surface=surface, tilt=tilt)
    found = observe(still.image, known=still.seats[0].known if is_known else None).pieces
    assert sorted(piece.kind for piece in found) == sorted(piece.kind for piece in still.pieces)
    assert worst_corner(still.pieces, found) < 0.25


def test_the_parallelograms_flip_is_seen():
    image = table(CAT).image
    flips = [
        next(piece.pose.flipped for piece in observe(each).pieces if piece.kind is Kind.PARALLELOGRAM)
        for each in (image, cv2.flip(image, 1))
    ]
    drawn = next(pose.flipped for pose in CAT.pieces if pose.kind is Kind.PARALLELOGRAM)
    assert flips == [drawn, not drawn]


def test_a_region_gives_corners_in_pixels_of_the_whole_picture():
    still = table([CAT, CAT], seed=2)
    found = observe(still.image, still.seats[1].region).pieces
    assert len(found) == 7 and worst_corner(still.sets[1], found) < 0.12


@pytest.mark.parametrize("look", ["seven-colours", "seamless", "wood"])
@pytest.mark.parametrize("variation", [shadowed, on_a_desk])
def test_a_hard_shadow_or_a_mat_changes_nothing(look, variation):
    image = variation(table(CAT, look=look, size=(560, 420)).image, np.random.default_rng(1))
    assert judge(observe(image), CAT).accepted


def test_the_lit_part_of_a_shaded_table_is_no_hand():
    image = table(CAT, surface="wood").image
    image[:, :500] //= 2
    assert not observe(image).hands


@pytest.mark.parametrize(
    "image",
    [
        np.zeros((300, 400, 3), np.uint8),
        np.full((1, 1), 255, np.uint8),
        np.full((2, 3000, 4), 40_000, np.uint16),
        np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8),
        np.kron(np.indices((12, 16)).sum(axis=0) % 2, np.full((25, 25), 255)).astype(np.uint8),
    ],
    ids=["black", "one pixel", "a strip", "noise", "chessboard"],
)
def test_a_picture_of_no_tangram_is_refused(image):
    assert not judge(observe(image), CAT).accepted


@pytest.mark.parametrize("image", [None, "cat.jpg", np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3))])
def test_what_is_no_picture_is_an_error(image):
    with pytest.raises(PictureError, match="not a picture"):
        observe(image)


@pytest.mark.parametrize("region", [(-1, 0, 5, 5), (0, 0, 0, 5), (30, 0, 11, 5), (0, 0, 5)])
def test_a_region_off_the_picture_is_an_error(region):
    with pytest.raises(PictureError, match="region"):
        observe(np.zeros((30, 40, 3), np.uint8), region)


def test_a_contour_that_touches_itself_is_repaired():
    mask = np.zeros((50, 50), np.uint8)
    mask[5:25, 5:25] = mask[25:45, 25:45] = 1
    shapes = patches(mask, 10, reaching_border=False)
    assert all(shape.is_valid for shape in shapes)
    assert sum(shape.area for shape in shapes) == pytest.approx(800, rel=0.06)


def test_a_squares_own_outline_is_not_taken_for_a_printed_card():
    def laid(poses, at):
        pieces = tuple(SeenPiece(pose, pose.corners * 50 + at, (40, 40, 200)) for pose in poses)
        return SeenSet(pieces, SetProfile(np.diag([50.0, 50, 1])))

    outline = Blob(shapely.box(402, 402, 542, 542), (200, 90, 40))
    scene = Scene((0, 0, 600, 600), (laid(SQUARE, 0), laid(SQUARE, 200), laid(SQUARE[1:], 400)), (outline,))
    assert len(without_scenery(scene).pieces) == 20
