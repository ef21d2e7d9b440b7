"""Rendered races, through the real vision code."""

import math
from dataclasses import replace
from itertools import count, takewhile

import cv2
import numpy as np
import pytest
import shapely
from shapely import affinity

from referee import load_card
from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE
from referee.judging.verdict import DEFAULT, Check, Fault, Reason, Verdict
from referee.simulator.arranging import Mistake
from referee.simulator.live import LiveTable
from referee.simulator.player import Slide
from referee.simulator.set_up import learned_seats
from referee.simulator.troubles import Troubles
from referee.sources.frame import Frame
from referee.table import seat_judge
from referee.table.contender import Contender
from referee.table.finding import Finding
from referee.table.hidden_ground import HiddenGround
from referee.table.looks import Bid, Effort, Looks, Urgency
from referee.table.reports import WHOLE_PICTURE, Seat, SeatState
from referee.table.seat_judge import _is_dwarfed
from referee.table.table import Table
from referee.table.tracking.track import PieceState, Span
from referee.vision.steps import Job

CAT = load_card("cat")


def seated(seats=2, card=CAT, must_break=False, **kind):
    table = LiveTable(seats, (480 * seats, 540), **({"fps": 10} | kind))
    watcher = Table(learned_seats(table))
    watcher.step(table.read())
    watcher.start_race(card, 0.0, must_break)
    return table, watcher


def watch(table, watcher, until):
    return [watcher.step(frame) for frame in takewhile(lambda frame: frame.time <= until, table)]


def close_look(verdict, frame, misfits=0):
    return Finding(verdict, frame, DEFAULT, True, misfits)


def amended(found, **facts):
    return replace(found, verdict=replace(found.verdict, **facts))


def names(report):
    return [finish.seat for finish in report.finishes]


@pytest.mark.parametrize("first", [0, 1])
def test_the_first_to_finish_wins_in_either_seat_and_is_called_within_half_a_second(first):
    table, watcher = seated()
    build = table.players[first].build(CAT, 1.2)
    table.players[1 - first].build(CAT, 1.6)
    reports = watch(table, watcher, 2.6)
    assert names(reports[-1]) == [f"Player {first + 1}", f"Player {2 - first}"]
    assert build.done_at - 0.1 <= reports[-1].finishes[0].frame.time <= build.clear_at
    assert next(report.time for report in reports if report.finishes) <= build.clear_at + 0.5


@pytest.mark.parametrize("fps", [10, 30])
def test_equal_finishes_get_the_time_of_their_first_frame(fps):
    table, watcher = seated(fps=fps, look=["pegs", "seamless"])
    for player in table.players:
        player.place(CAT, at=0.5)
    assert [finish.frame.time for finish in watch(table, watcher, 1.5)[-1].finishes] == [0.5, 0.5]


@pytest.mark.parametrize("kind", [{}, {"surface": "gingham", "tilt": 60, "look": "thick"}])
def test_a_figure_counts_with_a_finger_still_on_it(kind):
    table, watcher = seated(**kind)
    build = table.players[0].build(CAT, 1.0, linger=3)
    table.players[1].build(CAT, 0.8, mistake=Mistake.MISSING, linger=3)
    assert names(watch(table, watcher, build.done_at + 0.8)[-1]) == ["Player 1"]


def test_a_fault_in_one_look_is_logged_and_the_race_goes_on(monkeypatch, caplog):
    table, watcher = seated(1)
    table.players[0].scatter(0)
    with monkeypatch.context() as broken:
        broken.setattr("referee.vision.reading.find_sets", lambda *_: 1 / 0)
        watch(table, watcher, 0.5)
    table.players[0].place(CAT)
    assert names(watch(table, watcher, 1.5)[-1]) == ["Player 1"]
    assert "ZeroDivisionError" in caplog.text


def test_no_call_is_made_while_a_rival_is_still_being_looked_at(monkeypatch):
    table, watcher = seated()
    take = Looks.take

    def slow_for_player_2(looks, image, frame, effort, *rest):
        yield from [99] * 6 * (looks.model.seat.name == "Player 2" and effort is Effort.CLOSE)
        return (yield from take(looks, image, frame, effort, *rest))

    monkeypatch.setattr(Looks, "take", slow_for_player_2)
    table.players[0].place(CAT, at=0.2)
    table.players[1].place(CAT, at=0.2)
    first_call = next(report for report in watch(table, watcher, 1.8) if report.finishes)
    assert sorted(first_call.outcome.winners) == ["Player 1", "Player 2"]


def test_a_seat_that_was_close_does_not_wait_its_turn_when_it_comes_to_rest(monkeypatch):
    table, watcher = seated(4, fps=30)
    for player in table.players[:3]:
        player.scatter(0)
        player.place(OPENING_SQUARE, at=2.5)
    table.players[3].place(CAT, at=1.0, mistake=Mistake.MISSING)
    table.players[3].place(CAT, at=2.5)
    watch(table, watcher, 2.4)
    looked_at, look = [], Looks.take
    monkeypatch.setattr(
        Looks, "take", lambda looks, *rest: looked_at.append(looks.model.seat.name) or look(looks, *rest)
    )
    watch(table, watcher, 3.0)
    assert "Player 4" in looked_at[:2] and len(set(looked_at)) == 4


def test_a_wrong_build_never_finishes():
    table, watcher = seated()
    table.players[0].place(CAT, mistake=Mistake.MOVED)
    table.players[1].place(CAT, mistake=Mistake.MIRRORED)
    report = watch(table, watcher, 1.5)[-1]
    assert not report.finishes
    assert [seat.verdict.reason for seat in report.seats] == ["sticks-out", "mirrored"]


def test_a_figure_that_does_not_hold_is_no_finish():
    table, watcher = seated(1)
    table.players[0].place(CAT, at=0.3)
    table.players[0].scatter(0, at=0.45)
    assert not watch(table, watcher, 3)[-1].finishes


def test_an_arm_passing_over_does_not_reset_the_time():
    table, watcher = seated()
    table.players[0].place(CAT, at=0.4)
    table.players[0].wave(0.9, at=0.55)
    table.players[1].place(CAT, at=0.9)
    finishes = watch(table, watcher, 2.8)[-1].finishes
    assert [(finish.seat, finish.frame.time) for finish in finishes] == [("Player 1", 0.4), ("Player 2", 0.9)]


def hidden_until(monkeypatch, end, share=0.0):
    """Every look at Player 1 finds only a hand, until that time."""
    consider = Contender.consider

    def under_a_hand(own, found, *rest):
        if own._model.seat.name == "Player 1" and found.frame.time < end:
            found = replace(found, verdict=Verdict(Reason.HIDDEN, "", hidden=share))
        return consider(own, found, *rest)

    monkeypatch.setattr(Contender, "consider", under_a_hand)


def test_a_call_waits_for_an_arm_to_pass_over_a_figure_that_was_never_seen(monkeypatch):
    table, watcher = seated()
    hidden_until(monkeypatch, 1.2)
    table.players[0].place(CAT, at=0.4)
    table.players[0].wave(0.25, at=0.65)
    table.players[1].place(CAT, at=0.6)
    finishes = watch(table, watcher, 2.2)[-1].finishes
    assert [(finish.seat, finish.frame.time) for finish in finishes] == [("Player 1", 0.4), ("Player 2", 0.6)]


def test_a_call_waits_longer_for_a_hand_that_covers_much_of_a_build(monkeypatch):
    table, watcher = seated()
    hidden_until(monkeypatch, 1.9, share=0.4)
    table.players[0].place(CAT, at=0.2)
    table.players[0].wave(0.25, at=1.8)
    table.players[1].place(CAT, at=0.5)
    assert names(watch(table, watcher, 3.0)[-1]) == ["Player 1", "Player 2"]


def test_a_hand_that_stays_holds_up_a_call_for_a_second_or_until_the_video_ends(monkeypatch):
    table, watcher = seated()
    hidden_until(monkeypatch, 99)
    table.players[1].place(CAT, at=0.25)
    assert next(each.time for each in watch(table, watcher, 1.5) if each.finishes) == pytest.approx(1.3)
    watcher.start_race(CAT, 1.5)
    assert not watch(table, watcher, 2.2)[-1].finishes
    assert names(watcher.last_call()) == ["Player 2"]


@pytest.mark.parametrize(
    ("is_misread", "called_by"),
    [
        pytest.param(lambda time, look: time < 1.6, 2.4, id="at first"),
        pytest.param(lambda time, look: look < 14, 4.0, id="in many looks"),
    ],
)
def test_a_still_figure_that_was_misread_is_looked_at_again_while_the_call_waits(
    monkeypatch, is_misread, called_by
):
    table, watcher = seated()
    consider, looks = Contender.consider, count()
    gap = Check(fault=Fault.GAP, value=0.45, limit=0.3, reason=Reason.UNCOVERED, words="")

    def misreading(own, found, *rest):
        is_firsts = own._model.seat.name == "Player 1" and found.verdict.accepted
        if is_firsts and is_misread(found.frame.time, next(looks)):
            found = amended(found, reason=Reason.HIDDEN, checks=(gap,), gap=0.4)
        return consider(own, found, *rest)

    monkeypatch.setattr(Contender, "consider", misreading)
    table.players[0].place(CAT, at=0.3)
    table.players[1].place(CAT, at=0.7)
    assert names(watch(table, watcher, called_by)[-1]) == ["Player 1", "Player 2"]


@pytest.mark.parametrize("reason", [Reason.STICKS_OUT, Reason.HIDDEN], ids=["in view", "a hand elsewhere"])
@pytest.mark.parametrize("faults", [(Fault.GAP, Fault.SPILL), (Fault.EXTRA,)])
def test_a_figure_that_has_yet_to_hold_is_dropped_when_a_close_look_finds_a_piece_beyond_it(faults, reason):
    table, watcher = seated(1, fps=30)
    table.players[0].place(CAT, at=0.6)
    own = watcher.race.contenders["Player 1"]
    frame = next(frame for frame in table if watcher.step(frame) and own.figure)
    assert not own.figure.has_held
    checks = tuple(
        Check(fault=fault, value=0.4, limit=0.3, reason=Reason.STICKS_OUT, words="") for fault in faults
    )
    moved = replace(own.verdict, reason=reason, checks=checks, gap=0.4)
    list(own.consider(close_look(moved, watcher._memory.latest), frame.image, 0.0))
    assert own.figure is None


def test_a_gap_in_the_frames_is_not_holding_still():
    table, watcher = seated(1)
    watch(table, watcher, 0.6)
    table.players[0].place(CAT)
    image = table.read().image
    assert not any(watcher.step(Frame(image, time)).finishes for time in (0.8, 3.0))
    assert [watcher.step(Frame(image, 3 + tenth / 10)) for tenth in range(1, 5)][-1].finishes


@pytest.mark.parametrize(
    "kind", [{}, {"look": "seamless"}, {"look": "wood", "surface": "wood", "tilt": 22, "seed": 11}]
)
def test_a_standing_square_must_be_broken_first(kind):
    table, watcher = seated(card=OPENING_SQUARE, must_break=True, **kind)
    table.players[0].wave(1.5)
    build = table.players[1].build(OPENING_SQUARE, 2.0)
    assert names(watch(table, watcher, build.clear_at + 0.6)[-1]) == ["Player 2"]


def test_each_seat_says_what_it_is_doing():
    table, watcher = seated()
    table.players[0].leave(0)
    table.players[1].cover()
    assert [seat.state for seat in watch(table, watcher, 1)[-1].seats] == [SeatState.EMPTY, SeatState.HAND]


def test_a_newcomers_build_is_not_credited_to_the_seat_that_saw_it_first(monkeypatch):
    monkeypatch.setattr("referee.table.seating._ELBOW_ROOM", 99)
    table, watcher = LiveTable(2, (960, 540), fps=5), Table()
    table.players[1].leave(0)
    watcher.start_race(CAT, 0.0)
    table.players[1].place(CAT, at=1.0)
    assert watch(table, watcher, 0.6)[-1].seats[0].seat.region.width == 960
    assert names(watch(table, watcher, 2)[-1]) == ["Seat 2"]


def test_a_cold_start_finds_the_seats_in_its_first_frame_and_keeps_them_through_a_reveal():
    table, watcher = LiveTable(2, (960, 540), fps=30), Table()
    assert len(watcher.step(table.read()).seats) == 2
    watcher.start_race(CAT, 0.0)
    for player in table.players:
        player.cover()
    assert len(watch(table, watcher, 0.8)[-1].seats) == 2


def test_seats_are_found_as_players_arrive():
    table, watcher = LiveTable(2, (960, 540), fps=5, look=["wood", "one-colour"], surface="dark"), Table()
    table.players[1].leave(0)
    watcher.start_race(CAT, 0.0)
    assert len(watch(table, watcher, 0.5)[-1].seats) == 1
    table.players[1].place(CAT, at=1.0)
    table.players[0].place(CAT, at=1.6)
    report = watch(table, watcher, 2.6)[-1]
    assert [(finish.seat, finish.frame.time) for finish in report.finishes] == [
        ("Seat 2", 1.0),
        ("Seat 1", 1.6),
    ]


def test_a_full_table_is_searched_again_only_for_a_set_that_has_left_its_seat():
    table, watcher = LiveTable(4, (1280, 720), fps=5), Table()
    watcher.start_race(CAT, 0.0)
    for player in table.players:
        player.wave(3.0, at=0.2)
    assert len(watch(table, watcher, 4.0)[-1].seats) == 4 and watcher._finder.searched_at == 0
    watcher._watched[0].move_to(Region(0, 0, 60, 60))
    for player, at in zip(table.players, (4.4, 4.8), strict=False):
        player.place(CAT, at=at)
    finishes = watch(table, watcher, 7.0)[-1].finishes
    assert [finish.frame.time for finish in finishes] == [4.4, 4.8]


def test_a_seat_that_is_moved_forgets_the_build_outside_it():
    table, watcher = seated(1)
    table.players[0].place(CAT, mistake=Mistake.MISSING)
    watch(table, watcher, 1.0)
    watched, contender = watcher._watched[0], watcher.race.contenders["Player 1"]
    watched.move_to(watched.model.seat.region)
    assert contender.near.region and len(watched.report().pieces) > 5
    watched.move_to(Region(0, 0, 60, 60))
    assert not (contender.near.region or watched.report().pieces)


def test_a_cold_start_calls_a_figure_that_a_hand_has_just_left_within_a_second():
    table, watcher = LiveTable(1, (640, 540), fps=30), Table()
    table.players[0].place(CAT)
    table.players[0].rest(0.2)
    watcher.start_race(CAT)
    assert len(watch(table, watcher, 1.0)[-1].finishes) == 1


@pytest.mark.parametrize(("placed_at", "winners"), [(0.6, ["Player 1"]), (0.8, [])])
def test_a_figure_wins_when_the_video_ends_only_if_it_has_stood_its_time(placed_at, winners, monkeypatch):
    table, watcher = seated(1)
    monkeypatch.setattr(Looks, "due", lambda *_: None)
    table.players[0].place(CAT, at=placed_at)
    assert not watch(table, watcher, 1.0)[-1].finishes
    assert names(watcher.last_call()) == winners


def test_a_lamp_and_a_shaky_camera_move_nothing():
    table, watcher = seated(troubles=Troubles(wobble=3, bands=0.08, exposure=0.15, colour=0.05))
    assert watch(table, watcher, 2.0)[-1].moved_at < 0.5


def test_seats_and_tracks_follow_the_table_when_the_camera_is_knocked():
    table, watcher = seated(surface="dots")
    before = watch(table, watcher, 1.0)[-1].seats[0]
    table.bump(20, at=1.2)
    after = watch(table, watcher, 1.5)[-1].seats[0]
    assert after.seen_at == before.seen_at and after.seat.region != before.seat.region
    true = shapely.multipoints(np.concatenate([piece.corners for piece in table.pieces_at(0)]))
    assert len(after.pieces) == 7
    assert max(true.distance(shapely.Point(each)) for piece in after.pieces for each in piece.corners) < 6


def test_each_piece_says_whether_it_shows_and_since_when():
    table, watcher = seated(1)
    build = table.players[0].build(CAT, 1.0, slide=Slide(0.5), linger=0.2)
    table.players[0].rest(1.0, at=build.clear_at + 0.6)
    clear = watch(table, watcher, build.clear_at + 0.5)[-1].seats[0]
    covered = watch(table, watcher, build.clear_at + 1.3)[-1].seats[0]
    assert [piece.state for piece in clear.pieces] == [PieceState.VISIBLE] * 7
    assert PieceState.HIDDEN in {piece.state for piece in covered.pieces} and len(covered.pieces) == 7
    assert sorted(piece.arrival for piece in covered.pieces) == sorted(
        piece.arrival for piece in clear.pieces
    )


@pytest.mark.parametrize("spare", [Mistake.MIRRORED, Mistake.MOVED])
def test_a_spare_sets_near_miss_does_not_hide_a_figure_that_comes_into_view_later(spare):
    table, watcher = LiveTable(2, (1280, 540), fps=10), Table([Seat("Player 1", WHOLE_PICTURE)])
    table.players[0].place(CAT, mistake=spare)
    table.players[1].place(CAT)
    watcher.start_race(CAT, 0.0)
    for frame in takewhile(lambda frame: frame.time <= 3, table):
        image = frame.image.copy()
        if frame.time < 1:
            image[:, 640:] = image[:, 640:641]
        watcher.step(Frame(image, frame.time))
    assert [finish.frame.time for finish in watcher.report.finishes] == [pytest.approx(1, abs=0.11)]


def test_the_report_follows_the_set_that_moves_and_not_a_spare_one():
    table, watcher = LiveTable(2, (960, 540), fps=10), Table([Seat("Player", WHOLE_PICTURE)])
    watcher.start_race(CAT)
    build = table.players[1].build(CAT, 1.0, at=0.3, mistake=Mistake.MOVED)
    seats = [report.seats[0] for report in watch(table, watcher, build.clear_at + 1.0)]
    worked_at = table.seats[1].region
    shares = [{worked_at.holds(piece.corners) for piece in seat.pieces} for seat in seats]
    assert {True, False} not in shares, "pieces in hand are not made up from the spare set"
    assert len(seats[-1].pieces) == 7 and shares[-1] == {True}
    assert worked_at.holds(seats[-1].verdict.where)


@pytest.mark.parametrize(
    ("look", "surface", "seconds", "is_camouflaged"),
    [
        ("seven-colours", "white", 3.0, False),
        ("thick", "dots", 1.0, False),
        ("seamless", "white", 1.0, False),
        ("seamless", "white", 1.0, True),
    ],
)
def test_an_eighth_piece_that_a_hand_has_come_to_hide_wins_nothing(look, surface, seconds, is_camouflaged):
    table, watcher = seated(look=look, surface=surface)
    if is_camouflaged:
        table.camouflage(0)
    build = table.players[0].build(CAT, seconds, mistake=Mistake.EXTRA)
    rest = table.players[0].rest(1.5, build.done_at, on_eighth=True)
    assert not watch(table, watcher, rest.clear_at + 0.6)[-1].finishes


@pytest.mark.parametrize(
    ("came_at", "reason", "winners"),
    [
        pytest.param(0.8, Reason.HIDDEN, ["Player 1"], id="a finger that came after the figure"),
        pytest.param(0.0, Reason.HIDDEN, [], id="something that came before it"),
        pytest.param(0.8, Reason.STICKS_OUT, [], id="plainly a piece"),
        pytest.param(-1, Reason.STICKS_OUT, ["Player 1"], id="a pattern that was always there"),
    ],
)
def test_the_past_says_whether_something_beside_a_figure_is_an_eighth_piece(
    came_at, reason, winners, monkeypatch
):
    table, watcher = LiveTable(1, (640, 540), fps=10), Table([Seat("Player 1", WHOLE_PICTURE)])
    table.players[0].leave(0)
    table.players[0].place(CAT, at=0.3)
    watcher.start_race(CAT)
    spot, best_of = (60, 60), seat_judge.best_of
    doubt = Check(fault=Fault.EXTRA, value=1, limit=0.5, reason=reason, words="")

    def doubting(*arguments):
        verdict = best_of(*arguments)
        return (
            replace(verdict, reason=Reason.HIDDEN, where=spot, checks=(doubt,))
            if verdict.accepted
            else verdict
        )

    monkeypatch.setattr(seat_judge, "best_of", doubting)
    monkeypatch.setattr(
        Looks, "due", lambda looks, now, *_: Effort.CLOSE if looks.taken_at < now in (0, 1) else None
    )
    for frame in takewhile(lambda frame: frame.time < 1.5, table):
        if frame.time > came_at:
            cv2.circle(frame.image, spot, 25, (70, 80, 90), -1)
        report = watcher.step(frame)
    assert names(report) == winners


def test_a_hand_that_one_look_saw_spoils_the_next_looks_refusal_until_something_moves():
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=Mistake.MISSING).clear_at + 1.0)
    own = watcher.race.contenders["Player 1"]
    refusal = own.verdict

    def is_refused(verdict):
        frame, own.unfinished.refused_at = watcher._memory.latest, -1
        list(own.consider(close_look(verdict, frame), None, 0.0))
        return own.unfinished.refused_at == frame.time

    assert is_refused(refusal)
    assert not is_refused(replace(refusal, reason=Reason.HIDDEN, hidden=0.1, gap=0.1, checks=()))
    assert not is_refused(refusal)
    watch(table, watcher, table.players[0].wave(0.4, at=table.now()).clear_at + 1.0)
    assert is_refused(refusal)


@pytest.mark.parametrize(
    "doubt", [None, "it is elsewhere", "it was in place", "the build has lost its shape"]
)
def test_only_a_move_towards_a_nearly_right_figure_shows_it_unfinished(doubt):
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=Mistake.MOVED).clear_at + 1.0)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    own.near.region = own.near.region._replace(x=own.near.region.x + 400 * (doubt == "it is elsewhere"))
    if doubt == "the build has lost its shape":
        own.finding = amended(own.finding, closeness=0.4)
    figure, was_placed = own.verdict.silhouette, doubt == "it was in place"
    piece = next(
        each for each in own._model.own_pieces if figure.contains(each.place_in(frame).centroid) is was_placed
    )
    piece.track.arrival = Span(frame.time - 0.1, frame.time)
    own.follow(frame)
    assert (frame.time - 0.1 in own.unfinished.moves._unsettled.values()) is (doubt is None)


@pytest.mark.parametrize(("margin", "is_proof"), [(-15, True), (5, False)])
def test_the_move_of_a_track_that_a_look_finds_on_a_hand_is_forgotten(margin, is_proof):
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=Mistake.MISSING).clear_at + 1.0)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    piece, model = own._model.own_pieces[0], own._model
    own.unfinished.moves._unsettled[piece] = frame.time
    model.hands = piece.place_in(frame).buffer(margin)
    own.unfinished.moves.settle(replace(own.finding, frame=frame))
    assert (own.unfinished.moves.last_at == frame.time) is is_proof and not own.unfinished.moves._unsettled


@pytest.mark.parametrize("is_near", [True, False])
@pytest.mark.parametrize(
    ("hidden", "is_touched", "is_proof"), [(0.4, True, False), (0.4, False, True), (0.1, True, True)]
)
def test_what_shows_beside_a_hand_that_covers_a_build_may_be_a_corner_of_a_placed_piece(
    hidden, is_touched, is_proof, is_near
):
    table, watcher = seated(1)
    watch(table, watcher, table.players[0].build(CAT, 0.6, mistake=Mistake.MOVED).clear_at + 1.0)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    model, moves = own._model, own.unfinished.moves
    piece = next(each for each in model.own_pieces if each not in moves._placed)
    model.hands = shapely.Point(piece.shape.corners_in(frame)[0] if is_touched else (0, 0)).buffer(5)
    own.near.region = own.near.region if is_near else None
    moves.settle(amended(own.finding, hidden=hidden))
    piece.track.arrival = Span(frame.time - 0.1, frame.time)
    own.follow(frame)
    assert (piece in moves._unsettled) is is_proof


def test_a_lone_players_close_look_is_hurried_for_the_coach(monkeypatch):
    take = Looks.take

    def dear(looks, *arguments):
        yield from [4] * 4
        return (yield from take(looks, *arguments))

    def frames_for_a_close_look(seats):
        table, watcher = seated(seats)
        for player in table.players:
            player.scatter(0)
        watch(table, watcher, 1.5)
        monkeypatch.setattr(Looks, "take", dear)
        monkeypatch.setattr(Looks, "due", lambda looks, *_: Effort.CLOSE)
        count = next(n for n, frame in enumerate(table) if watcher.step(frame).seats[0].seen_at > 1.5)
        monkeypatch.undo()
        return count

    assert frames_for_a_close_look(1) <= 1 < frames_for_a_close_look(2)


def test_a_seat_that_keeps_needing_close_looks_throws_away_no_look_at_another(monkeypatch):
    table, watcher = seated(fps=30)
    for player in table.players:
        player.build(CAT, 3.0, pieces=4)
    busy, other = watcher._watched
    begun, begin = [], other.begin_look
    monkeypatch.setattr(other, "begin_look", lambda *look: (begun.append(table.now()), begin(*look)))
    watch(table, watcher, 0.1)
    while not other.looks.job:
        watcher.step(table.read())
    count, taken_at = len(begun), other.looks.taken_at
    with monkeypatch.context() as urgent:
        urgent.setattr(busy, "bid", lambda _: Bid(False, Urgency.FINISH, not busy.looks.job, 0, Effort.CLOSE))
        watch(table, watcher, table.now() + 0.1)
        assert other.model.seen_at < taken_at
    while other.model.seen_at < taken_at:
        watcher.step(table.read())
    assert (len(begun), other.model.seen_at) == (count, taken_at)


@pytest.mark.parametrize(("lifts_after", "called_by"), [(0.6, 1.4), (9, 2.6)])
def test_a_call_waits_for_a_hand_on_unseen_ground_but_not_for_ever(lifts_after, called_by, monkeypatch):
    monkeypatch.setattr(HiddenGround, "is_unseen", True)
    table, watcher = seated(1)
    build = table.players[0].build(CAT, 1.2, linger=lifts_after)
    (finish,) = watch(table, watcher, build.done_at + called_by)[-1].finishes
    assert finish.called > build.done_at + min(lifts_after, 2)
    assert finish.frame.time == pytest.approx(build.done_at, abs=0.2)


def test_an_outline_far_smaller_than_the_seats_own_pieces_is_no_figure():
    table, watcher = seated(1)
    watch(table, watcher, 0.7)
    model, frame = watcher._watched[0].model, watcher._memory.latest
    side = sum(piece.place_in(frame).area for piece in model.own_pieces) ** 0.5
    for share, is_alone, is_dropped in ((0.4, True, True), (0.9, True, False), (0.4, False, False)):
        outline = shapely.get_coordinates(shapely.box(0, 0, share * side, share * side))
        verdict = Verdict(Reason.CORRECT, "", outline=(outline,), is_outline_alone=is_alone)
        assert _is_dwarfed(verdict, model, frame) == is_dropped


@pytest.mark.parametrize(("in_view", "is_covered"), [(0.3, True), (1, False)])
def test_a_seat_is_covered_if_little_of_its_set_shows_beside_a_hand_however_the_card_lies(
    in_view, is_covered
):
    table, watcher = seated(1)
    watch(table, watcher, 0.7)
    own, frame = watcher.race.contenders["Player 1"], watcher._memory.latest
    scene = own._model.scene
    blobs = [replace(each, shape=affinity.scale(each.shape, in_view)) for each in scene.blobs]
    own._model.scene = replace(scene, blobs=tuple(blobs))
    own.unfinished.take(Finding(Verdict(Reason.HIDDEN, "", hidden=0.1), frame, DEFAULT))
    assert (own.unfinished.covered_at == frame.time) is is_covered


@pytest.mark.parametrize(
    ("hands", "winners"), [(shapely.box(0, 0, 9, 9), []), (shapely.Polygon(), ["Player 1"])]
)
def test_a_hidden_eighth_piece_outlasts_its_look_only_if_that_found_the_hand(monkeypatch, hands, winners):
    wait, looks = Contender._wait, count()

    def hiding_one_at_first(own, right):
        if right.is_close and next(looks) == 0:
            own._model.hands = hands
            return math.inf
        return wait(own, right)

    monkeypatch.setattr(Contender, "_wait", hiding_one_at_first)
    table, watcher = seated(1)
    table.players[0].place(CAT, at=0.3)
    assert names(watch(table, watcher, 2.0)[-1]) == winners


@pytest.mark.parametrize(("gap", "hidden", "wait"), [(0.2, 0.02, 2), (0.05, 0.02, 0), (0.2, 0, 0)])
def test_a_call_waits_for_fingers_to_leave_a_loose_figure(gap, hidden, wait):
    table, watcher = seated(1)
    table.players[0].place(CAT, at=1.2)
    assert watch(table, watcher, 2.0)[-1].finishes
    own = watcher.race.contenders["Player 1"]
    assert own._wait(amended(own.finding, gap=gap, hidden=hidden)) == wait


def test_a_cold_start_waits_for_no_hand(monkeypatch):
    monkeypatch.setattr(HiddenGround, "is_unseen", True)
    table, watcher = seated(1)
    table.players[0].build(CAT, 0.4, linger=9)
    assert watch(table, watcher, 1.0)[-1].finishes


def test_a_calm_table_takes_its_looks_between_the_frames_that_it_follows(monkeypatch):
    table, watcher = seated(fps=30)
    for player in table.players:
        player.build(CAT, 6.0)
    watch(table, watcher, 1.0)
    steps, advance = [], Job.advance
    monkeypatch.setattr(Job, "advance", lambda job: (steps.append(job.next_cost), advance(job)))
    work = {True: 0, False: 0}
    for frame in takewhile(lambda frame: frame.time < 2.5, table):
        steps.clear()
        watcher.step(frame)
        work[watcher._memory.latest.time == frame.time] += sum(steps)
    assert work[True] < work[False] / 6  # An urgent look waits for no frame.


def test_a_calm_table_is_followed_ten_times_a_second_and_a_near_build_in_every_frame():
    table, watcher = seated(fps=30)

    def followed_in(seconds):
        start = table.now()
        assert len(watch(table, watcher, start + seconds + 0.01)) == 30 * seconds
        return sum(start < frame.time <= start + seconds + 0.01 for frame in watcher._memory.frames)

    watch(table, watcher, max(player.scatter(0.2).clear_at for player in table.players) + 0.6)
    assert followed_in(0.5) == 5
    table.players[0].place(CAT, mistake=Mistake.MISSING)
    watch(table, watcher, table.now() + 0.6)
    assert followed_in(0.5) == 15


@pytest.mark.parametrize("has_moved", [False, True])
def test_a_close_look_gives_way_to_a_more_urgent_one_only_if_the_seat_has_changed(monkeypatch, has_moved):
    table, watcher = seated(1)
    table.players[0].place(CAT, mistake=Mistake.MISSING)
    watch(table, watcher, 1.0)
    watched, looks = watcher._watched[0], watcher._watched[0].looks
    watched.begin_look(watcher._frame.image, Effort.CLOSE, ())
    looks.is_decisive, watched.model.moved_at = False, looks.taken_at + has_moved
    monkeypatch.setattr(watched, "_due", lambda seats: Effort.CLOSE)
    monkeypatch.setattr(type(watched), "may_have_finished", True)
    bid = watched.bid(1)
    assert (bid.is_new, bid.urgency) == (has_moved, Urgency.FINISH)


def test_a_blurred_picture_of_what_a_close_look_has_judged_gets_no_other():
    table, watcher = seated(1)
    watch(table, watcher, 0.7)
    looks = watcher._watched[0].looks
    assert looks.effort and not looks.is_worse_in(watcher._memory.latest)
    table.hunt_focus(4, 1.0)
    watch(table, watcher, table.now() + 0.25)
    assert looks.is_worse_in(watcher._memory.latest)
