import gzip
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.cards.library import load_card
from referee.cards.svg import MAX_NAME, one_line, read_svg, svg_text
from referee.cards.svg_document import MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS
from referee.cards.svg_shapes import MAX_SHAPES
from referee.errors import CardError
from referee.geometry.pieces import rotation
from tests.card_reading.books import difference

CAT = load_card("cat")
TEXT = svg_text(replace(CAT, name="Kätzchen"))
LOOPS = [pose.corners * 100 for pose in CAT.pieces]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("svg") / "card.svg"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_svg(path)

    return read


def svg(*elements):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(elements)}</svg>'


def numbers(loop, within=",", between=" ", form=".4f"):
    return between.join(f"{x:{form}}{within}{y:{form}}" for x, y in loop)


def polygons(loops=LOOPS, extra="", **style):
    return "".join(f'<polygon points="{numbers(loop, **style)}" {extra}/>' for loop in loops)


def relative_path(loop):
    return f"m{numbers(loop[:1])} l{numbers(np.diff(loop, axis=0))}z"


SAVED = {
    "byte-order mark": TEXT.encode("utf-8-sig"),
    "UTF-16": TEXT.encode("utf-16"),
    "Windows-1252": TEXT.encode("cp1252"),
    "Windows-1252 after a doctype": f"<!DOCTYPE svg>{TEXT}".encode("cp1252"),
    "UTF-16 without a mark": TEXT.encode("utf-16-le"),
    "a stale declaration": f'<?xml version="1.0" encoding="ISO-8859-1"?>{TEXT}',
    "CRLF": TEXT.replace("\n", "\r\n"),
    "capitals": TEXT.replace("polygon points", "POLYGON POINTS")
    .replace("<svg", "<SVG")
    .replace("/svg>", "/SVG>"),
    "blank lines first": '\n\n<?xml version="1.0"?>' + TEXT,
    "compressed": gzip.compress(TEXT.encode()),
}
DRAWN = {
    "spaces": polygons(within=" "),
    "commas": polygons(between=","),
    "line breaks": polygons(within="\t", between="\n"),
    "exponents": polygons(form=".5e"),
    "whole numbers": polygons(form=".0f"),
    "repeated first point": polygons([np.vstack([loop, loop[0]]) for loop in LOOPS]),
    "relative paths": "".join(f'<path d="{relative_path(loop)}"/>' for loop in LOOPS),
    "one path": f'<path d="{" ".join(f"M{numbers(loop)}Z" for loop in LOOPS)}"/>',
    "a page behind": '<rect x="-50" y="-50" width="900" height="900" fill="white"/>' + polygons(),
    "a hidden layer": f'<g style="display:none">{polygons(LOOPS[:2])}</g>' + polygons(),
    "outlines": polygons(extra='fill="none" stroke="black"'),
    "copies": f'<defs><g id="a">{polygons()}</g></defs><use href="#a" x="40"/>',
    "a symbol": f'<symbol id="a">{polygons()}</symbol><use href="#a"/>',
    "a mask and an empty path": f"<mask>{polygons(LOOPS[:2])}</mask><path/>" + polygons(),
    "a style sheet last": polygons() + polygons(extra='class="off"') + "<style>.off{display:none}</style>",
    "an odd colour": polygons(extra='style="fill:rgb(1.5,2,3)"'),
    "a viewport": f'<svg x="70">{polygons([LOOPS[0] - (70, 0)])}</svg>' + polygons(LOOPS[1:]),
    "mirrored twice": f'<g transform="scale(-2 2)"><g transform="matrix(1 0 0 -1 5 5)">{polygons()}</g></g>',
}


@pytest.mark.parametrize("way", SAVED)
def test_a_card_reads_the_same_however_it_was_saved(read, way):
    card = read(SAVED[way])
    assert (card.name, card.deck, card.difficulty) == ("Kätzchen", CAT.deck, CAT.difficulty)
    assert difference(card.pieces, CAT.pieces) < 0.01


@pytest.mark.parametrize(
    ("encoding", "name"),
    [("windows-1251", "Кот"), ("KOI8-R", "Кот"), ("windows-1250", "Łódź"), ("Shift_JIS", "猫")],
)
def test_the_declared_encoding_is_used(read, encoding, name):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + TEXT.replace("Kätzchen", name)
    assert read(text.encode(encoding)).name == name


@pytest.mark.parametrize("way", DRAWN)
def test_a_card_reads_the_same_however_it_was_drawn(read, way):
    assert difference(read(svg(DRAWN[way])).pieces, CAT.pieces) < 0.03


@settings(max_examples=25)
@given(st.floats(0, 360), st.floats(-3, 3), st.floats(-1e3, 1e3), st.permutations(range(7)), st.booleans())
def test_turn_scale_place_order_and_winding_do_not_matter(read, turn, power, shift, order, is_backwards):
    loops = [(LOOPS[index] @ rotation(turn) + shift) * 10**power for index in order]
    card = read(svg(polygons([loop[::-1] if is_backwards else loop for loop in loops], form=".7g")))
    assert difference(card.pieces, CAT.pieces) < 0.01


@settings(max_examples=40)
@given(st.text(st.characters(), min_size=1, max_size=MAX_NAME) | st.just("</title><script>&amp;]]>"))
def test_any_name_stays_text(read, name):
    assert read(svg_text(replace(CAT, name=name))).name == (one_line(name) or "card")


@settings(max_examples=150)
@given(
    st.integers(0, len(TEXT)),
    st.integers(0, 30),
    st.binary(max_size=6) | st.sampled_from([b"1e999", b"-", b'"']),
)
def test_a_damaged_file_is_read_whole_or_refused(read, place, length, junk):
    with suppress(CardError):
        assert len(read(TEXT.encode()[:place] + junk + TEXT.encode()[place + length :]).pieces) == 7


@settings(max_examples=100)
@given(
    st.text("MmLlHhVvCcQqAaZz0123456789.,-e ()", max_size=30),
    st.sampled_from(["", "rotate(", "matrix(", "scale("]),
)
def test_any_path_or_transform_is_read_or_refused(read, text, function):
    with pytest.raises(CardError):
        read(svg(f'<path d="M0 0{text}" transform="{function}{text})"/>'))


BAD = {
    "empty": "",
    "not a whole SVG": TEXT[:200],
    "not an SVG": "<html></html>",
    "it has 6": svg(polygons(LOOPS[:6])),
    "form or size": svg(polygons([loop * (1.3, 1) for loop in LOOPS])),
    "overlap": svg(polygons([*LOOPS[:6], LOOPS[6] - LOOPS[6].mean(axis=0) + LOOPS[0].mean(axis=0)])),
    "far apart": svg(polygons([*LOOPS[:6], LOOPS[6] + 2000])),
    "newer version": TEXT.replace('card="1"', 'card="2"'),
    "encoding, x-klingon,": '<?xml version="1.0" encoding="x-klingon"?>' + TEXT,
    "nested": svg("<g>" * MAX_DEPTH, "</g>" * MAX_DEPTH),
    "elements": svg("<g/>" * MAX_ELEMENTS),
    "shapes": svg(polygons(LOOPS[:1] * (MAX_SHAPES + 1))),
    "MB": gzip.compress(b" " * (MAX_BYTES + 1), 1),
    "too intricate": svg('<g id="a"><use href="#a"/><use href="#a"/></g>'),
}


@pytest.mark.parametrize("complaint", BAD)
def test_a_bad_file_gets_one_line_with_its_name_and_fault(read, complaint):
    with pytest.raises(CardError, match=rf"card\.svg as a card: .*{complaint}") as refusal:
        read(BAD[complaint])
    assert "\n" not in str(refusal.value)


def test_nesting_just_within_the_limit_is_read(read):
    assert len(read(svg("<g>" * (MAX_DEPTH - 2), polygons(), "</g>" * (MAX_DEPTH - 2))).pieces) == 7


@pytest.mark.parametrize("size", ["auto", "1em", "100%", "210mm"])
def test_the_size_of_the_page_does_not_matter(read, size):
    card = read(TEXT.replace("<svg", f'<svg width="{size}" height="{size}"'))
    assert difference(card.pieces, CAT.pieces) < 0.01


def test_entities_are_never_expanded(read):
    declared = '<!DOCTYPE svg [<!ENTITY more "and more">]>'
    assert read(declared + TEXT.replace("Kätzchen", "Cat &more;")).name == "Cat"


def test_a_title_past_the_limit_is_marked_as_cut_and_the_limit_is_named(read, caplog):
    assert read(TEXT.replace("Kätzchen", "n" * 80)).name == "n" * 80 and not caplog.text
    assert read(TEXT.replace("Kätzchen", "n" * 81)).name == "n" * 79 + "…"
    assert "card.svg is cut short: a card's name has at most 80 characters" in caplog.text
