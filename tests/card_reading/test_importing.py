import json

import cv2
import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.card_reading import importing
from referee.card_reading.importing import import_card
from referee.card_reading.reading import read_silhouette
from referee.cards.library import load_card
from referee.errors import CardError
from referee.geometry.figure import figure_fault, is_connected, rings, silhouette
from referee.simulator.still import table
from tests.card_reading.books import RIGHT, STYLES, difference, drawn, random_figure

CAT = load_card("cat")
OUTLINE = " ".join(f"M{' '.join(map(str, ring.ravel() * 50))}Z" for ring in rings(CAT.silhouette))


@pytest.fixture
def imported(tmp_path):
    def imported(content, name="figure.png"):
        is_text = isinstance(content, str)
        (tmp_path / name).write_bytes(content.encode() if is_text else cv2.imencode(".png", content)[1])
        return import_card(tmp_path / name).card

    return imported


def svg_of(loops):
    return (
        "<svg>"
        + "".join(f'<polygon points="{" ".join(map(str, loop.ravel()))}"/>' for loop in loops)
        + "</svg>"
    )


def is_exactly(card, figure, within):
    return figure_fault(card.pieces) is None and difference(card.pieces, figure) < within


@pytest.mark.parametrize(("seed", "style"), list(enumerate(STYLES)))
def test_a_figure_from_a_book_is_read(seed, style):
    rng = np.random.default_rng(seed)
    figure = random_figure(rng)
    assert difference(read_silhouette(drawn(figure, style, rng), 60).figure, figure) < RIGHT


@pytest.mark.parametrize("way", ["white on black", "cropped close", "outline only", "coloured"])
def test_ink_and_margins_do_not_matter(way):
    picture = drawn(CAT.pieces, "clean", None)
    left, top, width, height = cv2.boundingRect(255 - picture[..., 0])
    changed = {
        "white on black": 255 - picture,
        "cropped close": picture[top : top + height, left : left + width],
        "outline only": 255 - cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)),
        "coloured": np.maximum(picture, np.array([40, 200, 250], np.uint8)),
    }
    assert difference(read_silhouette(changed[way], 60).figure, CAT.pieces) < 0.06


def test_a_trace_that_touches_itself_at_a_corner_is_repaired():
    figure = load_card("bat").pieces
    picture = np.full((300, 300, 3), 255, np.uint8)
    for pose in figure:
        cv2.fillPoly(picture, [np.rint(pose.corners * 36 + 15).astype(np.int32)], (0, 0, 0))
    assert silhouette(figure).buffer(-0.01).geom_type == "MultiPolygon"
    assert difference(read_silhouette(picture, 60).figure, figure) < 0.08


@pytest.mark.parametrize("name", ["dog", "swan"])
def test_a_real_photo_of_a_printed_silhouette_is_imported(footage, name):
    card, is_rough = import_card(footage / "printed" / f"{name}.png")
    assert (card.name, is_rough, figure_fault(card.pieces)) == (name, False, None)
    assert is_connected(card.pieces, gap=0.02)


@pytest.mark.parametrize("group", ["museum", "robot"])
def test_a_real_photo_of_pieces_is_imported(footage, imported, group):
    cases = json.loads((footage / "cases.json").read_text())["cases"]
    case = next(case for case in cases if case["group"] == group and case["accept"])
    x, y, width, height = case.get("region") or (0, 0, 9999, 9999)
    card = imported(cv2.imread(str(footage / case["image"]))[y : y + height, x : x + width])
    assert is_exactly(card, load_card(footage / "figures" / f"{case['accept'][0]}.svg").pieces, 0.2)


@pytest.mark.parametrize("look", ["seven-colours", "seamless"])
def test_a_rendered_photo_of_pieces_is_imported(imported, look):
    assert is_exactly(imported(table(CAT, look=look, surface="wood", tilt=15).image), CAT.pieces, 0.12)


@pytest.mark.parametrize(
    "body",
    [
        f'<path d="{OUTLINE}"/>',
        f'<path d="{OUTLINE}" fill="none" stroke="red"/>',
        f'<rect x="-99" y="-99" width="500" height="500" fill="navy"/><path d="{OUTLINE}" fill="#fff"/>',
    ],
    ids=["filled", "outline", "white on a page"],
)
def test_a_drawing_of_only_the_silhouette_is_solved(imported, body):
    card = imported(f"<svg><title>Puss</title>{body}</svg>", "wrong ending.txt")
    assert card.name == "Puss"
    assert is_exactly(card, CAT.pieces, 0.03)


def test_hairline_gaps_and_overlaps_are_closed(imported):
    rng = np.random.default_rng(1)
    loops = [np.round(pose.corners * 40 + rng.uniform(-0.5, 0.5, 2)) for pose in CAT.pieces]
    card = imported(svg_of(loops), "cat.svg")
    assert is_exactly(card, CAT.pieces, 0.02)
    assert is_connected(card.pieces)


def test_pieces_drawn_by_eye_keep_their_places_and_are_called_rough(tmp_path):
    sizes = (0.9, 1.0, 1.1, 0.92, 1.1, 1.12, 0.9)
    middles = [np.array([pose.x, pose.y]) for pose in CAT.pieces]
    loops = [
        (pose.corners - at) * size + at for pose, at, size in zip(CAT.pieces, middles, sizes, strict=True)
    ]
    (tmp_path / "cat.svg").write_text(svg_of(loops))
    card, is_rough = import_card(tmp_path / "cat.svg")
    assert is_rough
    assert is_exactly(card, CAT.pieces, 0.12)


def _plain(points):
    return cv2.fillPoly(np.full((200, 200, 3), 255, np.uint8), [np.array(points, np.int32)], (0, 0, 0))


NO_TANGRAMS = {
    "blank": lambda: np.full((200, 200, 3), 255, np.uint8),
    "one pixel": lambda: np.zeros((1, 1, 3), np.uint8),
    "equal-sided triangle": lambda: _plain([(20, 170), (180, 170), (100, 31)]),
    "pentagon": lambda: _plain([(100, 20), (176, 75), (147, 165), (53, 165), (24, 75)]),
    "writing": lambda: cv2.putText(
        np.full((200, 400, 3), 255, np.uint8), "Cat", (20, 150), 0, 5, (0, 0, 0), 8
    ),
    "loose pieces": lambda: table(CAT, scattered=True).image,
    "two figures": lambda: table([CAT, CAT]).image,
    "an empty drawing": lambda: "<svg><circle r='5'/></svg>",
    "a PDF": lambda: "%PDF-1.4",
}


@pytest.mark.parametrize("name", NO_TANGRAMS)
def test_what_is_no_tangram_is_refused(imported, name):
    with pytest.raises(CardError, match=r"Cannot use .*figure\.png as a card: it"):
        imported(NO_TANGRAMS[name]())


def test_one_piece_among_others_is_not_taken_for_the_figure_of_its_shape():
    triangle = shapely.Polygon([(20, 20), (120, 20), (20, 120)])
    picture = _plain(triangle.exterior.coords)
    assert read_silhouette(picture, 60) is not None
    assert read_silhouette(picture, 60, things=[triangle, shapely.box(120, 120, 190, 190)]) is None


@settings(max_examples=12)
@given(st.lists(st.tuples(st.integers(-10, 210), st.integers(-10, 210)), min_size=3, max_size=12))
def test_any_scribble_is_read_as_seven_legal_pieces_or_not_at_all(points):
    reading = read_silhouette(_plain(points), 0.1)
    assert reading is None or figure_fault(reading.figure) is None


def test_a_search_that_runs_out_of_time_says_so(imported, monkeypatch):
    monkeypatch.setattr(importing, "SECONDS", -1)
    with pytest.raises(CardError, match="ran out of time"):
        imported(np.full((200, 200, 3), 255, np.uint8))
