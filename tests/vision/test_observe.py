"""Rendered tables, on which the truth is known to the pixel."""

import cv2
import numpy as np
import pytest
import shapely
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from referee import Kind, PictureError, Reason, judge, load_card, observe
from referee.arrays import Region
from referee.cards.card import OPENING_SQUARE
from referee.simulator.still import table
from referee.vision.close_ups import CloseUp
from referee.vision.masks import clusters, patches
from referee.vision.normalise import SetColours, normalised, set_colour_odds, white_figures
from referee.vision.observe import _is_half_hidden, glance
from referee.vision.reading import _hands, _tops, read_views
from referee.vision.scene import Blob, Scene, SetProfile
from referee.vision.segmentation import HAND, TOP, UNLIKE_TABLE
from referee.vision.steps import run_through
from referee.vision.view import View, with_second_opinion
from tests.variations import on_a_desk, shadowed

CAT = load_card("cat")


def worst_corner(truth, found):
    """In units."""
    unit = (sum(piece.shape.area for piece in truth) / 8) ** 0.5
    return (
        max(
            min(piece.shape.hausdorff_distance(other.shape) for other in found if other.kind is piece.kind)
            for piece in truth
        )
        / unit
    )


@pytest.mark.parametrize(
    ("look", "surface", "tilt"),
    [
        ("seven-colours", "wood", 30),
        ("repeated-colours", "cloth", 0),
        ("one-colour", "dark", 20),
        ("wood", "white", 10),
        ("pale-rims", "white", 20),
        ("pegs", "dark", 10),
    ],
)
@pytest.mark.parametrize("is_known", [False, True])
def test_scattered_pieces_are_named_and_placed(look, surface, tilt, is_known):
    still = table(CAT, scattered=True, look=look, surface=surface, tilt=tilt)
    found = observe(still.image, known=still.seats[0].known if is_known else None).pieces
    assert sorted(piece.kind for piece in found) == sorted(piece.kind for piece in still.pieces)
    assert worst_corner(still.pieces, found) < 0.25


def test_the_parallelograms_flip_is_seen():
    image = table(CAT).image
    flips = [
        next(piece.pose.flipped for piece in observe(each).pieces if piece.kind is Kind.PARALLELOGRAM)
        for each in (image, cv2.flip(image, 1))
    ]
    drawn = next(pose.flipped for pose in CAT.pieces if pose.kind is Kind.PARALLELOGRAM)
    assert flips == [drawn, not drawn]


def test_a_region_gives_corners_in_pixels_of_the_whole_picture():
    still = table([CAT, CAT], seed=2)
    found = observe(still.image, still.seats[1].region).pieces
    assert len(found) == 7 and worst_corner(still.sets[1], found) < 0.12


@pytest.mark.parametrize("look", ["seven-colours", "seamless", "wood"])
@pytest.mark.parametrize("variation", [shadowed, on_a_desk])
def test_a_hard_shadow_or_a_mat_changes_nothing(look, variation):
    image = variation(table(CAT, look=look, size=(560, 420)).image, np.random.default_rng(1))
    assert judge(observe(image), CAT).accepted


def test_the_lit_part_of_a_shaded_table_is_no_hand():
    image = table(CAT, surface="wood").image
    image[:, :500] //= 2
    assert not observe(image).hands


@pytest.mark.parametrize(
    "image",
    [
        np.zeros((300, 400, 3), np.uint8),
        np.full((1, 1), 255, np.uint8),
        np.full((2, 3000, 4), 40_000, np.uint16),
        np.random.default_rng(0).integers(0, 256, (200, 300, 3), np.uint8),
        np.kron(np.indices((12, 16)).sum(axis=0) % 2, np.full((25, 25), 255)).astype(np.uint8),
    ],
    ids=["black", "one pixel", "a strip", "noise", "chessboard"],
)
def test_a_picture_of_no_tangram_is_refused(image):
    assert not judge(observe(image), CAT).accepted


@pytest.mark.parametrize("image", [None, "cat.jpg", np.zeros((0, 0, 3), np.uint8), np.zeros((9, 9, 3))])
def test_what_is_no_picture_is_an_error(image):
    with pytest.raises(PictureError, match="not a picture"):
        observe(image)


@pytest.mark.parametrize("region", [(-1, 0, 5, 5), (0, 0, 0, 5), (30, 0, 11, 5), (0, 0, 5)])
def test_a_region_off_the_picture_is_an_error(region):
    with pytest.raises(PictureError, match="region"):
        observe(np.zeros((30, 40, 3), np.uint8), region)


def test_a_contour_that_touches_itself_is_repaired():
    mask = np.zeros((50, 50), np.uint8)
    mask[5:25, 5:25] = mask[25:45, 25:45] = 1
    shapes = patches(mask, 10)
    assert all(shape.is_valid for shape in shapes)
    assert sum(shape.area for shape in shapes) == pytest.approx(800, rel=0.06)


def test_the_colours_learned_at_set_up_speak_for_a_piece_but_never_for_the_table():
    table_colour, piece, other = (90, 140, 190), (60, 170, 70), (200, 60, 150)
    image = np.full((96, 96, 3), table_colour, np.uint8)
    image[30:45, 30:60], image[50:65, 30:60] = piece, other
    nothing = np.zeros((96, 96), bool)
    odds = set_colour_odds(normalised(image), nothing, SetColours([piece, table_colour]))
    assert odds[35, 40] > 1 and odds[55, 40] == odds[80, 40] == 0


def test_a_glance_finds_a_flush_figure_by_its_learned_colour_in_a_dimmer_light():
    still = table(load_card("bridge"), look="seamless", surface="dark", size=(640, 420))
    (seat,) = still.seats
    dimmed = (still.image * 0.6).astype(np.uint8)
    found = sum(blob.shape.area for blob in run_through(glance(dimmed, seat.region, seat.known)).blobs)
    assert found == pytest.approx(sum(piece.shape.area for piece in still.pieces), rel=0.15)


@pytest.mark.parametrize(
    ("is_solid", "is_coloured", "blobs"), [(True, True, 1), (False, True, 0), (True, False, 0)]
)
def test_a_survey_keeps_a_doubted_patch_only_if_it_is_solid_and_not_the_tables_colour(
    is_solid, is_coloured, blobs
):
    region, maps = Region(0, 0, 160, 160), np.zeros((160, 160, 4), np.float32)
    maps[40:100, 40:100, UNLIKE_TABLE] = is_coloured
    maps[40:100, 40:100:3, TOP] = 0.1  # Doubt is patchy, so the patch is weighed as a whole.
    if not is_solid:
        maps[40:80, 60:100] = 0
    view = View(region, np.zeros((160, 160, 3), np.uint8), maps)
    scene = run_through(read_views([view], [shapely.box(*region.bounds)], Scene(region)))
    assert len(scene.blobs) == blobs


@pytest.mark.parametrize(("name", "seed"), [("push-up", 1), ("car", 2)])
def test_burnt_out_white_pieces_on_black_are_seen(name, seed):
    card = load_card(name)
    red = table(card, look="seamless", surface="dark", tilt=20, size=(1024, 768), unit=90, seed=seed).image
    scene = observe(cv2.convertScaleAbs(red[..., 2], alpha=1.6))
    assert judge(scene, card).accepted and not judge(scene, CAT).accepted


@pytest.mark.parametrize("seed", [206, 210])
def test_a_long_figure_with_no_seams_is_accepted_once_its_set_is_known(seed):
    kind, bridge = (
        {"look": "seamless", "surface": "white", "tilt": 0, "size": (960, 720), "unit": 62},
        load_card("bridge"),
    )
    known = judge(observe(table(OPENING_SQUARE, **kind).image), OPENING_SQUARE).profile
    assert judge(observe(table(bridge, seed=seed, **kind).image, known=known), bridge).accepted


def test_white_that_is_not_burnt_out_is_tinted_only_if_it_is_no_sheet_of_paper():
    sheet = cv2.rectangle(np.full((200, 200, 3), 40, np.uint8), (50, 50), (150, 150), (200, 200, 200), -1)
    figure = cv2.rectangle(sheet.copy(), (50, 50), (110, 110), (40, 40, 40), -1)
    printed = cv2.circle(sheet.copy(), (100, 100), 25, (40, 40, 200), -1)
    assert [white_figures(each) is None for each in (figure, sheet, printed)] == [False, True, True]


def test_the_shaded_end_of_a_white_figure_is_tinted_with_the_rest():
    figure = cv2.rectangle(np.full((200, 200, 3), 40, np.uint8), (30, 70), (170, 130), (255, 255, 255), -1)
    shaded = (figure * np.linspace(1.2, 0.6, 200).clip(0, 1)[:, None]).astype(np.uint8)
    assert np.array_equal(white_figures(shaded), figure[..., 0] == 255)


@pytest.mark.parametrize(
    ("unlike", "is_known", "stays"), [(1, True, True), (0, True, False), (1, False, False)]
)
def test_a_doubtful_face_stays_only_in_a_known_set_and_a_hue_that_the_table_lacks(unlike, is_known, stays):
    maps = np.zeros((100, 100, 4), np.float32)
    maps[30:70, 30:70] = 0.55, 0, 0, unlike
    assert _tops(View(Region(0, 0, 100, 100), None, maps), is_known).any() == stays


def test_a_pale_table_is_not_tinted_for_one_burnt_out_corner():
    table = cv2.rectangle(np.full((200, 200, 3), 225, np.uint8), (0, 0), (60, 60), (255, 255, 255), -1)
    assert white_figures(cv2.rectangle(table, (80, 80), (160, 160), (120, 60, 30), -1)) is None


def test_glare_and_a_white_table_are_not_tinted():
    dark = np.full((200, 200, 3), 40, np.uint8)
    paper = cv2.rectangle(dark.copy(), (60, 60), (140, 140), (255, 255, 255), -1)
    glare = cv2.convertScaleAbs(cv2.GaussianBlur(paper, (0, 0), 20), alpha=1.5)
    assert white_figures(paper) is not None
    assert white_figures(glare) is None and white_figures(cv2.add(~paper, dark)) is None


@pytest.mark.parametrize("shade", [0, 200], ids=["alike", "unlike"])
def test_a_mat_round_a_figure_does_not_swallow_it_in_a_survey(shade):
    region, maps = Region(0, 0, 160, 160), np.zeros((160, 160, 4), np.float32)
    maps[20:140, 20:140, [TOP, UNLIKE_TABLE]] = 0.05, 1
    maps[60:90, 60:90, TOP] = 0.9
    view = View(region, np.zeros((160, 160, 3), np.uint8), maps)
    view.image[60:90, 60:90] = shade
    (blob,) = run_through(read_views([view], [shapely.box(*region.bounds)], Scene(region))).blobs
    assert blob.shape.area == pytest.approx(900, rel=0.1)


def test_a_mug_that_only_the_coarse_survey_wonders_at_does_not_displace_the_finer_one(monkeypatch):
    widths = []

    def segment(image, *_):
        yield 0
        maps, side = np.zeros((*image.shape[:2], 4), np.float32), image.shape[1] // 8
        maps[side : 2 * side, side : 2 * side, TOP] = 0.9
        if not widths:
            maps[side : 2 * side, 5 * side : 6 * side, [TOP, UNLIKE_TABLE]] = 0.05, 1
        widths.append(image.shape[1])
        return maps

    monkeypatch.setattr("referee.vision.view.segment", segment)
    scene = run_through(glance(np.zeros((1080, 1920, 3), np.uint8), Region(0, 0, 1920, 1080), None))
    assert scene.views[0].image.shape[1] == widths[1] > widths[0]


def test_a_second_opinion_lands_where_the_first_did():
    still = table(CAT, size=(560, 420))
    (view,) = observe(still.image).views
    both = run_through(with_second_opinion(view, still.image, SetColours(), view.region))
    assert 0 < np.abs(both.maps - view.maps)[..., TOP].sum() < 0.04 * view.maps[..., TOP].sum()


def test_a_figure_that_crosses_the_regions_edge_is_followed():
    still = table(CAT, seed=2)
    left, _, right, _ = shapely.total_bounds([piece.shape for piece in still.pieces])
    scene = observe(still.image, (0, 0, int(left + 0.8 * (right - left)), 600))
    assert judge(scene, CAT).accepted and not scene.hands


@pytest.mark.parametrize(
    ("look", "surface"), [("seven-colours", "gingham"), ("thick", "wood"), ("printed", "stripes")]
)
@pytest.mark.parametrize("tilt", [50, 70])
def test_pieces_are_named_from_the_side_of_the_table(look, surface, tilt):
    still = table(CAT, look=look, surface=surface, tilt=tilt, size=(1000, 700))
    scene = observe(still.image)
    assert judge(scene, CAT).accepted and not judge(scene, load_card("house")).accepted


@pytest.mark.parametrize(
    ("name", "tilt", "seed"),
    [("flying-duck", 63, 1146), ("crescent-moon", 59, 266), ("polar-bear", 70, 100), ("pheasant", 68, 114)],
)
def test_a_thick_piece_on_another_never_wins_though_it_hides_its_own_gap(name, tilt, seed):
    card = load_card(name)
    still = table(card, stacked=True, look="thick", surface="white", tilt=tilt, size=(900, 700), seed=seed)
    assert judge(observe(still.image, known=still.seats[0].known), card).reason is Reason.STACKED


@pytest.mark.parametrize(("name", "seed"), [("arrow", 6), ("hammer", 0)])
def test_a_seamless_figure_is_whole_though_a_windows_shadow_cuts_it(name, seed):
    card = load_card(name)
    still = table(card, look="seamless", surface="sunlit", tilt=25, size=(640, 480), seed=seed)
    assert judge(observe(still.image, known=still.seats[0].known), card).accepted


@pytest.mark.parametrize("seed", [3, 16])
def test_a_known_set_that_the_network_mostly_misses_is_found_by_its_colours_in_any_shade(seed):
    kind = {"look": "seamless", "tilt": 25, "size": (640, 480), "unit": 45, "seed": seed}
    bridge = load_card("bridge")
    known = judge(observe(table(OPENING_SQUARE, surface="wood", **kind).image), OPENING_SQUARE).profile
    for mistake in (None, "missing", "moved", "stacked", "extra"):
        still = table(bridge, surface="sunlit", **kind, **({mistake: True} if mistake else {}))
        assert judge(observe(still.image, known=known), bridge).accepted is (mistake is None)


def test_the_walls_of_a_loosely_laid_thick_set_are_no_stacked_piece():
    card = load_card("spread-eagle")
    still = table(card, look="thick", surface="wood", tilt=67, size=(900, 700), sloppiness=0.9, seed=20)
    assert judge(observe(still.image, known=still.seats[0].known), card).accepted


@st.composite
def tables_with_no_pieces(draw):
    height, width = draw(st.integers(1, 420)), draw(st.integers(1, 420))
    pitch, slope = draw(st.floats(1.5, 90)), draw(st.floats(-1, 1))
    rng = np.random.default_rng(draw(st.integers(0, 99)))
    y, x = np.mgrid[:height, :width]
    across, down = (x + slope * y) // pitch % 2, (y - slope * x) // pitch % 2
    pattern = draw(
        st.sampled_from([across, across + down, abs(across - down), rng.integers(3, size=x.shape)])
    )
    return rng.integers(0, 256, (3, 3), np.uint8)[pattern.astype(int)]


@settings(max_examples=30, suppress_health_check=list(HealthCheck))
@given(tables_with_no_pieces())
def test_grids_stripes_and_noise_of_any_size_are_no_figure(image):
    scene = observe(image)
    assert not any(judge(scene, card).accepted for card in (CAT, OPENING_SQUARE, load_card("rectangle")))


def test_a_speck_left_by_growing_the_shapes_is_no_cluster(monkeypatch):
    shapes, speck = [shapely.box(0, 0, 9, 9), shapely.box(20, 0, 29, 9)], shapely.box(14, 4, 14.1, 4.1)
    monkeypatch.setattr(shapely, "buffer", lambda *_, **__: [shapes[0] | speck, shapes[1]])
    assert sorted(clusters(shapes)) == [[0], [1]]


@pytest.mark.parametrize(
    ("shown", "hand_from", "is_spared"), [(4, 4.2, True), (6, 6.2, False), (4, 6, False)]
)
def test_no_second_opinion_is_taken_of_a_set_that_a_hand_half_hides(shown, hand_from, is_spared):
    build, picture = shapely.box(0, 0, shown, 1), Region(0, 0, 20, 20)
    scene = Scene(picture, (), (Blob(build),), (shapely.box(hand_from, 0, 20, 2),), SetProfile(np.eye(3)))
    assert _is_half_hidden(CloseUp(build, np.ones(2), picture), scene) is is_spared


@pytest.mark.parametrize(("left", "side", "hands"), [(0, 20, 1), (100, 20, 0), (100, 70, 1)])
def test_a_hand_reaches_the_border_unless_it_is_whole(left, side, hands):
    maps = np.zeros((280, 280, 4), np.float32)
    maps[100 : 100 + side, left : left + side, HAND] = 1
    assert len(_hands(View(Region(0, 0, 280, 280), np.zeros((280, 280, 3), np.uint8), maps))) == hands


@pytest.mark.parametrize(("growth", "is_outgrown"), [((0, 0), False), ((25, 0), False), ((25, 25), True)])
def test_a_build_outgrows_a_view_by_crossing_two_sides_of_what_was_read_as_table(growth, is_outgrown):
    units, picture = np.full(2, 28.0), Region(0, 0, 640, 480)
    earlier = CloseUp(shapely.box(200, 200, 300, 300), units, picture)
    image = np.zeros((earlier.region.height, earlier.region.width, 3), np.uint8)
    view = View(earlier.region, image, image, earlier.inner)
    grown = CloseUp(shapely.box(200, 200, *np.add(300, growth)), units, picture)
    assert grown.is_met_by(view) is not is_outgrown
