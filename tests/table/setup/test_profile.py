import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee.arrays import Region
from referee.errors import StorageError
from referee.geometry.plane import unit_at
from referee.table.setup.profile import FILE_NAME, TableProfile, load_profile, save_profile, seat_data
from referee.table.setup.session import TableSetup
from tests.table.setup.watching import SIZES, owners, table_for, watch

DRAWN = (Region(4, 6, 460, 520), Region(500, 2, 450, 530))


@pytest.fixture(scope="module")
def profile():
    """As players leave it: renamed, and with areas of their own drawing."""
    setup = watch(table_for(2))
    edits = zip(setup.report.seats, ("Zoë", "北"), DRAWN, strict=True)
    seats = tuple(replace(seat, name=name, region=box) for seat, name, box in edits)
    return TableProfile(*SIZES[2], seats, True, "Webcam")


@pytest.fixture
def saved(profile, user_folder):
    save_profile(profile)
    return user_folder / FILE_NAME


def next_start(table, **options):
    return watch(table, setup=TableSetup(load_profile()), **options).report


def names(report):
    return [seat.name for seat in report.seats]


def test_there_is_no_profile_at_first():
    assert load_profile() is None


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_profile_comes_back_however_an_editor_saved_it(profile, saved, encoding):
    saved.write_text(saved.read_text(), encoding, newline="\r\n")
    loaded = load_profile()
    assert (loaded.width, loaded.height, loaded.mirrored, loaded.camera) == (960, 540, True, "Webcam")
    assert list(map(seat_data, loaded.seats)) == list(map(seat_data, profile.seats))


def test_the_same_table_keeps_its_names_and_drawn_areas(saved):
    report = next_start(table_for(2, seed=1))
    assert report.saved_fits and names(report) == ["Zoë", "北"]
    assert tuple(seat.region for seat in report.seats) == DRAWN


def test_another_light_keeps_the_seats_and_learns_the_colours_again(profile, saved):
    table = table_for(2)
    table.set_light(0.55, warmth=0.08)
    report = next_start(table)
    assert report.saved_fits and names(report) == ["Zoë", "北"]
    dimming = np.mean(report.seats[0].known.colours) / np.mean(profile.seats[0].known.colours)
    assert dimming == pytest.approx(0.55, abs=0.08)


@pytest.mark.parametrize(("shift", "fits"), [(12, True), (230, False)])
def test_after_a_nudge_everyone_keeps_their_name_and_has_a_seat_round_their_square(profile, shift, fits):
    save_profile(replace(profile, width=1200))
    table = table_for(2)
    report = next_start(
        table, lens=lambda image: cv2.copyMakeBorder(image, 0, 0, shift, 240 - shift, cv2.BORDER_REPLICATE)
    )
    assert report.saved_fits is fits and names(report) == ["Zoë", "北"]
    moved_back = [
        replace(each, region=each.region._replace(x=each.region.x - shift)) for each in report.seats
    ]
    assert owners(moved_back, table) == [[0], [1]]


def test_a_raised_camera_is_noticed_and_the_size_learned_again(saved):
    report = next_start(table_for(2, unit=34))
    assert report.saved_fits is False and names(report) == ["Zoë", "北"]
    assert unit_at(report.seats[0].known.to_image, np.array([240, 270])) == pytest.approx(34, rel=0.06)


def test_the_same_view_at_another_resolution_still_fits(saved):
    report = next_start(table_for(2, (1440, 810)))
    assert report.saved_fits and report.seats[0].region == Region(6, 9, 690, 780)


def test_a_player_alone_keeps_the_name_of_their_own_seat(saved):
    table = table_for(2)
    table.players[0].leave(0)
    assert names(next_start(table)) == ["北"]


@pytest.mark.parametrize("content", [b"", b"{", b"[]", b'{"version": 1}', b"\xff\x00" * 9, b"[" * 100_000])
def test_a_damaged_profile_is_set_aside_and_never_overwritten(profile, saved, content):
    saved.write_bytes(content)
    save_profile(profile)
    assert saved.with_name(f"{FILE_NAME}.damaged-1").read_bytes() == content
    assert len(load_profile().seats) == 2


def test_a_profile_from_a_newer_version_is_left_alone(profile, saved):
    saved.write_text('{"version": 2}')
    with pytest.raises(StorageError, match="newer version"):
        save_profile(profile)
    assert saved.read_text() == '{"version": 2}'


VALUES = st.recursive(st.none() | st.integers() | st.floats() | st.text(max_size=3), st.lists, max_leaves=10)
FIELDS = ("size", "seats", "camera", "name", "region", "set", "to_image", "rim", "colours")


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(FIELDS), VALUES)
def test_any_edit_gives_seats_on_the_picture_or_no_profile(profile, saved, field, value):
    save_profile(profile)
    data = json.loads(saved.read_text())
    seat = data["seats"][0]
    next(part for part in (data, seat, seat["set"]) if field in part)[field] = value
    saved.write_text(json.dumps(data))
    if loaded := load_profile():
        for x, y, width, height in (seat.region for seat in loaded.resized(640, 480).seats):
            assert 0 <= x < x + width <= 640 and 0 <= y < y + height <= 480
    else:
        assert not saved.exists()
