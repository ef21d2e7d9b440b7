"""The real page in real Chromium, with a rendered film as its camera. All traffic stays on loopback."""

import base64
import json
import socket
import subprocess
import sys
import threading
from urllib.parse import urlsplit

import cv2
import pygame
import pytest

from referee.arrays import Region
from referee.cards.library import load_card
from referee.diagnostics.browser import find_chromium, phone_flags, write_film
from referee.modes.fury.session import GameSession
from referee.rules.fury.options import HouseRules, Match, Player
from referee.simulator.live import LiveTable
from referee.sources.opening import open_source
from referee.sources.phone.link import PhoneLink
from referee.table.reports import Seat
from referee.table.setup.advice import Advice
from referee.ui.cameras import CameraPicker
from referee.ui.fury.game import GameScreen
from tests.sources.fake_camera import wait_until
from tests.sources.phone.conftest import fall_silent
from tests.ui.conftest import app
from tests.ui.driver import click, press, tick_until
from tests.ui.phone.test_pairing import chosen, scanned
from tests.ui.proofs import on_show, proofread

__all__ = ["app", "chosen"]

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
MUTE = """(value) => {
  Object.defineProperty(video.srcObject.getVideoTracks()[0], "muted", { value, configurable: true });
}"""
FILM_A_PICTURE = """async (base64) => {
  const still = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (c) => c.charCodeAt())]));
  const { width, height } = still;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  clearInterval(window.filming);
  window.filming = setInterval(() => pen.drawImage(still, 0, 0), 200);
  release(video.srcObject);
  video.srcObject = canvas.captureStream();
}"""
# The link's speed is made up, so that the test does not depend on this computer's.
FILM_IN_1080P = """() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 1920, height: 1080 });
  const pen = canvas.getContext("2d"), adapt = sender.adapt.bind(sender);
  setInterval(() => pen.fillRect(0, 0, 9, 9), 200);
  Object.assign(sender, { level: 0, trips: [] });
  window.trip = 10;
  sender.adapt = () => ((sender.levelSetAt = -Infinity), adapt(trip));
  const asked = video.srcObject.getVideoTracks()[0].getConstraints();
  release(video.srcObject);
  video.srcObject = canvas.captureStream();
  return [asked.width, asked.height];
}"""
# Ten seconds of filming at 30 frames a second, on a link that takes `trip` milliseconds and then stalls.
FILM_ON_A_LINK = """(trip) => {
  const link = new Sender("", () => {});
  Object.assign(link, { isBusy: true, answeredAt: Infinity });
  for (let times = 0; times < 3; times++) {
    link.levelSetAt = -Infinity;
    link.adapt(trip);
  }
  let filmed = 0;
  for (let now = 0; now < 10000; now += 1000 / 30) filmed += link.claim(now + 1);
  for (let now = 0; now <= 6000; now += 50) link.add(null, now);
  return { filmed, quality: link.format.quality, waiting: link.waiting.map(({ captured }) => captured) };
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    from playwright.sync_api import sync_playwright

    table = LiveTable(2, (640, 360), fps=RATE, duration=0.4)
    table.players[1].place(load_card("cat"), at=0)
    path = write_film(tmp_path_factory.mktemp("film") / "table.y4m", (frame.image for frame in table), RATE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=phone_flags(path))


@pytest.fixture
def new_phone(browser):
    """Each has storage of its own."""
    contexts, faults = [], []

    def opened(address, is_old=False, is_first_time=False):
        unasked = {} if is_first_time else {"ignore_https_errors": True, "permissions": ["camera"]}
        contexts.append(browser.new_context(viewport={"width": 390, "height": 760}, **unasked))
        page = contexts[-1].new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.on("pageerror", lambda fault: faults.append(fault))
        if is_old:
            page.add_init_script("delete window.OffscreenCanvas; delete Navigator.prototype.wakeLock")
            page.add_init_script("delete HTMLVideoElement.prototype.requestVideoFrameCallback")
        if address:
            page.goto(address)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert not faults


def says(page, words):
    page.get_by_text(words).wait_for()


def film(page, picture):
    page.evaluate(FILM_A_PICTURE, base64.b64encode(cv2.imencode(".png", picture)[1]).decode())


def is_green(page):
    return page.locator("#status.good").count() == 1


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
    assert page.evaluate("video.srcObject") is None and not is_green(page)
    page.evaluate(HIDE, False)
    says(page, "Sending to the computer")
    page.evaluate(MUTE, True)
    says(page, "The camera has paused")
    page.evaluate(MUTE, False)
    says(page, "Sending to the computer")
    page.evaluate("release(video.srcObject)")  # The frames stop, and no event tells of it.
    says(page, "No picture is reaching the computer")
    assert page.evaluate("lens.onchange(), find('#status').className") == ""
    says(page, "Sending to the computer")

    phone.close()
    says(page, "Waiting for the computer")
    assert "reload" not in page.inner_text("main").lower()
    with open_source("phone") as again:
        before = frame_from(again).image
        page.evaluate(TURN_THE_PICTURE)
        wait_until(lambda: again.preview.shape == (640, 360, 3), PATIENCE)
        after = frame_from(again, again.now()).image
    assert cv2.absdiff(before, after).mean() < 4


def test_a_typed_address_leads_through_the_real_warning_and_a_refusal_to_a_picture(new_phone, phone):
    from playwright.sync_api import Error

    page = new_phone(None, is_first_time=True)
    with pytest.raises(Error, match="ERR_CERT_AUTHORITY_INVALID"):
        page.goto(phone.address.replace("https://", "http://"))
    page.get_by_role("button", name="Advanced").click()
    page.context.grant_permissions([])
    page.get_by_text("Proceed to 127.0.0.1 (unsafe)").click()
    says(page, "then Permissions")
    page.context.grant_permissions(["camera"])
    page.get_by_text("Start the camera").click()
    says(page, "Sending to the computer")
    assert page.url == phone.address and frame_from(phone)


def test_a_phone_rests_between_games_and_is_taken_back_at_a_new_address_or_port(new_phone, network):
    held = PhoneLink.hold()
    try:
        page = new_phone(held.address)
        says(page, "Connected, and resting")
        with page.expect_request("**/wait?*") as asked:
            assert not is_green(page)
        assert asked.value.post_data_buffer is None
        with open_source("phone") as game:
            frame_from(game)
            network[:] = []
            wait_until(lambda: held.trouble, PATIENCE)
            network[:] = ["127.0.0.2"]
            wait_until(lambda: not held.trouble, PATIENCE)
            says(page, "Waiting for the computer")
            page.goto(game.address)
            says(page, "Sending to the computer")
        says(page, "Connected, and resting")
    finally:
        held.release()
    with socket.create_server(("127.0.0.2", urlsplit(page.url).port)), open_source("phone") as restarted:
        assert restarted.address != page.url
        page.goto(restarted.address)
        says(page, "Sending to the computer")


def test_1080p_is_sent_while_the_seats_need_it_and_the_link_carries_it(new_phone, phone):
    page, take, sizes = new_phone(phone.address), phone.take, []
    phone.take = lambda run, image, side, *times: (
        sizes.append((len(image), side)),
        take(run, image, side, *times),
    )
    says(page, "Sending to the computer")
    assert page.evaluate(FILM_IN_1080P) == [1920, 1080]
    for needs_detail, trip, height in (
        (True, 10, 1080),
        (False, 10, 720),
        (True, 10, 1080),
        (True, 130, 720),
    ):
        phone.show("", {}, (1920, 1080), needs_detail)
        page.evaluate(f"trip = {trip}")
        wait_until(lambda wanted=(height, 1920): sizes[-1:] == [wanted], PATIENCE)
    says(page, "The Wi-Fi is too slow")


def test_in_a_game_the_page_names_the_seats_and_a_sleep_brings_the_code_to_the_scoreboard(
    new_phone, phone, app
):
    page = new_phone(phone.address)
    frame_from(phone)
    seats = [Seat("", Region(left, 0, 320, 360)) for left in (0, 320)]
    session = GameSession(Match((Player("Ann"), Player("Bo")), HouseRules(), 1), seats)
    app.push(game := GameScreen(app, phone, session))
    wait_until(lambda: app.tick() or page.locator("#seats span").all_inner_texts() == ["Ann", "Bo"], PATIENCE)
    page.evaluate(HIDE, True)
    wait_until(lambda: app.tick(1) or app.screens != [game], PATIENCE)
    press(app, pygame.K_ESCAPE)
    assert app.screens == [game] and "Wake the phone" in on_show(app)
    proofread(app, "phone-asleep-in-a-game", known=("Ann", "Bo"))
    app.notices.clear()
    app.tick()
    screenshot = pygame.surfarray.array3d(app.ui.surface).swapaxes(0, 1).copy()
    assert cv2.QRCodeDetectorAruco().detectAndDecode(screenshot)[0] == phone.address


def test_in_a_game_the_page_gives_set_ups_advice_on_the_aim_and_names_who_is_out_of_view(
    new_phone, phone, app
):
    page = new_phone(phone.address)
    says(page, "Sending to the computer")
    table = LiveTable(2, (640, 360), unit=22)
    film(page, table.read().image)
    session = GameSession(Match((Player("Ann"), Player("Bo")), HouseRules(), 1), table.seats)
    app.push(GameScreen(app, phone, session))

    def advises(words):
        wait_until(lambda: app.tick() or page.text_content("#advice") == words, PATIENCE)
        assert page.locator("#seats span").all_inner_texts() == ["Ann", "Bo"]

    advises(Advice.FAR.text)
    picture = LiveTable(2, (640, 360), unit=30).read().image
    film(page, picture)
    advises("")
    picture[:, 320:] = picture[0, 320]
    film(page, picture)
    advises("Bo: no pieces are in view. Aim the phone so that they lie in their area.")


def test_an_ipv6_only_hotspot_gets_advice_and_its_address_is_never_offered(
    new_phone, interfaces, chosen, app
):
    interfaces["en0"] = "192.0.0.2"
    app.push(CameraPicker(app, chosen.append))
    click(app, "Use a phone")
    tick_until(app, lambda: app.notices, 5)
    assert "no network that a phone can reach" in app.notices.pop() and PhoneLink.current is None
    interfaces["en7"] = "127.0.0.2"
    click(app, "Use a phone")
    click(app, "Another address")
    assert "only address" in app.notices.pop()
    address = scanned(app)
    assert address.startswith("https://127.0.0.2:")
    says(new_phone(address), "Sending to the computer")
    tick_until(app, lambda: chosen, 5)


def test_a_wrong_secret_a_second_phone_and_a_forgotten_one_are_told_why(new_phone, phone):
    first = new_phone(phone.address[:-1] + "0")
    message = first.get_by_text("This code is old or mistyped")
    assert message.evaluate("line => getComputedStyle(line).fontSize") == "20px"
    assert first.locator("meta[name=viewport]").count() == 1
    first.goto(phone.address)
    frame_from(phone)
    second = new_phone(phone.address, is_old=True)
    says(second, "Another phone is the camera")
    first.evaluate(HIDE, True)
    wait_until(lambda: not phone.is_connected, PATIENCE)
    fall_silent(phone)
    says(second, "Sending to the computer")
    says(second, "The screen may go to sleep")
    first.evaluate(HIDE, False)
    says(first, "Another phone is the camera")
    phone.link.forget()
    says(second, "no longer good")
    assert second.evaluate("video.srcObject") is None

    quick, slow = (second.evaluate(FILM_ON_A_LINK, trip) for trip in (10, 500))
    assert 239 <= quick["filmed"] <= 243 and slow["filmed"] <= 20 and slow["quality"] < quick["quality"]
    assert (len(quick["waiting"]), len(slow["waiting"])) == (60, 3)
    assert all((link["waiting"][0], link["waiting"][-1]) == (0, 6000) for link in (quick, slow))
