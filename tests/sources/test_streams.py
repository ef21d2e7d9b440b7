"""Camera apps and network cameras, played by a server on loopback."""

import base64
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from referee.cli import unattended
from referee.cli.main import program
from referee.errors import CameraError
from referee.sources.opening import open_source
from referee.sources.stream import StreamTimes
from tests.sources.fake_camera import FakeCamera, picture, wait_until


def disc(width=160, height=90, at=(40, 40)):
    image = cv2.circle(np.full((height, width, 3), 90, np.uint8), at, 25, (250, 250, 250), -1)
    return cv2.imencode(".jpg", image)[1].tobytes()


class CameraApp(BaseHTTPRequestHandler):
    def do_GET(self):
        app = self.server
        if (
            app.password
            and self.headers["Authorization"] != f"Basic {base64.b64encode(app.password).decode()}"
        ):
            self.send_response(401)
            self.send_header("WWW-Authenticate", 'Basic realm="camera"')
            self.end_headers()
            return
        self.send_response(200)
        is_single = self.path.endswith(".jpg")
        self.send_header(
            "Content-Type", "image/jpeg" if is_single else f"multipart/x-mixed-replace;{app.boundary}"
        )
        self.end_headers()
        with suppress(OSError):
            if is_single:
                self.wfile.write(app.jpeg)
            for number in count() if not is_single else ():
                if not app.is_on:
                    return
                self.wfile.write(app.part(number, app.jpeg))
                time.sleep(0.01)

    def log_message(self, *_):
        pass


def with_length(number, jpeg):
    return b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg), jpeg)


@pytest.fixture
def app(plugged):
    with ThreadingHTTPServer(("127.0.0.1", 0), CameraApp) as server:
        server.jpeg, server.part, server.boundary = disc(), with_length, "boundary=frame"
        server.password, server.is_on, server.host = None, True, f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.is_on = False
        server.shutdown()


@pytest.mark.parametrize(
    ("boundary", "part"),
    [
        ("boundary=frame", with_length),
        ("boundary=--frame", with_length),
        ('boundary="frame"', lambda n, jpeg: b"--frame\r\nContent-Type: image/jpeg\r\n\r\n%s\r\n" % jpeg),
        ("boundary=frame", lambda n, jpeg: b"--frame\ncontent-type: image/jpeg\n\n%s" % jpeg),
        ("boundary=frame", lambda n, jpeg: with_length(n, jpeg if n % 2 else jpeg[:300])),
    ],
    ids=["plain", "dashes", "no length", "no line break", "damaged frames"],
)
def test_mjpeg_plays_however_it_is_framed(app, boundary, part):
    app.boundary, app.part = boundary, part
    with open_source(f"http://{app.host}/video") as source:
        assert wait_until(source.read).image[40, 40, 0] > 240


def test_a_stream_that_turns_to_portrait_is_not_squashed(app):
    app.jpeg = cv2.imencode(".jpg", np.tile(np.arange(160, dtype=np.uint8), (90, 1)))[1].tobytes()
    with open_source(f"http://{app.host}/video") as source:
        wait_until(source.read)
        app.jpeg = disc(90, 160)
        turned = wait_until(lambda: (frame := source.read()) and frame.image.max() > 240 and frame).image
    assert turned.shape == (160, 90, 3)
    assert cv2.boundingRect((turned[..., 0] > 170).astype(np.uint8))[2:] == (51, 51)


def test_a_stream_that_ffmpeg_squeezes_after_a_turn_is_opened_again(plugged):
    def view(level, count):
        if not has_turned:
            return picture(level, count)
        turned = np.ascontiguousarray(np.rot90(picture(level, count)))
        return cv2.resize(turned, (64, 48)) if len(camera.captures) == 1 else turned

    has_turned, camera = False, FakeCamera(view=view)
    plugged["rtsp://camera.invalid"] = camera
    with open_source("rtsp://camera.invalid") as source:
        wait_until(source.read)
        has_turned = True
        wait_until(lambda: len(camera.captures) == 2)
        back_at = source.now()
        image = wait_until(lambda: (frame := source.read()) and frame.time > back_at and frame).image
    assert np.array_equal(image[:-1], picture()[:-1])


def test_a_single_picture_address_is_polled_with_its_password(app):
    app.password = b"ann:p@ss"
    with open_source(f"http://ann:p%40ss@{app.host}/shot.jpg") as source:
        wait_until(source.read)
        app.jpeg = disc(at=(75, 40))
        wait_until(lambda: (frame := source.read()) and frame.image[40, 85, 0] > 240)
        assert source.name == f"http://{app.host}"


def test_a_stream_is_timed_by_its_sender(app):
    """The stamps run slow, as if every frame were held up a little longer than the last."""
    app.part = lambda n, jpeg: with_length(n, jpeg).replace(
        b"\r\n", b"\r\nX-Timestamp: %f\r\n" % (n / 500), 1
    )
    with open_source(f"http://{app.host}/video") as source:
        wait_until(source.read)
        wait_until(lambda: source.read() and len(source._times) > 10)
        assert source.frame_rate > 400


def test_a_stall_moves_no_frame_in_time():
    times, stamps = StreamTimes(), np.arange(0, 8, 0.1)
    arrivals = [5.4 + stamp / 100 if 2 < stamp < 5.4 else stamp + 0.1 for stamp in stamps]
    found = [times.captured_at(100 + stamp, arrived) for stamp, arrived in zip(stamps, arrivals, strict=True)]
    assert found == pytest.approx(stamps + 0.1, abs=0.002)


def test_made_up_stamps_are_given_up():
    times = StreamTimes()
    assert [times.captured_at(n / 25, n / 10) for n in range(100)][-30:] == [n / 10 for n in range(70, 100)]


def test_a_headless_race_gives_up_on_a_stream_that_never_returns(app, monkeypatch):
    monkeypatch.setattr(unattended, "GIVE_UP_AFTER", 0.3)
    app.part = lambda n, jpeg: setattr(app, "is_on", n < 20) or with_length(n, jpeg)
    result = CliRunner().invoke(program, ["race", f"http://{app.host}/video", "--card", "cat", "--json"])
    assert (result.exit_code, result.stdout) == (2, "")
    assert "has sent no picture" in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("address", "shown"),
    [
        ("rtsp://admin:se@cret@camera.invalid/live?pwd=secret", "rtsp://camera.invalid."),
        ("rtsp://camera.invalid:554/user=admin_password=secret", "rtsp://camera.invalid:554."),
        ("rtmp://camera.invalid?key=secret", "rtmp://camera.invalid."),
        ("rtsp://admin:secret/2@camera.invalid/live", "rtsp://..."),
        ("rtsp://camera.invalid/me@secret", "rtsp://..."),
    ],
)
def test_a_secret_in_an_address_is_never_shown(plugged, address, shown):
    said = []
    with pytest.raises(CameraError) as refusal:
        open_source(address, progress=said.append)
    assert shown in str(refusal.value) and "cret" not in f"{refusal.value}{said}"


def test_srt_is_tried_but_not_offered(plugged):
    with pytest.raises(CameraError, match="cannot play srt"):
        open_source("srt://camera.invalid:9000")
    with pytest.raises(CameraError) as refusal:
        open_source("gopher://camera.invalid")
    assert "srt" not in str(refusal.value)


@pytest.mark.parametrize("page", ["video", "shot.jpg"])
def test_a_frame_past_a_limit_is_refused_by_that_limit(app, page, monkeypatch):
    app.jpeg = disc(8193, 16)
    with pytest.raises(CameraError, match=r"over 8,192 pixels a side\. Set the camera to a lower"):
        open_source(f"http://{app.host}/{page}")
    monkeypatch.setattr("referee.sources.web_pictures.MAX_FRAME_BYTES", 10**6)
    app.jpeg = disc() + bytes(10**6)
    with pytest.raises(CameraError, match="over 1 MB"):
        open_source(f"http://{app.host}/{page}")


def test_a_stream_that_grows_past_the_limit_says_so_and_comes_back(app, caplog, monkeypatch):
    monkeypatch.setattr("referee.sources.live.RETRY_EVERY", 0.05)
    with open_source(f"http://{app.host}/video") as source:
        app.jpeg = disc(8193, 16)
        wait_until(lambda: "8,192 pixels" in caplog.text and not source.is_connected)
        app.jpeg = disc()
        wait_until(lambda: source.is_connected)


def test_an_address_without_its_scheme_is_refused_unquoted():
    with pytest.raises(CameraError, match="begins with http://") as refusal:
        open_source("ann:secret@camera.invalid/video")
    assert "secret" not in str(refusal.value)
