"""Every name in release 0.1.0's docs/api.md."""

import inspect

import numpy as np
import pytest
import shapely

import referee
from tests.release.promises import V1

PARAMETERS = {
    "load_card": ["id_or_path"],
    "read_picture": ["path"],
    "observe": ["image", "region", "known"],
    "judge": ["scene", "card", "tolerance"],
    "judge_each": ["scene", "card", "tolerance"],
    "Tolerance": ["gap", "area", "allow_mirror"],
}
TYPES = ["Card", "Scene", "Verdict", "Kind", "Reason", "RefereeError", "CardError", "PictureError"]
KINDS = ["large", "medium", "small", "square", "parallelogram"]
REASONS = [
    *["correct", "no-pieces", "missing", "hidden", "stacked"],
    *["mirrored", "uncovered", "sticks-out", "different"],
]


def photo(name):
    return referee.read_picture(V1 / "photos" / f"{name}.jpg")


@pytest.fixture(scope="module")
def cat():
    return referee.load_card("cat")


@pytest.fixture(scope="module")
def scene():
    return referee.observe(photo("right"))


def test_every_name_is_exported():
    for name in (*PARAMETERS, *TYPES, "DEFAULT", "STRICT"):
        assert name in referee.__all__ and hasattr(referee, name), name


@pytest.mark.parametrize(("name", "released"), PARAMETERS.items())
def test_arguments_keep_their_names_and_order(name, released):
    signature = inspect.signature(getattr(referee, name))
    assert list(signature.bind(*released).arguments) == released
    signature.bind(**dict.fromkeys(released))


def test_defaults_and_tolerances_keep_their_values():
    def default(function, name):
        return inspect.signature(function).parameters[name].default

    assert default(referee.observe, "region") is default(referee.observe, "known") is None
    assert default(referee.judge, "tolerance") == default(referee.judge_each, "tolerance") == referee.DEFAULT
    assert referee.DEFAULT == referee.Tolerance() == referee.Tolerance(0.3, 0.14, False)
    assert referee.Tolerance(0.2, 0.07, False) == referee.STRICT
    assert (referee.STRICT.gap, referee.STRICT.area, referee.STRICT.allow_mirror) == (0.2, 0.07, False)


@pytest.mark.parametrize(("name", "values"), [("Kind", KINDS), ("Reason", REASONS)])
def test_enums_keep_their_members(name, values):
    for value in values:
        member = getattr(referee, name)[value.upper().replace("-", "_")]
        assert member == member.value == str(member) == value


def test_a_card_keeps_its_fields(cat):
    assert isinstance(cat, referee.Card)
    assert (cat.id, cat.name, len(cat.pieces)) == ("cat", "Cat", 7)
    assert isinstance(cat.silhouette, shapely.Geometry)
    assert cat.silhouette.area == pytest.approx(8, abs=0.01)


def test_a_picture_is_8_bit_bgr(scene):
    image = photo("right")
    assert (image.shape, image.dtype) == ((384, 512, 3), np.uint8)
    blue, _, red = image[231, 245].tolist()
    assert blue > red + 100  # A blue triangle lies there.


def test_a_scenes_pieces_keep_their_fields(scene):
    assert isinstance(scene, referee.Scene)
    assert sorted(piece.kind for piece in scene.pieces) == sorted([*KINDS, "large", "small"])
    for piece in scene.pieces:
        assert isinstance(piece.kind, referee.Kind)
        assert piece.corners.shape == (4 if piece.kind in ("square", "parallelogram") else 3, 2)
        assert np.isfinite([piece.pose.x, piece.pose.y, piece.pose.angle]).all()
        assert piece.pose.flipped in (True, False)


def test_a_verdict_keeps_its_fields(scene, cat):
    verdict = referee.judge(scene, cat)
    assert isinstance(verdict, referee.Verdict)
    assert (verdict.accepted, verdict.reason, verdict.where) == (True, referee.Reason.CORRECT, None)
    assert verdict.message and isinstance(verdict.message, str)
    assert 0 <= verdict.gap < 0.3 and 0.9 < verdict.closeness <= 1
    assert len(verdict.pieces) == 7
    assert verdict.outline and all(ring.shape[1:] == (2,) for ring in verdict.outline)
    builds = referee.judge_each(scene, cat)
    assert isinstance(builds, list) and [build.accepted for build in builds] == [True]


def test_a_region_and_a_known_set_give_pixels_of_the_whole_picture(scene, cat):
    profile = referee.judge(scene, cat).profile
    assert profile is not None
    again = referee.observe(photo("right"), region=(140, 20, 280, 330), known=profile)
    assert referee.judge(again, cat).accepted
    (square,) = (piece for piece in again.pieces if piece.kind == "square")
    assert square.corners.mean(axis=0) == pytest.approx((251, 78), abs=3)


def test_wrong_builds_keep_their_reasons(cat):
    mirrored = referee.observe(photo("mirrored"))
    verdict = referee.judge(mirrored, cat)
    assert (verdict.accepted, verdict.reason, len(verdict.where)) == (False, "mirrored", 2)
    assert referee.judge(mirrored, cat, referee.Tolerance(allow_mirror=True)).accepted
    assert referee.judge(referee.observe(photo("missing")), cat).reason == "missing"
    empty = referee.judge(referee.observe(np.full((240, 320, 3), 200, np.uint8)), cat)
    assert (empty.reason, empty.gap) == ("no-pieces", None)


def test_bad_input_raises_the_documented_errors():
    assert issubclass(referee.CardError, referee.RefereeError)
    assert issubclass(referee.PictureError, referee.RefereeError)
    with pytest.raises(referee.CardError):
        referee.load_card("no-such-card")
    with pytest.raises(referee.PictureError):
        referee.read_picture(V1 / "cards.txt")
