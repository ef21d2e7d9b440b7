"""Two players slide their last pieces home 0.3 s apart, and the first one's hand stays the longer."""

import math
from dataclasses import replace
from types import SimpleNamespace

import pytest

from referee.judging.verdict import DEFAULT, Reason, Verdict
from referee.simulator.arranging import Mistake
from referee.simulator.player import Slide
from referee.simulator.troubles import Troubles
from referee.table.clock import Outages, RaceClock
from referee.table.finding import Finding
from referee.table.looks import Effort, Looks
from referee.table.race import Race
from referee.table.right_figure import RightFigure
from referee.table.tracking.finished_figure import FinishedFigure
from referee.table.tracking.track import Span
from referee.vision.steps import run_through
from tests.table.test_table import CAT, close_look, seated, watch

TROUBLES = {
    "steady": {},
    "wobble": {"troubles": Troubles(wobble=4), "surface": "dots"},
    "lamp": {"troubles": Troubles(bands=0.08, exposure=0.2, colour=0.06), "look": "one-colour"},
    "shadow": {"troubles": Troubles(shadow=0.3, creep=3), "look": "pale-rims"},
    "focus": {"look": "wood", "surface": "dark"},
    "camouflage": {"look": "seamless", "surface": "wood"},
}


@pytest.mark.parametrize(("number", "trouble"), list(enumerate(TROUBLES)))
def test_the_first_to_rest_wins_whoever_is_clear_first(number, trouble):
    table, watcher = seated(fps=15, seed=number, **TROUBLES[trouble])
    first = number % 2
    won = table.players[first].build(CAT, 1.6, slide=Slide(0.5), linger=0.8)
    table.players[1 - first].build(CAT, 1.9, slide=Slide(0.5), linger=0.1)
    if trouble == "focus":
        table.hunt_focus(3, 1.0, at=won.done_at)
    if trouble == "camouflage":
        table.camouflage(first)
    report = watch(table, watcher, won.clear_at + 0.8)[-1]
    assert report.outcome.winners == (f"Player {first + 1}",)
    assert report.outcome.time == pytest.approx(won.done_at - 0.05, abs=0.15)


def test_a_piece_that_slides_through_its_place_wins_nothing():
    table, watcher = seated(1, fps=15)
    build = table.players[0].build(CAT, 1.6, slide=Slide(0.6, through=True), linger=0.2)
    assert not watch(table, watcher, build.clear_at + 0.8)[-1].finishes


@pytest.mark.parametrize("first", [0, 1])
def test_a_piece_that_is_held_short_of_its_place_is_home_only_once_it_is_nudged_on(first):
    table, watcher = seated(fps=15, seed=first)
    table.players[first].build(CAT, 2.2, slide=Slide(0.5), linger=0.3)
    lost = table.players[1 - first].build(CAT, 2.5, slide=Slide(1.3, pause=0.8))
    report = watch(table, watcher, lost.clear_at + 0.8)[-1]
    assert report.outcome.winners == (f"Player {first + 1}",)
    assert report.finishes[1].frame.time == pytest.approx(lost.done_at, abs=0.15)


def test_finishes_that_the_pictures_cannot_order_are_a_dead_heat():
    table, watcher = seated()
    table.players[0].place(CAT, at=0.6)
    table.players[1].place(CAT, at=0.9)
    table.unplug(0.6, at=0.5)
    report = watch(table, watcher, 2.0)[-1]
    assert sorted(report.outcome.winners) == ["Player 1", "Player 2"]
    assert [finish.span for finish in report.finishes] == [pytest.approx((0.4, 1.1))] * 2


def test_a_rival_who_is_still_fetching_pieces_hardly_delays_the_call():
    table, watcher = seated(look="wood", surface="dark", seed=2)
    won = table.players[0].build(CAT, 3.0)
    table.players[1].build(CAT, 5.0)
    assert watch(table, watcher, won.done_at + 1.05)[-1].outcome.winners == ("Player 1",)


@pytest.mark.parametrize(("found_later", "patience"), [(0.0, 1.0), (0.1, 3.0)])
def test_a_rival_is_waited_for_until_a_close_look_as_late_as_the_one_that_found_the_leader(
    found_later, patience
):
    table, watcher = seated(1)
    watch(table, watcher, 1.0)
    (rival,) = watcher.race.contenders.values()
    leader = SimpleNamespace(level_until=1.0, accepted_at=rival.examined_at + found_later)
    assert rival.examined_at > 0 and rival.patience(leader) == patience


@pytest.mark.parametrize(("moved_at", "patience"), [(1.2, 0.6), (1.1, 1.0)])
def test_one_look_at_a_loose_figure_cuts_the_wait_short_only_if_its_player_works_on(moved_at, patience):
    table, watcher = seated(1)
    watch(table, watcher, 1.0)
    (rival,) = watcher.race.contenders.values()
    rival.unfinished.loose_at, rival._model.moved_at = 1.1, moved_at
    assert rival.patience(SimpleNamespace(level_until=1.0, accepted_at=0.0)) == patience


@pytest.mark.parametrize(("loose_after", "delay"), [(0.1, 0.2), (0.3, 0.0)])
def test_a_figure_that_a_look_found_looser_just_after_its_date_was_still_being_slid(loose_after, delay):
    table, watcher = seated(1)
    table.players[0].place(CAT, at=0.5)
    (finish,) = watch(table, watcher, 1.5)[-1].finishes
    own = watcher.race.contenders["Player 1"]
    own._dating._loose_at = finish.span.by + loose_after
    run_through(own._date(own.finding, None, 0.0, 0.0))
    assert own.figure.span.by == pytest.approx(finish.span.by + delay)


def test_a_figure_that_is_dated_again_keeps_when_it_was_last_seen_unfinished(monkeypatch):
    table, watcher = seated(1)
    table.players[0].place(CAT, at=0.5)
    (finish,) = watch(table, watcher, 1.5)[-1].finishes
    own, blind = watcher.race.contenders["Player 1"], Span(-math.inf, finish.span.by)
    monkeypatch.setattr(FinishedFigure, "_odds_in", lambda *_: -0.5)
    assert run_through(own._dating.amended(blind, own.finding, -math.inf, 0.0)) == (0.4, 0.5)


def test_a_rival_seen_out_of_place_just_before_the_finish_neither_ties_nor_delays_it():
    def finished(after, by, easing=0.0):
        figure = RightFigure(
            Span(after, by),
            None,
            close_look(Verdict(Reason.CORRECT, ""), None),
            (),
            by,
            0.0,
            easing,
            True,
            True,
        )
        return SimpleNamespace(figure=figure, may_have_finished_by=lambda time: after < time)

    for after, easing, winners in ((3.97, 0, 1), (3.91, 0, 2), (3.91, 0.05, 1), (3.85, 0.05, 2)):
        race = Race(CAT, RaceClock(0.0, Outages(math.inf)), must_break=False)
        race.contenders = {"first": finished(3.7, 4.0, easing), "rival": finished(after, 4.3)}
        race.call_finishes(4.6)
        assert [finish.frame.time for finish in race.finishes].count(4.0) == winners


def test_clutter_that_does_not_fit_the_card_proves_nothing_against_a_figure_that_fills_it():
    table, watcher = seated(1)
    watch(table, watcher, 0.3)
    table.players[0].place(CAT, at=0.5)
    watch(table, watcher, 1.5)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    run_through(own.consider(close_look(replace(own.verdict, reason=Reason.HIDDEN), frame, 2), None, 0.0))
    assert own.figure and own.unfinished.refused_at < frame.time


@pytest.mark.parametrize("hidden_piece_is_tracked", [False, True])
@pytest.mark.parametrize(("has_stray", "is_proof"), [(False, True), (True, False)])
def test_misfits_prove_nothing_if_a_stray_may_have_been_counted_for_a_hidden_piece(
    has_stray, is_proof, hidden_piece_is_tracked
):
    table, watcher = seated(1)
    clear_at = table.players[0].build(CAT, 0.6, mistake=Mistake.MOVED).clear_at
    if has_stray:
        table.players[0].receive_stray(clear_at)
    watch(table, watcher, clear_at + 1.0)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    model, own.unfinished.refused_at = own._model, -1
    model._remember(model.pieces[1:], model.pieces[:1] * hidden_piece_is_tracked, frame)
    verdict = replace(own.verdict, gap=0.0, hidden=0.0 if hidden_piece_is_tracked else 0.3)
    run_through(own.consider(Finding(verdict, frame, DEFAULT, misfits=2), None, 0.0))
    assert (own.unfinished.refused_at == frame.time) is is_proof


@pytest.mark.parametrize(("moved_at", "is_overtaken"), [(0.9, False), (1.1, True), (1.3, False)])
def test_a_look_is_overtaken_once_its_seat_has_changed_and_come_to_rest(moved_at, is_overtaken):
    looks = Looks(SimpleNamespace(moved_at=moved_at))
    looks.taken_at = 1.0
    assert looks.has_been_overtaken(SimpleNamespace(time=1.3)) is is_overtaken


@pytest.mark.parametrize("has_its_scene", [False, True])
def test_an_overtaken_look_is_let_finish_once_it_has_its_scene(monkeypatch, has_its_scene):
    table, watcher = seated(1)
    watch(table, watcher, 0.3)
    (seat,) = watcher._watched
    monkeypatch.setattr(type(seat), "_holds_up_a_call", True)
    monkeypatch.setattr(seat, "_due", lambda seats: Effort.CLOSE)
    monkeypatch.setattr(seat.looks, "has_been_overtaken", lambda frame: True)
    seat.looks.job.finish()
    seat.begin_look(watcher._frame.image, Effort.CLOSE, ())
    before = seat.model.scene
    while has_its_scene and seat.model.scene is before:
        seat.looks.job.advance()
    assert seat.looks.job
    assert seat.bid(1).is_new is not has_its_scene


def test_a_look_that_holds_up_a_call_is_begun_again_only_once(monkeypatch):
    table, watcher = seated(1)
    watch(table, watcher, 0.3)
    (seat,) = watcher._watched
    monkeypatch.setattr(type(seat), "_holds_up_a_call", True)
    seat.looks.job.finish()
    for is_overtaken in (True, False):
        seat.begin_look(watcher._frame.image, Effort.CLOSE, ())
        seat.model.moved_at = seat.looks.taken_at + 0.1
        assert seat.looks.has_been_overtaken(SimpleNamespace(time=9)) is is_overtaken
