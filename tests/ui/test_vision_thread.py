import threading

import pytest

from referee.errors import PictureError
from referee.simulator.live import LiveTable
from referee.ui.dialogs import Question
from referee.ui.vision_thread import VisionThread


def small_table():
    return LiveTable(seats=1, size=(160, 120), fps=200, duration=0.05)


def test_the_window_keeps_drawing_while_a_look_is_stuck(app):
    looking, release = threading.Event(), threading.Event()
    vision = VisionThread(small_table(), lambda frame: (looking.set(), release.wait()))
    assert looking.wait(30)
    app.push(Question("Still here", ""))
    app.tick()
    assert vision.poll() is None and app.ui.controls
    release.set()
    vision.stop()


def test_a_stalled_window_costs_no_frame_and_no_call():
    """Dragging a window stops its loop, so here nothing polls."""
    times, threads, all_seen = [], [], threading.Event()
    vision = VisionThread(
        small_table(), lambda f: (times.append(f.time), len(times) == 10 and all_seen.set())
    )
    assert all_seen.wait(30)
    vision.call(lambda: threads.append(threading.current_thread().name))
    vision.stop()
    assert (times, threads) == ([n / 200 for n in range(10)], ["vision"])


def test_a_fault_on_the_thread_reaches_the_window():
    failing = threading.Event()

    def step(frame):
        failing.set()
        raise PictureError("A seat lies off the picture.")

    vision = VisionThread(small_table(), step)
    assert failing.wait(30)
    vision.stop()
    with pytest.raises(PictureError):
        vision.poll()


def test_without_a_thread_each_poll_takes_one_frame():
    vision = VisionThread(small_table(), lambda frame: frame.time, threaded=False)
    assert [vision.poll() for _ in range(12)] == [min(n, 9) / 200 for n in range(12)]
    assert vision.ended
