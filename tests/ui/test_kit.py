import math
from itertools import combinations

import cv2
import numpy as np
import pygame
import pytest

from referee.language import tr
from referee.ui import theme
from referee.ui.kit import Button, Chooser, Column, Drawn, Grid, Layers, Row, Space, Text, aligned, buttons
from referee.ui.name_entry import NameEntry
from referee.ui.theme import Box
from referee.ui.window import Screen
from referee.ui.wrapping import set_in, width_of, wrapped
from tests.ui.driver import press
from tests.ui.proofs import proofread

pytestmark = pytest.mark.usefixtures("app")


def test_japanese_wraps_and_no_line_opens_with_a_stop():
    text = "タングラムは、七つのピースで形を作るパズルです。"
    for width in range(100, 300, 26):
        lines, _, is_cut = set_in(text, 26, False, width, 400)
        assert "".join(lines) == text and not is_cut
        assert not any(line[0] in "、。" for line in lines)


def test_a_number_keeps_its_unit():
    assert wrapped("Done in 5.34 s", 26, False, width_of("Done in 5.34", 26) + 2) == ("Done in", "5.34\xa0s")


def test_text_shrinks_before_it_is_cut():
    width = width_of("Parallelogramm", 30)
    assert set_in("Parallelogramm", 30, False, 0.7 * width, 30).lines == ("Parallelogramm",)
    cut = set_in("Parallelogramm", 30, False, 0.3 * width, 20)
    assert cut.is_cut and cut.lines[0].endswith("…")


def test_those_that_grow_share_what_the_text_leaves(app):
    boxes = []
    one, two = (Drawn(lambda ui, box: boxes.append(box), grow=grow) for grow in (1, 2))
    Column(Text("two\nlines", 50), Row(one, two, gap=0, grow=1), gap=0).draw(app.ui, Box(0, 0, 900, 522))
    assert [[*map(round, box)] for box in boxes] == [[0, 122, 300, 400], [300, 122, 600, 400]]


def test_buttons_are_alike_until_one_needs_more(app):
    def widths(*labels):
        app.ui.controls = []
        buttons(*(Button(label, print) for label in labels), gap=0).draw(app.ui, Box(0, 0, 600, 60))
        return [control.box.w for control in app.ui.controls]

    assert widths("a", "bb", "ccc") == [200, 200, 200]
    short, long, other = widths("a", "Einstellungen öffnen", "ccc")
    assert short == other < 200 < width_of("Einstellungen öffnen", 26, True) < long


def test_a_grid_and_a_table_keep_their_columns(app):
    rows = [Row(Text(name), Button("x", print), place="start") for name in ("Al", "Maximilian")]
    Grid(aligned(rows), 1, 4, gap=0).draw(app.ui, Box(0, 0, 600, 400))
    first, second = (control.box for control in app.ui.controls)
    assert first.x == second.x and (first.y, second.y) == (0, 100)


def test_the_keyboard_stays_on_a_control_that_changes_size(app):
    class Page(Screen):
        chosen = 0

        def layout(self):
            options = [(0, "a"), (1, "a longer one"), (2, "b")]
            return Row(Chooser("Pick", options, self.chosen, lambda value: setattr(self, "chosen", value)))

    app.push(page := Page())
    press(app, pygame.K_TAB, pygame.K_RETURN, pygame.K_RETURN)
    assert page.chosen == 2


@pytest.mark.parametrize(
    ("fault", "page"),
    [
        ("cut off", lambda: Row(Text(tr("Previous page"), width=40, height=20))),
        ("overlap", lambda: Layers(Text(tr("Back")), Text(tr("Sound")))),
        ("off the page", lambda: Row(Space(width=1240), Text(tr("Back"), width=200))),
        ("bypassed", lambda: Text("Plain English")),
    ],
)
def test_the_proofreader_finds_each_kind_of_fault(app, fault, page):
    app.push(screen := Screen())
    screen.layout = page
    with pytest.raises(AssertionError, match=fault):
        proofread(app, "faulty")


def test_seat_colours_differ_to_the_colour_blind():
    """Machado, Oliveira and Fernandes (2009): deuteranopia and protanopia, in linear light."""
    for eye in (
        [(0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)],
        [(0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)],
    ):
        seen = ((np.array([theme.SEAT_COLOURS]) / 255) ** 2.2 @ np.transpose(eye)).clip(0, 1)
        colours = cv2.cvtColor(seen.astype(np.float32), cv2.COLOR_LRGB2Lab)[0]
        assert min(math.dist(*pair) for pair in combinations(colours, 2)) > 30


def test_a_notice_covers_neither_the_title_nor_the_buttons_at_the_foot(app):
    app.push(NameEntry("Name", "", print))
    app.tick()
    before = pygame.surfarray.array3d(app.ui.surface)
    app.notify("A long notice. " * 20)
    app.tick()
    changed = np.flatnonzero((pygame.surfarray.array3d(app.ui.surface) != before).any(axis=(0, 2)))
    assert changed.min() > 200 and changed.max() < app.ui.controls[-1].box.top
