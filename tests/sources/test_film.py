import cv2
import numpy as np
import pytest

from referee.sources.film import Film, write_clip
from referee.sources.frame import Frame
from referee.sources.opening import open_source


def grey(level, width=64, height=48):
    return np.full((height, width, 3), level, np.uint8)


def test_a_clip_replays_every_frame_and_the_skipped_ones_at_their_own_times(tmp_path):
    film = Film()
    for level, time in enumerate((99, 100, 100.03, 100.5, 101)):
        film.add(Frame(grey(50 * level, 1920, 1080), time, (Frame(grey(7), time - 0.01),)))
    write_clip(film.between(100, 100.5), tmp_path / "clip.mkv")
    with open_source(tmp_path / "clip.mkv") as clip:
        frames = list(clip)
    assert [frame.time for frame in frames] == [0, 0.03, 0.5]
    assert [each.time for frame in frames for each in frame.missed] == [0.02, 0.49]
    assert [frame.image.mean() for frame in frames] == pytest.approx([50, 100, 150], abs=2)
    assert frames[0].image.shape == (720, 1280, 3)


@pytest.mark.parametrize(("room", "holds_a_clip"), [(0.6, True), (0.1, False)])
def test_quality_gives_way_before_length_and_the_bytes_never_do(room, holds_a_clip):
    grain = np.random.default_rng(0).integers(100, 140, (96, 128, 3), np.uint8)
    most_bytes = round(room * 100 * len(cv2.imencode(".jpg", grain, (cv2.IMWRITE_JPEG_QUALITY, 90))[1]))
    film = Film(most_bytes)
    for count in range(150):
        film.add(Frame(grain, count / 10))
    frames = film.between(0, 15)
    assert sum(frame.byte_count for frame in frames) <= most_bytes
    assert frames[-1].time == 14.9 and (len(frames) >= 100) is holds_a_clip


def test_it_forgets_old_frames_and_those_of_another_size():
    film = Film()
    for time in range(30):
        film.add(Frame(grey(0), time))
    assert [frame.time for frame in film.between(0, 99, step=10)] == [9, 19, 29]
    film.add(Frame(grey(0, 48, 64), 30))
    assert [frame.decode().shape for frame in film.between(0, 99)] == [(64, 48, 3)]
