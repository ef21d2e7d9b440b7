"""Videos, folders of stills, and recordings."""

import errno
import struct
from contextlib import closing

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.errors import PictureError, StorageError
from referee.sources import video
from referee.sources.frame import Frame
from referee.sources.matroska import MatroskaWriter
from referee.sources.opening import open_source
from referee.sources.recording import Recorder
from tests.sources.fake_camera import FakeCamera, FakeCapture, picture

UNEVEN = (0.0, 0.03, 0.1, 0.4, 0.433, 1.0)


def record(path, times=UNEVEN):
    recorder = Recorder(path)
    for index, time in enumerate(times):
        recorder.add(Frame(picture(20 + 30 * index), 100 + time))
    recorder.close()
    return path


def frames_of(path):
    with open_source(path) as source:
        return list(source)


def test_a_variable_frame_rate_is_timed_by_its_timestamps(tmp_path):
    assert [frame.time for frame in frames_of(record(tmp_path / "clip.mkv"))] == pytest.approx(UNEVEN)


@pytest.mark.parametrize("name", ["clip.mp4", "CLIP.AVI"])
def test_a_fixed_rate_recording_shows_each_picture_at_its_time(tmp_path, name):
    frames = frames_of(record(tmp_path / name))
    shown = [round((int(frame.image[20, 30, 1]) - 20) / 30) for frame in frames]
    assert [frames[shown.index(index)].time for index in range(6)] == pytest.approx(UNEVEN, abs=1 / 60)


@pytest.mark.parametrize(
    ("stamps", "times"),
    [([-1, -1, -1], [0, 1 / 30, 2 / 30]), ([500, 600, 10, 110], [0, 0.1, 0.1 + 1 / 30, 0.2 + 1 / 30])],
)
def test_time_runs_on_where_stamps_are_missing_or_start_again(tmp_path, monkeypatch, stamps, times):
    capture, left = FakeCapture(FakeCamera(), True), list(stamps)
    capture.read = lambda: (bool(left) and capture.set(cv2.CAP_PROP_POS_MSEC, left.pop(0)), picture())
    monkeypatch.setattr(video, "_open", lambda path: capture)
    assert [frame.time for frame in frames_of(tmp_path / "any.mp4")] == pytest.approx(times, abs=1e-5)


def test_phone_video_is_turned_upright(tmp_path):
    content = record(tmp_path / "clip.mp4").read_bytes()
    matrix = content.index(b"tkhd") + 44
    quarter_turn = struct.pack(">9i", 0, 1 << 16, 0, -1 << 16, 0, 0, 0, 0, 1 << 30)
    (tmp_path / "phone.mp4").write_bytes(content[:matrix] + quarter_turn + content[matrix + 36 :])
    image = frames_of(tmp_path / "phone.mp4")[0].image
    assert image.shape == (64, 48, 3)
    assert image[:6].mean() > 200 > image[10:].mean()


@pytest.mark.parametrize("name", ["clip.mp4", "clip.avi", "other.mkv"])
def test_a_truncated_video_is_refused(tmp_path, name):
    path = tmp_path / name
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, (64, 48))
    for level in range(200):
        writer.write(picture(level))
    writer.release()
    assert len(frames_of(path)) == 200
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(PictureError, match="cut short"):
        open_source(path)


def test_data_that_a_phone_appends_is_not_taken_for_truncation(tmp_path):
    path = record(tmp_path / "clip.mp4")
    path.write_bytes(path.read_bytes() + b"SEFHtrailing data")
    assert len(frames_of(path)) == 31


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.mp4", b"", "is empty"),
        ("a.mp4", b"words", "not a video"),
        ("a.txt", b"words\n" * 999, "not a video"),
    ],
)
def test_a_file_that_is_no_video_gets_one_line_and_no_other_noise(tmp_path, capfd, name, content, words):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(PictureError, match=words):
        open_source(tmp_path / name)
    assert capfd.readouterr().err == ""


@pytest.fixture(scope="module")
def clips(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clips")
    return {name: record(folder / name, UNEVEN[:3]).read_bytes() for name in ("a.mkv", "a.mp4", "a.avi")}


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(data=st.data(), patch=st.binary(max_size=8))
def test_a_damaged_video_plays_or_is_refused(tmp_path, clips, data, patch):
    name = data.draw(st.sampled_from(sorted(clips)))
    at = data.draw(st.integers(0, len(clips[name])))
    (tmp_path / name).write_bytes(clips[name][:at] + patch + clips[name][at + 4 :])
    try:
        times = [frame.time for frame in frames_of(tmp_path / name)]
    except PictureError as error:
        assert name in str(error)
    else:
        assert times and times == sorted(set(times))


def test_a_recording_survives_the_program_dying(tmp_path):
    with closing(MatroskaWriter(tmp_path / "clip.mkv", 64, 48)) as writer:
        for time in UNEVEN:
            writer.write(picture(), time)
        (tmp_path / "left.mkv").write_bytes((tmp_path / "clip.mkv").read_bytes()[:-50])
    assert [frame.time for frame in frames_of(tmp_path / "left.mkv")] == pytest.approx(UNEVEN[:-1])


def test_a_recording_never_overwrites_a_file(tmp_path):
    path = record(tmp_path / "clip.mkv")
    with pytest.raises(StorageError, match="already there"):
        open_source(path, record=path)
    assert len(frames_of(path)) == len(UNEVEN)


@pytest.mark.parametrize("name", ["clip.gif", "file/clip.mkv"])
def test_a_recording_that_cannot_start_is_refused_at_once(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="Cannot record"):
        Recorder(tmp_path / name)


def test_a_full_disk_ends_the_recording_but_not_the_game(tmp_path, monkeypatch):
    clip = record(tmp_path / "clip.mp4")

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(MatroskaWriter, "write", full)
    source = open_source(clip, record=tmp_path / "new.mkv")
    assert len(list(source)) == 31
    with pytest.raises(StorageError, match="No space left"):
        source.close()


def test_a_recording_of_nothing_leaves_no_file(tmp_path):
    assert not record(tmp_path / "clip.mkv", ()).exists()


def test_a_folder_plays_in_counting_order_at_one_size(tmp_path):
    for name, level, width in [("shot10.PNG", 30, 20), ("Shot2.png", 20, 90), ("shot1.png", 10, 40)]:
        cv2.imwrite(str(tmp_path / name), np.full((30, width, 3), level, np.uint8))
    (tmp_path / "._shot1.png").write_bytes(b"resource fork")
    (tmp_path / "notes.txt").write_text("not a picture")
    shown = [(frame.time, frame.image.mean(), frame.image.shape) for frame in frames_of(tmp_path)[::15]]
    assert shown == [(0, 10, (30, 40, 3)), (1.5, 20, (30, 40, 3)), (3, 30, (30, 40, 3))]


def test_a_folder_without_pictures_is_refused(tmp_path):
    with pytest.raises(PictureError, match="no pictures"):
        open_source(tmp_path)
