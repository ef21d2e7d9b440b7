"""What every kind of source promises."""

import threading
from itertools import islice, pairwise

import cv2
import numpy as np
import pytest

from referee.simulator.live import LiveTable
from referee.sources.frame import Frame
from referee.sources.opening import open_source
from referee.sources.recording import Recorder
from tests.sources.fake_camera import FakeCamera, picture

FILES = ("clip.mkv", "clip.mp4", "clip.avi", "clip.mov")
STREAM = "rtsp://camera.invalid/table"


@pytest.fixture(params=[*FILES, "folder", "photo", "camera", "stream", "simulator"])
def opener(request, tmp_path, plugged):
    folder = tmp_path / "Tangram für 七巧板 %d"
    folder.mkdir()
    plugged.update({0: FakeCamera(), STREAM: FakeCamera()})
    text = {"camera": "0", "stream": STREAM, "folder": folder, "photo": folder / "1.png"}.get(request.param)
    if request.param == "simulator":
        return lambda: LiveTable(1, (160, 120), duration=1)
    if request.param in FILES:
        recorder = Recorder(text := folder / request.param)
        for count in range(15):
            recorder.add(Frame(picture(), count / 30))
        recorder.close()
    for name in ("1.png", "2.png"):
        (folder / name).write_bytes(cv2.imencode(".png", picture())[1].tobytes())
    return lambda: open_source(text)


def test_frames_are_colour_pictures_of_one_size_in_order_of_time(opener):
    with opener() as source:
        frames = list(islice(source, 10))
        assert source.is_connected and source.name
        assert source.now() >= frames[-1].time
        times = [each.time for frame in frames for each in (*frame.missed, frame)][-30:]
        assert source.frame_rate == pytest.approx((len(times) - 1) / (times[-1] - times[0]))
    assert len({frame.image.shape for frame in frames}) == 1
    assert frames[0].image.dtype == np.uint8 and frames[0].image.shape[2] == 3
    assert all(0 <= first.time < second.time for first, second in pairwise(frames))


def test_only_a_source_with_a_duration_ends_and_it_stays_ended(opener):
    with opener() as source:
        assert source.is_live == (source.duration is None)
        if not source.is_live:
            assert list(source)[-1].time == pytest.approx(source.duration, abs=0.11)
            assert source.read() is None


def test_mirroring_can_be_switched_between_frames(opener):
    with opener() as source:
        plain = next(iter(source)).image
        source.mirrored = True
        flipped = next(iter(source)).image
    assert cv2.absdiff(flipped[:, ::-1], plain).mean() < 3 < cv2.absdiff(flipped, plain).mean()


def test_a_later_frame_never_changes_an_earlier_one(opener):
    with opener() as source:
        first = next(iter(source)).image
        kept = first.copy()
        list(islice(source, 5))
    assert np.array_equal(first, kept)


def test_closing_twice_is_harmless_and_leaves_no_thread(opener):
    before = set(threading.enumerate())
    source = opener()
    source.close()
    source.close()
    assert source.read() is None and not source.is_connected
    assert set(threading.enumerate()) <= before


def test_a_recording_replays_with_the_same_timing(opener, tmp_path):
    with opener() as source:
        source.record(tmp_path / "again.mkv")
        seen = list(islice(source, 4))
    with open_source(tmp_path / "again.mkv") as replay:
        again = list(replay)
    assert [frame.time for frame in again] == pytest.approx([f.time - seen[0].time for f in seen], abs=0.003)
    assert cv2.absdiff(again[-1].image, seen[-1].image).mean() < 4
