"""What earlier looks saw of a build, in pictures of plain boxes."""

from dataclasses import replace

import pytest

from referee.judging.outline_checks import gap_check
from referee.judging.verdict import DEFAULT, Reason
from referee.table.dating import Dating
from referee.table.near_build import NearBuild
from referee.table.tracking.finished_figure import FinishedFigure
from referee.table.tracking.track import Span
from referee.vision.steps import run_through
from tests.table.test_drawn_pasts import BESIDE, LAST_PLACE, RED, SKIN, pixels, remembered, right_figure
from tests.table.test_refusals import standing
from tests.table.test_table import close_look


def with_a_gap(place, frame, closeness=0.9):
    hole = pixels(place).centroid.coords[0]
    verdict = right_figure(checks=(gap_check(0.6, hole, DEFAULT),), gap=0.6, hole=hole, closeness=closeness)
    return close_look(replace(verdict, reason=Reason.MISSING), frame)


@pytest.mark.parametrize(
    ("place", "colours", "by"),
    [
        pytest.param(LAST_PLACE, (None, None, RED), 0.8, id="a gap that has been filled"),
        pytest.param(LAST_PLACE, (None, SKIN, RED), 0.2, id="a hand that the look missed"),
        pytest.param(LAST_PLACE, (RED, RED, RED), 0.2, id="a piece that the look missed"),
        pytest.param(BESIDE, (None, None, SKIN), 0.2, id="table that the card was wrongly laid on"),
    ],
)
def test_no_finish_is_dated_before_a_look_saw_the_table_in_the_figure(monkeypatch, place, colours, by):
    monkeypatch.setattr(FinishedFigure, "_odds_in", lambda _, frame: 0.3 if frame.time < 0.15 else -1)
    spells = [(3, (place, colour)) for colour in colours]
    dating, memory = Dating(remembered(spells[0])), remembered(*spells)
    dating._memory = memory
    dating.take(with_a_gap(place, memory.frames[4]))
    right = close_look(right_figure(), memory.latest)
    assert run_through(dating.amended(Span(0.1, 0.2), right, 0, 0)) == (0.1, by)


@pytest.mark.parametrize("closeness", [0.73, 0.9])
def test_looks_count_a_builds_pieces_whether_a_large_or_a_small_one_is_to_come(closeness):
    _, model, memory = standing(None)
    near = NearBuild(model, memory)
    for frame in memory.frames[-2:]:
        near.take(with_a_gap(LAST_PLACE, frame, closeness), is_refused=False)
    assert near.earlier_gap_at == memory.frames[-2].time
