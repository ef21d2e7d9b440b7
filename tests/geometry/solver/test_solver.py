from dataclasses import replace

import numpy as np
import pytest
import shapely
from shapely import affinity

from referee.cards.notation import parse_figure
from referee.geometry.figure import SQUARE, figure_fault, is_connected, polygons, silhouette
from referee.geometry.pieces import Kind, Pose
from referee.geometry.solver import OutOfTime, solutions, solve, tile_traced
from referee.geometry.solver.corners import corners_of
from referee.geometry.solver.search import EXACT
from referee.geometry.solver.tidy import tidied
from referee.geometry.solver.traced import misfit
from referee.simulator.arranging import loosened
from tests.card_reading.books import difference, random_figure

BLOCK = "L1 sw; L2 ne nw@L1.nw; Q n nw@L1.sw; S1 nw nw@L2.ne; P se-s n@L2.se; "
FIGURES = {
    "hole": "L1 sw; Q n nw@L1.sw; L2 nw nw@Q.sw; "
    "S1 nw nw@Q.ne >e0.5; S2 se sw@S1.sw; M se se@Q.sw; P se-s n@S2.ne",
    "corner to corner": BLOCK + "M se se@L1.nw; S2 nw nw@Q.sw",
    "slid along an edge": BLOCK + "M sw sw@L1.nw >e0.37; S2 nw nw@Q.sw",
    "free angle": BLOCK + "M s~17 s@L2.n; S2 nw nw@Q.sw",
}


def fills(figure, shape):
    return figure_fault(figure, 0.01) is None and silhouette(figure).symmetric_difference(shape).area < 0.03


@pytest.mark.parametrize("name", FIGURES)
@pytest.mark.parametrize("turn", [0, 23.7])
def test_it_tiles_every_kind_of_joint(name, turn):
    pieces = [pose.moved(5, -3, turn) for pose in parse_figure(FIGURES[name])]
    assert figure_fault(pieces) is None
    assert is_connected(pieces)
    shape = silhouette(pieces)
    assert name != "hole" or any(part.interiors for part in polygons(shape))
    assert fills(solve(shape, 60), shape)


@pytest.mark.parametrize("seed", range(40))
def test_it_tiles_random_figures(seed):
    shape = silhouette(random_figure(np.random.default_rng(seed)))
    assert fills(solve(shape, 60), shape)


@pytest.mark.parametrize(
    "shape",
    [
        shapely.box(0, 0, 8, 1),
        shapely.box(0, 0, 3, 3).difference(shapely.box(1, 1, 2, 2)),
        shapely.box(0, 0, 3, 8 / 3),
        shapely.box(0, 0, 2, 2),
        shapely.Point(0, 0).buffer((8 / np.pi) ** 0.5),
        shapely.Polygon(),
    ],
    ids=["strip", "ring", "oblong", "too small", "disc", "nothing"],
)
def test_it_says_when_there_is_no_tiling(shape):
    assert solve(shape, 60) is None


def test_a_turn_of_half_a_step_is_no_corner():
    tip = np.exp(1j * np.pi / 8) + 1
    bent = shapely.Polygon([(0, 0), (1, 0), (tip.real, tip.imag), (tip.real, 2), (0, 2)])
    corners = list(corners_of(bent, replace(EXACT, angle=0.5, grids=(0.0,))))
    assert all(abs(corner.apex - 1) > 0.5 for corner in corners)
    assert len(corners) >= 3


def test_running_out_of_time_is_not_taken_for_an_answer():
    with pytest.raises(OutOfTime):
        solve(silhouette(SQUARE), seconds=-1)
    assert solutions(silhouette(SQUARE), seconds=-1) == []


def test_the_square_has_one_solution_in_its_eight_symmetries():
    assert len(solutions(silhouette(SQUARE), 60)) == 8


def test_it_goes_on_from_the_pieces_already_placed():
    shape = silhouette(SQUARE)
    figure = solve(shape, 60, placed=SQUARE[4:])
    assert figure[:3] == SQUARE[4:]
    assert fills(figure, shape)
    assert solve(shape, 60, placed=[Pose(Kind.SQUARE, 0.5, 0.5)]) is None


@pytest.mark.parametrize("seed", range(5))
def test_it_tiles_an_outline_with_noise_and_rounded_corners(seed):
    rng = np.random.default_rng(seed)
    exact = affinity.rotate(silhouette(random_figure(rng)), 11)
    dense = exact.buffer(-0.04).buffer(0.04).segmentize(0.1)
    traced = shapely.transform(dense, lambda points: points + 0.012 * np.sin(points[:, ::-1] * 37))
    assert misfit(tile_traced(traced, 60), exact) < 0.08


def test_a_traced_disc_has_no_tiling():
    assert tile_traced(shapely.Point(0, 0).buffer(1.2).union(shapely.Point(3, 0).buffer(1.05)), 60) is None


@pytest.mark.parametrize("seed", range(3))
def test_tidying_makes_a_sloppy_square_exact(seed):
    figure = tidied(loosened(SQUARE, 0.6, np.random.default_rng(seed)), reach=0.15)
    assert figure_fault(figure) is None
    assert difference(figure, SQUARE) < 0.01
