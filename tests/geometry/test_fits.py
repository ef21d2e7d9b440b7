import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from referee import load_card
from referee.arrays import as_complex
from referee.geometry.alignment import Outline
from referee.geometry.camera import expected_planes
from referee.geometry.figure import SQUARE, figure_fault, is_connected, silhouette
from referee.geometry.pieces import AREAS, Kind, Pose, fit_pose
from referee.geometry.plane import centring, correction, project, project_shape, stretch_at, tilt_at, unit_at
from referee.geometry.plane_fit import PlanePrior, fit_plane, whitening, widest_fault
from referee.geometry.set_fit import PieceCorners, fit_set
from referee.simulator.viewpoint import Viewpoint

CAT = load_card("cat")
SLANTED = np.array([[60, 0, 400], [0, 52, 300], [0, 0, 1]]) @ correction(1, 0j, 0.02j)
places, angles = st.floats(-9, 9), st.floats(0, 360)


@given(st.sampled_from(Kind), places, places, angles, st.booleans(), st.integers(0, 3), st.booleans())
def test_a_pose_is_recovered_from_its_corners_in_any_order(kind, x, y, angle, flipped, start, backwards):
    pose = Pose(kind, x, y, angle, flipped and kind is Kind.PARALLELOGRAM)
    found, error = fit_pose(kind, np.roll(pose.corners, start, axis=0)[:: -1 if backwards else 1])
    assert error < 1e-6 and found.flipped == pose.flipped
    assert found.polygon.hausdorff_distance(pose.polygon) < 1e-6
    assert pose.polygon.area == pytest.approx(AREAS[kind])


def test_the_square_is_legal_and_other_sets_are_not():
    assert figure_fault(SQUARE) is None and is_connected(SQUARE)
    assert silhouette(SQUARE).area == pytest.approx(8, abs=1e-3)
    assert "seven pieces" in figure_fault(SQUARE[1:])
    assert "overlap" in figure_fault((SQUARE[0].moved(0, 0.5), *SQUARE[1:]))
    assert not is_connected((SQUARE[0].moved(0, -1), *SQUARE[1:]))


@given(places, places, angles)
def test_a_figure_aligns_with_itself_at_any_turn_and_place(x, y, turn):
    moved = Outline(silhouette([pose.moved(x, y, turn) for pose in CAT.pieces], 0.06))
    assert widest_fault(moved, CAT.outline) < 0.03


def test_a_missing_small_triangle_leaves_a_gap_of_its_own_width():
    short, whole = Outline(silhouette(SQUARE[:4] + SQUARE[5:])), Outline(silhouette(SQUARE))
    assert widest_fault(short, whole) == pytest.approx(0.586, abs=0.02)


def test_seven_pieces_fix_the_size_the_tilt_and_the_rim():
    pieces = []
    for pose in CAT.pieces:
        face = shapely.get_coordinates(pose.polygon.buffer(-0.05, join_style="mitre"))[:-1]
        face = face[np.linalg.norm(pose.corners[:, None] - face, axis=2).argmin(axis=1)]
        flipped = pose.flipped and pose.kind is Kind.PARALLELOGRAM
        pieces.append(PieceCorners(pose.kind, flipped, as_complex(project(SLANTED, face))))
    fit = fit_set(pieces, np.linalg.inv(centring(0j, 50)))
    middle = project(SLANTED, CAT.outline.centre)
    assert fit.rim == pytest.approx(0.05, abs=0.012)
    assert unit_at(fit.to_image, middle) == pytest.approx(unit_at(SLANTED, middle), rel=0.03)
    assert tilt_at(fit.to_image, middle) == pytest.approx(tilt_at(SLANTED, middle), abs=2)


def test_an_outline_alone_fixes_the_plane():
    seen = Outline(project_shape(SLANTED, CAT.outline.shape))
    start = centring(-complex(*CAT.outline.centre)) @ centring(complex(*seen.centre), 56)
    _, to_card = fit_plane(*seen.samples(11), CAT.outline, start, PlanePrior(0.3, 0.1, 0.04))
    corners = shapely.get_coordinates(CAT.outline.shape)
    assert np.abs(project(to_card @ SLANTED, corners) - corners).max() < 0.05


def test_whitening_makes_a_slanted_square_square_again():
    slanted = project_shape(correction(2 + 1j, 1.2j, 0j), shapely.box(0, 0, 1, 1))
    corners = shapely.get_coordinates(project_shape(whitening(slanted), slanted))[:4]
    assert np.linalg.norm(corners, axis=1) == pytest.approx(np.full(4, (slanted.area / 2) ** 0.5))


@pytest.mark.parametrize("tilt", [0, 45, 72])
def test_foreshortening_predicts_an_upright_cameras_perspective(tilt):
    true = Viewpoint(1001, 1001, 60, tilt).plane()
    squash = np.cos(np.radians(tilt))
    scale, shear = np.array([[30 * (1 + squash) + 0j], [30 * (1 - squash)]])
    (plane,) = expected_planes(np.array([500 + 500j]), scale, shear, 1.1 * 1001)
    corners = shapely.get_coordinates(CAT.outline.shape) - 2
    assert project(plane, corners) == pytest.approx(project(true, corners), abs=0.01)


def test_the_unit_is_the_mean_of_the_two_stretches():
    pixel = np.array([520.0, 410.0])
    assert unit_at(SLANTED, pixel) ** 2 == pytest.approx(np.prod(stretch_at(SLANTED, pixel)), rel=1e-3)
