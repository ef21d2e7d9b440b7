"""The real page in real Chromium, with a rendered film as its camera. All traffic stays on loopback."""

import json
import subprocess
import sys
import threading

import cv2
import pytest

from referee.arrays import Region
from referee.cards.library import load_card
from referee.diagnostics.browser import find_chromium, phone_flags, write_film
from referee.simulator.live import LiveTable
from referee.sources.opening import open_source
from tests.sources.fake_camera import wait_until

pytestmark = pytest.mark.skipif(
    not find_chromium(), reason="Chromium, which plays the phone, is not installed"
)
PATIENCE = 300
RATE = 5
TURN_THE_PICTURE = """() => {
  const still = new OffscreenCanvas(video.videoWidth, video.videoHeight);
  const turned = document.createElement("canvas");
  still.getContext("2d").drawImage(video, 0, 0);
  const pen = Object.assign(turned, { width: still.height, height: still.width }).getContext("2d");
  pen.translate(turned.width, 0);
  pen.rotate(Math.PI / 2);
  setInterval(() => pen.drawImage(still, 0, 0), 200);
  release(video.srcObject);
  video.srcObject = turned.captureStream();
}"""
HIDE = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# Ten seconds of filming at 30 frames a second, on a link that takes `trip` milliseconds and then stalls.
FILM_ON_A_LINK = """(trip) => {
  const link = new Sender("", () => {});
  Object.assign(link, { isBusy: true, answeredAt: Infinity, levelSetAt: -Infinity });
  [trip, trip].forEach((each) => link.adapt(each));
  let filmed = 0;
  for (let now = 0; now < 10000; now += 1000 / 30) filmed += link.claim(now + 1);
  for (let now = 0; now <= 6000; now += 50) link.add(null, now);
  return { filmed, quality: link.quality, waiting: link.waiting.map(({ captured }) => captured) };
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from playwright.sync_api import sync_playwright

    table = LiveTable(2, (640, 360), fps=RATE, duration=0.4)
    table.players[1].place(load_card("cat"), at=0)
    film = write_film(tmp_path_factory.mktemp("film") / "table.y4m", (frame.image for frame in table), RATE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=phone_flags(film))


@pytest.fixture
def new_phone(browser):
    """Each has storage of its own."""
    contexts, faults = [], []

    def opened(address, is_old=False):
        contexts.append(browser.new_context(viewport={"width": 390, "height": 760}))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda fault: faults.append(fault))
        if is_old:
            page.add_init_script("delete window.OffscreenCanvas; delete Navigator.prototype.wakeLock")
            page.add_init_script("delete HTMLVideoElement.prototype.requestVideoFrameCallback")
        page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def says(page, words):
    page.get_by_text(words).wait_for()


def frame_from(source, since=0.0):
    return wait_until(lambda: (frame := source.read()) and frame.time > since and frame, PATIENCE)


def test_from_the_printed_address_to_a_called_race(new_phone):
    words = ["race", "phone", "--card", "cat", "--json", "--listen", "127.0.0.1:0"]
    seats = ["--seat=left=0,0,320,360", "--seat=right=320,0,320,360"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, "-m", "referee", *words, *seats], encoding="utf-8", **pipes
    ) as race:
        try:
            new_phone(next(line for line in race.stderr if line.startswith("https://127.0.0.1:")).strip())
            printed, _ = race.communicate(timeout=PATIENCE)
        finally:
            race.kill()
    assert race.returncode == 0 and json.loads(printed)["winner"] == "right"


def test_the_page_rides_out_a_stall_a_reload_a_sleep_a_restart_and_a_turn(new_phone, phone):
    page = new_phone(phone.address)
    frame_from(phone)
    phone.show("<b>Turn on a lamp.</b>", {"Ann": Region(0, 0, 320, 360)}, (640, 360))
    says(page, "<b>Turn on a lamp.</b>")
    says(page, "Ann")

    link_is_back, take, delivered = threading.Event(), phone.take, []
    phone.take = lambda *frame: (delivered.append(frame[3:5]), link_is_back.wait(PATIENCE), take(*frame))
    wait_until(lambda: delivered, PATIENCE)
    stalled_at = phone.now()
    page.evaluate("Object.assign(sender, { trips: [10], answeredAt: Infinity })")
    wait_until(lambda: page.evaluate("sender.waiting.length") >= 4, PATIENCE)
    held, back_at, times = page.evaluate("sender.waiting[3].captured") / 1000, phone.now(), []
    link_is_back.set()
    while not times or times[-1] < back_at:
        frame = frame_from(phone)
        times += [each.time for each in (*frame.missed, frame)]
    assert sum(stalled_at < time < back_at for time in times) >= 2 and times == sorted(times)
    assert any(captured <= held < sent for captured, sent in delivered)

    page.reload()
    frame_from(phone, phone.now())
    page.evaluate(HIDE, True)
    wait_until(lambda: not phone.is_connected, PATIENCE)
    assert page.evaluate("video.srcObject") is None
    page.evaluate(HIDE, False)
    frame_from(phone, phone.now())

    phone.close()
    says(page, "Looking for the computer")
    with open_source("phone") as again:
        before = frame_from(again).image
        page.evaluate(TURN_THE_PICTURE)
        wait_until(lambda: again.preview.shape == (640, 360, 3), PATIENCE)
        after = frame_from(again, again.now()).image
    assert cv2.absdiff(before, after).mean() < 4


def test_a_wrong_secret_a_second_phone_and_a_forgotten_one_are_told_why(new_phone, phone):
    first = new_phone(phone.address[:-1] + "0")
    says(first, "This code is old or mistyped")
    first.goto(phone.address)
    frame_from(phone)
    second = new_phone(phone.address, is_old=True)
    says(second, "Another phone is the camera")
    phone.answer_newcomer(wait_until(lambda: phone.newcomer, PATIENCE), True)
    says(second, "Sending to the computer")
    says(second, "The screen may go to sleep")
    says(first, "Another phone is the camera")
    phone.forget()
    says(second, "no longer good")
    assert second.evaluate("video.srcObject") is None

    quick, slow = (second.evaluate(FILM_ON_A_LINK, trip) for trip in (10, 500))
    assert 239 <= quick["filmed"] <= 243 and slow["filmed"] <= 20 and slow["quality"] < quick["quality"]
    assert (len(quick["waiting"]), len(slow["waiting"])) == (60, 3)
    assert all((link["waiting"][0], link["waiting"][-1]) == (0, 6000) for link in (quick, slow))
