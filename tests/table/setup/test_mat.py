import shutil
import subprocess

import cv2
import numpy as np
import pytest

from referee.cards.library import load_card
from referee.geometry.plane import project
from referee.judging.judge import judge
from referee.paths import shipped_folder
from referee.simulator.arranging import Mistake
from referee.table.setup.advice import Advice
from referee.table.setup.mat import SHEET, find_mat
from referee.vision.observe import observe
from tests.table.setup.watching import mirror, owners, table_for, troubles, watch
from tools.calibration import MAT_FILE
from tools.mat import mat_picture


def table_with_mat(tilt=0):
    table = table_for(2, (1280, 720), tilt=tilt)
    table.lay_card(mat_picture(), width=4.5)
    return table


def test_the_mat_is_no_seat_and_may_be_taken_away():
    table, card = table_with_mat(48), load_card("cat")
    setup = watch(table)
    seats = setup.report.seats
    assert setup.report.mirrored is not None and troubles(setup) == [] and owners(seats, table) == [[0], [1]]
    table.take_card()
    table.players[0].place(card)
    table.players[1].place(card, mistake=Mistake.MOVED)
    image = table.read().image
    assert [judge(observe(image, seat.region, seat.known), card).accepted for seat in seats] == [True, False]


def test_the_mat_tells_a_mirrored_feed_from_a_true_one():
    true, mirrored = watch(table_with_mat()), watch(table_with_mat(), lens=mirror)
    assert true.report.mirrored is False and len(true.report.seats) == 2
    assert mirrored.report.mirrored is True and troubles(mirrored) == [Advice.MIRRORED]


def test_without_the_mat_nothing_is_claimed():
    report = watch(table_for()).report
    assert report.mirrored is None


def test_a_half_covered_mat_is_found_and_one_row_of_markers_is_not():
    picture = mat_picture()
    picture[560:] = 245
    centre = project(find_mat(picture).to_image, SHEET / 2)
    assert centre == pytest.approx(np.divide(picture.shape[1::-1], 2), abs=2)
    picture[320:] = 245
    assert find_mat(picture) is None


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is needed to draw the PDF")
def test_the_shipped_pdf_is_the_mat_that_is_looked_for(tmp_path):
    pdf = shipped_folder("calibration") / MAT_FILE
    subprocess.run(["pdftoppm", "-r", "127", "-png", "-singlefile", pdf, tmp_path / "mat"], check=True)
    mat = find_mat(cv2.imread(str(tmp_path / "mat.png")))
    assert not mat.mirrored
    assert mat.to_image[:2, :2] == pytest.approx(5 * np.eye(2), abs=0.03)
