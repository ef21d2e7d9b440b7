"""A recording made on a busy computer."""

import threading

import cv2
import pytest

from referee.cards.library import load_card
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats
from referee.sources.frame import Frame
from referee.sources.matroska import MatroskaWriter
from referee.sources.opening import open_source
from referee.sources.recording import Recorder
from referee.table.table import Table
from tests.sources.fake_camera import picture


def test_a_replay_makes_the_live_call_though_both_finished_in_skipped_frames(tmp_path):
    table, card = LiveTable(2, (960, 540), fps=10, duration=2), load_card("cat")
    seats = learned_seats(table)
    table.players[1].place(card, at=0.5)
    table.players[0].place(card, at=0.7)
    first, *rest = table
    fours = [rest[start : start + 4] for start in range(0, len(rest), 4)]
    live = [first, *(Frame(f[-1].image, f[-1].time, tuple(each.small() for each in f[:-1])) for f in fours)]
    recorder = Recorder(tmp_path / "race.mkv")
    for frame in live:
        recorder.add(frame)
    recorder.close()

    def call(frames):
        race = Table(seats)
        race.start_race(card)
        for frame in frames:
            race.step(frame)
        outcome = race.last_call().outcome
        return outcome.winners, round(outcome.time, 3)

    with open_source(tmp_path / "race.mkv") as replay:
        assert call(replay) == call(live) == ((table.seats[1].name,), 0.5)


def test_frames_that_a_slow_disk_costs_are_kept_small(tmp_path, monkeypatch):
    disk_is_ready, write = threading.Event(), MatroskaWriter.write
    monkeypatch.setattr(MatroskaWriter, "write", lambda *words: (disk_is_ready.wait(60), write(*words)))
    recorder = Recorder(tmp_path / "clip.mkv", may_skip=True)
    for number in range(12):
        recorder.add(Frame(picture(), number / 10))
    disk_is_ready.set()
    recorder._may_skip = False
    recorder.add(Frame(picture(), 1.2))
    recorder.close()
    with open_source(tmp_path / "clip.mkv") as replay:
        frames = list(replay)
    assert len(frames) < 13
    assert [each.time for f in frames for each in (*f.missed, f)] == pytest.approx(
        [n / 10 for n in range(13)]
    )


def test_other_programs_read_a_usual_frame_rate(tmp_path):
    recorder = Recorder(tmp_path / "clip.mkv")
    for time in (0, 1.165, 1.21, 1.333, 1.38, 1.521, 1.6):
        recorder.add(Frame(picture(), time))
    recorder.close()
    assert cv2.VideoCapture(str(tmp_path / "clip.mkv")).get(cv2.CAP_PROP_FPS) == pytest.approx(30)
