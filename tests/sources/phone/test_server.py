"""Pairing, limits and times, with a scripted phone on loopback."""

import json
import os
import socket
import struct
import threading
from contextlib import ExitStack, closing, suppress
from datetime import timedelta
from http.client import HTTPConnection
from types import SimpleNamespace

import numpy as np
import pytest
from cryptography import x509
from cryptography.x509.oid import ExtendedKeyUsageOID

from referee.arrays import Region
from referee.cards.library import load_card
from referee.errors import CameraError, StorageError
from referee.modes.aiming import AimingHelp
from referee.settings import Settings
from referee.simulator.live import LiveTable
from referee.simulator.set_up import learned_seats
from referee.sources.frame import Frame
from referee.sources.opening import open_source
from referee.sources.phone import addresses, certificate, server
from referee.sources.phone.link import PhoneLink
from referee.sources.phone.source import PhoneSource
from referee.sources.remembered import usual_flip
from referee.table.reports import Seat
from referee.table.table import Table
from referee.vision.scene import SetProfile
from tests.sources.fake_camera import picture, wait_until
from tests.sources.phone.conftest import fall_silent
from tests.sources.phone.handset import Handset, as_jpeg, trust


def test_the_page_is_all_that_is_served_and_only_with_the_secret(phone):
    handset = Handset(phone.address)
    for typed in (phone.link.secret, f"{phone.link.secret.upper()}/"):
        assert handset.ask("GET", f"/{typed}") == 200
    assert "default-src 'none'" in handset.response.headers["Content-Security-Policy"]
    assert "://" not in handset.text
    for path in ("/", f"/{phone.link.secret[:-1]}", "/caf%C3%A9", "/favicon.ico"):
        assert handset.ask("GET", path) == 403 and "Scan the code" in handset.text
    for name in ("frame", "phone.json", "records.sqlite"):
        assert handset.ask("GET", f"/{phone.link.secret}/{name}") == 404


def test_a_frame_with_a_wrong_secret_is_refused(phone):
    assert Handset(phone.address[:-1] + "0").send() == 403
    assert not (phone.read() or phone.link.is_paired or phone.is_connected)


def test_plain_http_is_only_ever_sent_on_to_https(phone):
    address = Handset(phone.address).address
    for method, path in (("GET", address.path), ("GET", "/wrong"), ("POST", f"{address.path}/frame")):
        with closing(HTTPConnection(address.netloc, timeout=60)) as plain:
            plain.request(method, path)
            answer = plain.getresponse()
            assert (answer.status, answer.read()) == (303, b"")
            assert answer.headers["Location"] == f"https://{address.netloc}{path}"
    assert not phone.link.is_paired


def test_a_second_phone_takes_over_only_from_a_silent_one_and_never_in_public(phone):
    first, second = Handset(phone.address), Handset(phone.address, "secondphone")
    first.film_for(phone)
    second.leave()
    assert second.send() == 409 and phone.read() is None and phone.is_connected
    first.leave()  # As in a reload.
    assert second.send() == 409
    fall_silent(phone)
    phone.link.is_public = True
    assert second.send() == 409
    phone.link.is_public = False
    assert second.film_for(phone) and first.send() == 409 and phone.link.takeovers == 1


def test_between_games_a_phone_rests_and_keeps_its_place(phone):
    first, held = Handset(phone.address), PhoneLink.hold()
    try:
        first.film_for(phone)
        phone.close()
        fall_silent(phone)
        assert first.post("wait") == 200 and first.answer == {"version": 1, "rest": True}
        assert Handset(phone.address, "secondphone").post("wait") == 409
        with open_source("phone") as again:
            assert first.post("wait") == 200 and "rest" not in first.answer and first.film_for(again)
    finally:
        held.release()


def test_the_code_follows_the_network_but_not_into_a_container(network, monkeypatch):
    with open_source("phone") as phone:
        (handset := Handset(before := phone.address)).film_for(phone)
        with monkeypatch.context() as wifi_down:
            wifi_down.setattr(addresses, "virtual_addresses", lambda: ["127.0.0.2"])
            network[:] = ["127.0.0.2"]
            assert "on no network" in wait_until(lambda: phone.link.trouble)
            assert phone.address == before and phone.invitation == phone.link.trouble
        wait_until(lambda: "//127.0.0.2:" in phone.address and not phone.link.trouble)
        assert phone.link.has_moved
        network[:] = ["127.0.0.2", "127.0.0.1"]
        wait_until(lambda: phone.address == before)
        assert handset.film_for(phone) and not phone.link.has_moved


def test_a_picture_keeps_its_size_when_the_phone_shrinks_it_to_send(phone):
    handset = Handset(phone.address)
    for width, height in ((128, 72), (192, 108), (128, 72)):
        handset.send(as_jpeg(np.full((height, width, 3), 90, np.uint8)), side=192)
        handset.send(as_jpeg(np.full((height, width, 3), 90, np.uint8)), side=192)
        assert phone.read().image.shape == (108, 192, 3)


@pytest.mark.parametrize(
    ("count", "unit", "detail"), [(0, 90, True), (2, 90, False), (2, 50, True), (4, 90, True)]
)
def test_detail_is_asked_for_unless_one_or_two_seats_are_large(phone, count, unit, detail):
    aiming, known = AimingHelp(phone), SetProfile(np.diag([unit, unit, 1.0]), 0.0, ())
    aiming.seats = [Seat(f"Seat {n + 1}", Region(10 * n, 0, 10, 10), known) for n in range(count)]
    aiming.tell(Frame(picture(), 1.0), None)
    assert phone.viewfinder()["detail"] is detail and len(phone.viewfinder()["seats"]) == count


def test_forgetting_makes_a_new_secret(phone):
    old = Handset(phone.address)
    old.film_for(phone)
    phone.link.forget()
    assert old.send() == 403 and not phone.is_connected
    assert Handset(phone.address, "secondphone").film_for(phone)


def test_the_same_phone_comes_back_after_a_restart_and_nothing_listens_between(any_port, user_folder):
    before = set(threading.enumerate())
    with open_source("phone") as phone:
        (handset := Handset(phone.address)).film_for(phone)
    key = (user_folder / certificate.FILE_NAME).read_bytes()
    assert set(threading.enumerate()) <= before and PhoneSource.running is None
    with pytest.raises(ConnectionRefusedError):
        handset.send()
    with open_source(" Phone ") as again:
        assert again.address == phone.address and Handset(again.address, "secondphone").send() == 409
        assert handset.film_for(again)
    assert (user_folder / certificate.FILE_NAME).read_bytes() == key


def test_time_runs_on_through_a_reload(phone):
    handset = Handset(phone.address)
    before = handset.film_for(phone)
    handset.leave()
    assert not phone.is_connected
    left_at = phone.now()
    for since_loading in (50, 51):
        assert handset.send(captured=since_loading, sent=since_loading) == 200
    assert before.time < left_at < phone.read().time <= phone.now() and phone.is_connected


@pytest.mark.parametrize(
    ("frame", "status"),
    [
        ({"jpeg": b""}, 422),
        ({"jpeg": b"not a picture"}, 422),
        ({"jpeg": as_jpeg(picture())[:-90]}, 422),
        ({"jpeg": as_jpeg(np.zeros((8, server.MAX_SIDE + 1, 3), np.uint8))}, 422),
        ({"jpeg": b"", "headers": {"Content-Length": server.MAX_FRAME_BYTES + 1}}, 413),
        ({"captured": "soon"}, 400),
        ({"captured": "nan"}, 400),
        ({"side": server.MAX_SIDE + 1}, 400),
        ({"captured": 9, "sent": 8}, 400),
    ],
)
def test_a_bad_frame_is_dropped_and_the_next_is_taken(phone, frame, status, capfd):
    handset = Handset(phone.address)
    handset.film_for(phone)
    assert handset.send(**frame) == status and phone.read() is None
    assert handset.send() == 200 and phone.read() and capfd.readouterr().err == ""


def test_frames_past_the_rate_are_refused(any_port, monkeypatch):
    monkeypatch.setattr(server, "time", SimpleNamespace(perf_counter=lambda: now))
    now = 0.0
    with PhoneSource(max_rate=3) as phone:
        handset = Handset(phone.address)
        assert [handset.send() for _ in range(4)] == [200, 200, 200, 429]
        now += 0.4
        assert [handset.send() for _ in range(2)] == [200, 429]


def test_connections_past_the_limit_are_refused_until_one_is_free(phone, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 2)
    handset = Handset(phone.address)
    with ExitStack() as idle:
        for _ in range(2):
            plain = socket.create_connection(("127.0.0.1", handset.address.port))
            idle.enter_context(trust().wrap_socket(plain, server_hostname="127.0.0.1"))
        with pytest.raises(OSError):
            handset.send()

    def gets_in():
        with suppress(OSError):
            return handset.send() == 200

    wait_until(gets_in)


def test_a_stall_changes_neither_the_time_nor_the_winner(phone):
    """Both finish while nothing gets through. The frames then come in a rush, and a third are read."""
    table, card = LiveTable(2, (960, 540), fps=5, duration=4.4), load_card("cat")
    seats = learned_seats(table)
    table.players[1].place(card, at=1.2)
    table.players[0].place(card, at=1.6)
    race, handset = Table(seats, lost_after=phone.lost_after), Handset(phone.address)
    race.start_race(card)
    for number, frame in enumerate(table):
        is_stalled = 0.7 < frame.time < 3.5
        sent = 3.5 if is_stalled else frame.time
        phone.now = lambda at=sent: 10 + at
        assert handset.send(as_jpeg(frame.image), captured=1000 * frame.time, sent=1000 * sent) == 200
        if not (is_stalled and number % 3):
            race.step(phone.read())
    outcome = race.last_call().outcome
    assert outcome.winners == (table.seats[1].name,)
    assert race.report.seconds(outcome.time) == pytest.approx(1.2, abs=0.001)


@pytest.mark.parametrize(
    ("mirrored", "turns", "box"),
    [(False, 0, [0, 0, 0.25, 0.5]), (True, 0, [0.75, 0, 0.25, 0.5]), (False, 1, [0, 0.75, 0.5, 0.25])],
)
def test_seats_are_shown_where_the_phone_sees_them(phone, mirrored, turns, box):
    handset, image = Handset(phone.address), np.full((48, 64, 3), 90, np.uint8)
    image[:24, :16] = 240
    handset.film_for(phone, as_jpeg(image))
    turned = as_jpeg(np.ascontiguousarray(np.rot90(image, turns)))
    assert handset.film_for(phone, turned).image[:20, :12].min() > 200
    phone.mirrored = mirrored
    phone.show("Turn on a lamp.", {"Ann": Region(0, 0, 16, 24)}, (64, 48))
    handset.send(turned)
    assert handset.answer == {
        "version": 1,
        "advice": "Turn on a lamp.",
        "seats": [{"name": "Ann", "box": box}],
        "detail": True,
    }


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps the whole of a user's folder private")
def test_the_key_and_the_secret_are_private(phone, user_folder):
    modes = {path.name: path.stat().st_mode & 0o777 for path in user_folder.iterdir()}
    assert modes == {"phone-key.pem": 0o600, "phone.json": 0o600}


def test_the_certificate_suits_apple_and_is_renewed_unasked(user_folder, monkeypatch):
    def made_for(host):
        certificate.tls_for(host)
        return x509.load_pem_x509_certificate((user_folder / certificate.FILE_NAME).read_bytes())

    first = made_for("127.0.0.1")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= timedelta(days=825)
    assert first.signature_hash_algorithm.name == "sha256"
    assert (
        ExtendedKeyUsageOID.SERVER_AUTH
        in first.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    )
    both = made_for("127.0.0.2")
    assert first != both == made_for("127.0.0.1")
    with monkeypatch.context() as later:
        later.setattr(certificate, "_MARGIN", timedelta(days=790))
        assert made_for("127.0.0.1") != both
    (user_folder / certificate.FILE_NAME).write_text("damaged")
    assert made_for("127.0.0.1")


def test_a_damaged_pairing_is_set_aside_and_a_newer_one_is_left_alone(any_port, user_folder):
    user_folder.mkdir()
    (saved := user_folder / "phone.json").write_text(
        '{"version": 1, "secret": "", "phone": "", "host": "", "port": 0}'
    )
    with open_source("phone") as phone:
        assert len(phone.link.secret) == 14 and (user_folder / "phone.json.damaged-1").exists()
    saved.write_text(json.dumps({"version": 2}))
    with pytest.raises(StorageError, match="newer version"):
        open_source("phone")


def test_a_port_in_use_is_left_for_another_unless_it_was_asked_for(phone, monkeypatch):
    (handset := Handset(phone.address)).film_for(phone)
    phone.close()
    with socket.create_server(("127.0.0.1", handset.address.port)):
        with open_source("phone") as second:
            assert second.address != phone.address and second.link.has_moved
            assert Handset(second.address, "samephoneanew").film_for(second)
        monkeypatch.setenv(addresses.LISTEN_VARIABLE, handset.address.netloc)
        with pytest.raises(CameraError, match="already in use"):
            open_source("phone")


@pytest.mark.parametrize("typed", ["wifi", "127.0.0.1:99999", "127.0.0.1:", "127.0.0"])
def test_an_address_that_makes_no_sense_is_refused(typed):
    with pytest.raises(CameraError, match="Cannot listen on"):
        addresses.parse_listen(typed)


def test_the_homes_wifi_ranks_above_vpns_and_containers(monkeypatch):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.6",
        "Ethernet 2": "192.168.56.1",
        "eth1": "192.168.9.9",
        "en0": "192.0.0.2",
        "eth0": "10.0.0.7",
        "Wi-Fi": "192.168.1.20",
    }
    listed = {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in interfaces.items()}
    states = {name: SimpleNamespace(isup=name != "eth1") for name in interfaces}
    monkeypatch.setattr(
        addresses, "psutil", SimpleNamespace(net_if_addrs=lambda: listed, net_if_stats=lambda: states)
    )
    assert addresses.network_addresses() == [
        "192.168.1.20",
        "10.0.0.7",
        "192.168.56.1",
        "10.8.0.6",
        "172.17.0.1",
    ]
    assert addresses.virtual_addresses() == ["172.17.0.1", "10.8.0.6"]


def test_phones_that_hang_up_at_once_do_not_stop_the_server(phone):
    handset = Handset(phone.address)
    for _ in range(10):
        with socket.create_connection((handset.address.hostname, handset.address.port)) as link:
            link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert handset.ask("GET", handset.address.path) == 200


def test_a_computer_on_no_network_says_so(monkeypatch):
    monkeypatch.delenv(addresses.LISTEN_VARIABLE)
    monkeypatch.setattr(addresses, "own_addresses", list)
    with pytest.raises(CameraError, match="on no network"):
        open_source("phone")


@pytest.mark.parametrize(("saved_for", "is_flipped"), [("0", False), ("phone", True)])
def test_a_webcams_flip_does_not_mirror_a_phone(phone, saved_for, is_flipped):
    (settings := Settings()).prefer(camera=saved_for, mirrored=True)
    assert usual_flip(settings, phone) is is_flipped
