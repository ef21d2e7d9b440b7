import logging
import subprocess
import sys
import threading

from referee.desktop import log


def test_no_fault_makes_no_file_and_many_stay_small(start_log, user_folder):
    start_log()
    assert not user_folder.exists()
    for number in range(100):
        logging.getLogger("referee").error("%s fault %d", "x" * 10_000, number)
    sizes = [path.stat().st_size for path in log.log_folder().iterdir()]
    assert len(sizes) == 2 and max(sizes) <= log.MAX_BYTES
    assert "fault 99" in (log.log_folder() / "referee.log").read_text("utf-8")


def test_a_threads_fault_is_logged_without_a_cameras_password(start_log):
    address = "rtsp://anna:open sesame@cam.invalid/key123?token=abc"

    def fail():
        raise ValueError(f"Zoë 李 cannot open {address}")

    start_log()
    (thread := threading.Thread(target=fail, name="camera")).start()
    thread.join()
    text = (log.log_folder() / "referee.log").read_text("utf-8")
    assert "The camera thread" in text and text.endswith("Zoë 李 cannot open rtsp://cam.invalid\n")


def test_where_nothing_can_be_saved_the_console_still_hears(start_log, user_folder, capsys):
    user_folder.write_text("in the way")
    start_log()
    logging.getLogger("referee").error("a fault")
    assert capsys.readouterr().err == "a fault\n"


def test_a_hard_crash_leaves_its_place():
    code = "import os, referee.desktop.log as log\nlog.log_hard_crashes()\nos.abort()"
    subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert "line 3" in (log.log_folder() / "crash.log").read_text()
