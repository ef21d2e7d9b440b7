import pytest

from referee.cards.notation import parse_figure
from referee.errors import CardError


def corners(pose):
    return {(round(x, 3) + 0, round(y, 3) + 0) for x, y in pose.corners.tolist()}


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        ("L1 sw", {(0, 0), (0, 2), (2, 2)}),
        ("L1 sw; Q n nw@L1.sw", {(0, 2), (1, 2), (1, 3), (0, 3)}),
        ("L1 sw; Q n n@L1.s", {(0.5, 2), (1.5, 2), (1.5, 3), (0.5, 3)}),
        ("L1 sw; Q n nw@L1.sw >e0.25", {(0.25, 2), (1.25, 2), (1.25, 3), (0.25, 3)}),
        ("L1 sw; S1 nw nw@L1.sw >e0.5r", {(0.707, 2), (1.707, 2), (0.707, 3)}),
        ("P se-s", {(0, 0), (1, 1), (1, 2), (0, 1)}),
    ],
)
def test_a_step_puts_its_piece_where_it_says(steps, expected):
    assert corners(parse_figure(steps)[-1]) == expected


def test_a_piece_can_be_turned_off_the_grid():
    assert parse_figure("M n~-15")[0].angle == parse_figure("M n")[0].angle - 15


@pytest.mark.parametrize(
    ("steps", "complaint"),
    [
        ("", "empty"),
        ("L3 n", "Cannot read"),
        ("Q n; Q n", "each piece once"),
        ("Q nn", "compass point"),
        ("Q n s@M.n", "placed before"),
        ("P e-s", "no parallelogram"),
    ],
)
def test_a_bad_step_is_named(steps, complaint):
    with pytest.raises(CardError, match=complaint):
        parse_figure(steps)
