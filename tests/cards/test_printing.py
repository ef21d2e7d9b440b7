import re
import shutil
import subprocess
import sys
from dataclasses import replace

import cv2
import numpy as np
import pytest

from referee.card_reading.reading import read_silhouette
from referee.cards.card import OPENING_SQUARE, Deck
from referee.cards.cut_out import cut_out_pdf
from referee.cards.paper import PAPERS
from referee.cards.printing import CARD_SIZE, cards_pdf, with_covers
from referee.cards.shipped import shipped_cards
from referee.judging.judge import judge_each
from referee.paths import shipped_folder
from referee.results.pdf import as_pdf
from referee.rules.tournament.moves import begin
from referee.rules.tournament.state import Plan
from referee.vision.observe import observe
from tests.card_reading.books import difference
from tools.calibration import CUT_OUT_FILE

CARDS = shipped_cards()[::20]
PIXELS_PER_MM = 5


@pytest.fixture
def pages(tmp_path):
    if not shutil.which("pdftoppm"):
        pytest.skip("pdftoppm, from Poppler, is needed to draw PDF pages")

    def pages(pdf):
        (tmp_path / "print.pdf").write_bytes(pdf)
        dots = str(25.4 * PIXELS_PER_MM)
        subprocess.run(["pdftoppm", "-r", dots, "-l", "2", "print.pdf", "page"], cwd=tmp_path, check=True)
        return [cv2.imread(str(file)) for file in sorted(tmp_path.glob("page*"))]

    return pages


def top_left_card(page):
    size = np.array(CARD_SIZE) * PIXELS_PER_MM
    left, top = ((page.shape[1::-1] - 3 * size) / 2).astype(int)
    return page[top : top + int(size[1]), left : left + int(size[0])]


def dark_patches(face):
    sizes = cv2.connectedComponentsWithStats((face.max(axis=2) < 60).view(np.uint8), connectivity=4)[2]
    return (sizes[1:, cv2.CC_STAT_AREA] > 200).sum()


@pytest.mark.parametrize("paper", PAPERS)
def test_ten_cards_take_two_sheets_of_the_chosen_paper(paper):
    pdf = cards_pdf(CARDS, paper)
    assert b"/Count 4" in pdf
    size = re.search(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf).groups()
    assert [float(points) / 72 * 25.4 for points in size] == pytest.approx(PAPERS[paper], abs=0.1)


@pytest.mark.parametrize("paper", PAPERS)
def test_the_expert_side_is_printed_behind_the_fan_side(pages, paper):
    front, back = pages(cards_pdf(CARDS, paper))
    fan, expert = top_left_card(front), top_left_card(back[:, ::-1])[:, ::-1].copy()
    assert dark_patches(fan) == 7 > dark_patches(expert)
    for face in (fan, expert):
        assert tuple(face[25, 30, ::-1]) == pytest.approx(Deck.BLUE.rgb, abs=2)
        assert difference(read_silhouette(face, 60).figure, CARDS[0].pieces) < 0.06
    crop_mark = round((front.shape[1] - 3 * CARD_SIZE[0] * PIXELS_PER_MM) / 2)
    assert front[:, crop_mark - 1 : crop_mark + 2].min() < 128


def test_a_name_in_any_script_is_printed_without_complaint(caplog):
    pdf = cards_pdf([replace(CARDS[0], name="猫 고양이 (**) \\ חתול", deck=None, difficulty=None)])
    assert b"Unifont" in pdf and b"NotoSansCJK" in pdf
    assert not caplog.records


def name_band(pages, name):
    face = top_left_card(pages(cards_pdf([replace(CARDS[0], name=name, difficulty=None)]))[0])
    return (face[355:405, 20:-20].min(axis=2) > 150).view(np.uint8)


@pytest.mark.parametrize("name", ["محمد", "مُحَمَّد", "بٹن"], ids=["Arabic", "with vowels", "Urdu"])
def test_the_letters_of_an_arabic_word_are_printed_joined(pages, name):
    ink = name_band(pages, name)
    widths = cv2.connectedComponentsWithStats(ink)[2][1:, cv2.CC_STAT_WIDTH]
    assert widths.max() > 0.9 * cv2.boundingRect(ink)[2] > 15


def test_a_venue_in_another_script_leaves_the_date_under_it_as_it_was(pages):
    tournament = begin(["North", "East", "South"], Plan(), seed=1)
    latin, arabic = (pages(as_pdf(tournament, venue))[0] for venue in ("Corner", "مقهى"))
    date = slice(*(len(latin) * millimetres // 297 for millimetres in (36, 41)))
    assert latin[date].min() < 150 and np.array_equal(latin[date], arabic[date])


def test_the_shipped_cut_out_set_is_current(pages):
    (shipped,) = pages((shipped_folder("calibration") / CUT_OUT_FILE).read_bytes())
    assert (cv2.absdiff(shipped, pages(cut_out_pdf())[0]) > 100).mean() < 1e-5


def test_the_referee_sees_two_right_squares_on_the_cut_out_page(pages):
    verdicts = judge_each(observe(pages(cut_out_pdf())[0]), OPENING_SQUARE)
    assert [(verdict.accepted, len(verdict.pieces)) for verdict in verdicts] == [(True, 7)] * 2


def test_each_deck_opens_with_a_cover_that_shows_no_figure(pages):
    covered = with_covers(CARDS)
    assert [covered[index + 1].deck for index, each in enumerate(covered) if isinstance(each, Deck)] == [
        *Deck
    ]
    front, back = pages(cards_pdf(covered))
    for face in (top_left_card(front), top_left_card(back[:, ::-1])):
        assert dark_patches(face) == 0
        assert tuple(face[140, 155, ::-1]) == pytest.approx(Deck.BLUE.rgb, abs=2)


def test_the_window_opens_without_the_pdf_library():
    code = "import sys, referee.ui.home, referee.ui.fury.flow; print('fpdf' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"False"]
