"""The change network's say in when a figure was finished."""

import math
from types import SimpleNamespace

import numpy as np
import pytest
import shapely

from referee.simulator.player import Slide
from referee.table.tracking.finished_figure import FinishedFigure
from referee.table.tracking.track import Span
from referee.vision.steps import run_through
from tests.table.test_table import CAT, seated, watch

PLAIN, HOME, HIDDEN, LIKELY, SURE, CERTAIN = -5, -3, -0.5, 1.5, 3.5, 5
BLIND, FOLLOWED, LATE = Span(-math.inf, 0.3), Span(0.1, 0.3), Span(0.3, 0.5)
GLIMPSED = Span(0.3, 0.8)


def closing(span, odds, fps=10, resting=(), not_before=-1):
    """The frames have those odds, and then comes the figure's own. Something moves unless it is `resting`."""
    times = [round(index / fps, 2) for index in range(len(odds) + 1)]
    changes = np.maximum.accumulate([0 if index in resting else time for index, time in enumerate(times)])
    frames = [
        SimpleNamespace(
            time=time,
            odds=each,
            moved_at=lambda _, changed=changed: changed,
            spots=lambda _, points: points,
            logs=lambda spots: np.zeros((len(spots), 3)),
        )
        for time, each, changed in zip(times, [*odds, None], changes, strict=True)
    ]
    figure = FinishedFigure(shapely.box(0, 0, 4, 2), np.eye(3), frames[-1])
    figure._odds_in = lambda frame: frame.odds
    memory = SimpleNamespace(frames_after=lambda time: [each for each in frames if each.time > time])
    return run_through(figure.closing(span, memory, not_before))


@pytest.mark.parametrize(
    ("span", "odds", "closed"),
    [
        pytest.param(BLIND, [SURE, LIKELY, HIDDEN, HOME, HOME, HOME], (0.1, 0.3), id="it narrows a span"),
        pytest.param(BLIND, [HIDDEN] * 6, BLIND, id="hidden is not absent"),
        pytest.param(BLIND, [HOME] * 6, BLIND, id="a hidden piece can seem home"),
        pytest.param(BLIND, [SURE, SURE, *[PLAIN] * 4], (0.1, 0.2), id="a plain sight ends a span"),
        pytest.param(
            BLIND, [SURE, SURE, PLAIN, LIKELY, LIKELY, HOME], (0.1, 0.5), id="but not a later doubt"
        ),
        pytest.param(
            Span(0, 0.6), [SURE, SURE, PLAIN, LIKELY, LIKELY, HOME, HOME], (0.1, 0.5), id="nor one within it"
        ),
        pytest.param(BLIND, [HIDDEN, LIKELY, LIKELY, HOME], BLIND, id="a likely fault alone proves nothing"),
        pytest.param(
            Span(0, 0.5), [SURE, HIDDEN, LIKELY, LIKELY, HOME, HOME], (0, 0.5), id="nor after a lull"
        ),
        pytest.param(LATE, [SURE, PLAIN, *[HIDDEN] * 3, HOME], (0, 0.5), id="edges followed a hand"),
        pytest.param(LATE, [PLAIN, LIKELY, *[HIDDEN] * 3, HOME], LATE, id="or a piece that left again"),
        pytest.param(LATE, [SURE, HOME, *[HIDDEN] * 3, HOME], LATE, id="or one that only seemed home"),
        pytest.param(GLIMPSED, [SURE, *[HIDDEN] * 7, HOME], (0, 0.8), id="edges only glimpsed it away"),
        pytest.param(GLIMPSED, [SURE, HIDDEN, HIDDEN, 0.3, *[HOME] * 5], GLIMPSED, id="as it half agrees"),
        pytest.param(FOLLOWED, [*[SURE] * 5, HOME], (0.4, 0.5), id="it overrules edges if it is sure"),
        pytest.param(FOLLOWED, [SURE, SURE, HOME, HOME, LIKELY, HOME], FOLLOWED, id="a nail passes over"),
        pytest.param(FOLLOWED, [SURE, SURE, HOME, HOME, SURE, HOME], FOLLOWED, id="even if it is sure once"),
        pytest.param(
            FOLLOWED, [SURE, SURE, HOME, HIDDEN, SURE, HOME], (0.1, 0.5), id="unless it was never surely home"
        ),
        pytest.param(BLIND, [*[HIDDEN] * 4, SURE, HOME], (-math.inf, 0.5), id="one sure frame only widens"),
        pytest.param(FOLLOWED, [*[LIKELY] * 5, HOME], (0.2, 0.5), id="edges followed another piece"),
        pytest.param(BLIND, [SURE, *[LIKELY] * 4, HOME], (0.2, 0.5), id="a doubt only widens a span"),
        pytest.param(BLIND, [SURE, *[LIKELY] * 3, 0.3, HOME], (0.2, 0.5), id="until it has cleared"),
    ],
)
def test_the_network_amends_the_span_that_edges_gave(span, odds, closed):
    assert closing(span, odds) == closed


@pytest.mark.parametrize(("frames", "after"), [(1, -math.inf), (2, 0.17)])
def test_at_thirty_frames_a_second_one_alone_is_not_believed(frames, after):
    odds = [*[HIDDEN] * (6 - frames), *[SURE] * frames, *[HOME] * 6]
    assert closing(BLIND, odds, fps=30).after == after


@pytest.mark.parametrize("clear_frames", [3, 4, 5])
def test_the_frame_that_ends_a_span_is_read_however_few_after_it_are(clear_frames):
    odds = [*[SURE] * 5, LIKELY, LIKELY, *[HOME] * clear_frames]
    assert closing(Span(0.1, 0.2), odds, fps=30).by > 0.2


@pytest.mark.parametrize(("odds", "closed"), [(LIKELY, (0.2, 0.6)), (CERTAIN, (0.5, 0.6))])
def test_it_must_be_sure_of_a_fault_under_a_hand_that_lies_still(odds, closed):
    assert closing(BLIND, [SURE] * 3 + [odds] * 3 + [HOME], resting=(4, 5)) == closed


@pytest.mark.parametrize(("edges", "by"), [(FOLLOWED, 0.3), (Span(-0.5, 0.3), 0.8)])
def test_a_likely_fault_under_a_resting_hand_is_the_hand_only_if_edges_followed_the_piece_home(edges, by):
    odds = [SURE, SURE, *[LIKELY] * 6, HOME, HOME, PLAIN]
    assert closing(edges, odds, resting=(3, 4, 5, 9)).by == by


def test_two_narrow_faults_under_a_resting_hand_do_not_overrule_the_edges():
    odds = [SURE, SURE, HOME, HOME, SURE, SURE, LIKELY, PLAIN]
    assert closing(FOLLOWED, odds, resting=(4, 5)) == FOLLOWED


def test_a_fault_that_overruled_the_edges_is_not_cleared_by_lying_still():
    assert closing(FOLLOWED, [*[SURE] * 5, LIKELY, LIKELY, HOME], resting=(5, 6)) == (0.4, 0.7)


@pytest.mark.parametrize(
    ("under_the_hand", "resting", "by"),
    [
        pytest.param([HIDDEN] * 5, (3, 4, 5), 0.2, id="it lifted straight off"),
        pytest.param([HIDDEN] * 5, (), 0.7, id="it never rested"),
        pytest.param([HIDDEN] * 5, (3,), 0.7, id="it wandered on"),
        pytest.param([HIDDEN] * 5, (3, 4, 5, 6, 8, 9), 0.7, id="that was a cut in the film"),
        pytest.param([*[HIDDEN] * 4, LIKELY], (3, 4, 5), 0.7, id="it slid the piece on as it went"),
        pytest.param([*[LIKELY] * 4, HIDDEN], (3, 4, 5), 0.7, id="a gap rested, and a piece was flicked in"),
    ],
)
def test_a_piece_that_a_resting_hand_lifts_straight_off_was_there_while_it_rested(
    under_the_hand, resting, by
):
    assert closing(Span(0.1, 0.7), [SURE, SURE, *under_the_hand, PLAIN, PLAIN], resting=resting).by == by


@pytest.mark.parametrize(
    ("then", "resting", "after"),
    [
        pytest.param([HIDDEN] * 3, (5, 6), 0.3, id="the same hand then rests, and there is none"),
        pytest.param([HIDDEN] * 3, (), 0, id="it never rests"),
        pytest.param([LIKELY] * 3, (5, 6), 0, id="they stay while it rests"),
        pytest.param([PLAIN] * 3, (5, 6), 0, id="it has gone"),
        pytest.param([HIDDEN] * 6, (8, 9), 0, id="it rests only later"),
    ],
)
def test_likely_faults_after_a_lull_are_a_slide_if_they_end_as_its_hand_comes_to_rest(then, resting, after):
    odds = [SURE, HIDDEN, LIKELY, LIKELY, *then, PLAIN]
    assert closing(Span(0, 0.5), odds, resting=resting).after == after


def test_a_likely_fault_that_stays_while_a_hand_rests_and_goes_with_it_was_the_hand():
    assert closing(Span(0, 0.7), [SURE, SURE, *[LIKELY] * 5, PLAIN], resting=(3, 4, 5)).after == 0.1


@pytest.mark.parametrize(("resting", "after"), [((5, 6, 7), 0.1), ((), 0.7)])
def test_a_piece_that_only_the_edges_saw_away_under_a_resting_hand_may_have_been_home(resting, after):
    odds = [LIKELY, LIKELY, *[HIDDEN] * 7, PLAIN]
    assert closing(Span(0.7, 0.9), odds, resting=resting).after == after


def test_a_slide_whose_last_fault_is_its_last_motion_ends_as_the_hand_comes_to_rest():
    odds = [SURE, SURE, *[HIDDEN] * 5, PLAIN, PLAIN]
    assert closing(Span(0.1, 0.7), odds, resting=(2, 3, 4, 5)) == (0.1, 0.2)


@pytest.mark.parametrize(("resting", "by"), [((4, 5), 0.3), ((), 0.8)])
def test_a_hand_that_lifts_from_a_piece_that_was_followed_home_casts_no_doubt(resting, by):
    odds = [SURE, SURE, HIDDEN, *[-LIKELY] * 3, LIKELY, LIKELY, PLAIN]
    assert closing(FOLLOWED, odds, resting=resting) == (0.1, by)


def test_it_looks_even_where_no_motion_was_seen():
    assert closing(BLIND, [CERTAIN, CERTAIN, HOME, HOME], resting=range(5)) == (0.1, 0.3)


@pytest.mark.parametrize("fps", [10, 30])
def test_a_span_never_ends_on_a_frame_that_shows_the_figure_unfinished(fps):
    rng = np.random.default_rng(fps)
    for _ in range(150):
        odds = rng.choice([PLAIN, HOME, HIDDEN, LIKELY, SURE], 8).tolist()
        first, last = np.sort(rng.choice(9, 2, replace=False))
        span = Span(round(first / fps, 2) if first else -math.inf, round(last / fps, 2))
        after, by = closing(span, odds, fps, resting=rng.choice(8, 2).tolist())
        assert after < by <= round(8 / fps, 2), (span, odds)


def test_nothing_before_the_race_counts():
    assert closing(BLIND, [SURE, HOME, HOME, HOME], not_before=0.05) == BLIND


@pytest.mark.parametrize(
    ("setting", "is_camouflaged"),
    [
        ({"look": "seven-colours", "surface": "gingham"}, False),
        ({"look": "seamless", "surface": "wood"}, True),
        ({"look": "wood", "surface": "dark", "tilt": 50}, False),
        ({"look": "printed", "surface": "cloth"}, False),
    ],
)
def test_it_sees_a_rendered_piece_slide_home_with_no_help_from_edges(setting, is_camouflaged):
    table, watcher = seated(1, fps=15, **setting)
    if is_camouflaged:
        table.camouflage(0)
    build = table.players[0].build(CAT, 1.6, slide=Slide(0.6), linger=0.4)
    watch(table, watcher, build.clear_at + 0.8)
    memory, (own,) = watcher._memory, watcher.race.contenders.values()
    figure = FinishedFigure(own.verdict.silhouette, own.verdict.plane, memory.latest)
    after = run_through(figure.closing(Span(-math.inf, memory.latest.time), memory, 0)).after
    assert build.done_at - 0.35 < after < build.done_at
    assert figure.has_opened_in(memory.frames[0])
    assert not figure.has_opened_in(memory.frames_after(build.clear_at)[0])


@pytest.mark.parametrize(("hands_colour", "has_opened"), [(1, False), (0, True)])
def test_a_change_in_what_has_the_hands_colour_can_be_left_out(monkeypatch, hands_colour, has_opened):
    """Its right half has one colour, and only that half seems to have changed."""
    frame = SimpleNamespace(
        spots=lambda _, points: points, logs=lambda spots: (spots[:, :1] > 2).repeat(3, 1)
    )
    monkeypatch.setattr(
        "referee.table.tracking.finished_figure.odds_of_change",
        lambda final, *_: np.where(final[1::2, 1::2, 0], SURE, PLAIN),
    )
    figure = FinishedFigure(shapely.box(0, 0, 4, 2), np.eye(3), frame)
    hands = SimpleNamespace(include=lambda logs: logs[..., 0] == hands_colour)
    assert figure.has_opened_in(frame) and figure.clear_of(hands).has_opened_in(frame) is has_opened
