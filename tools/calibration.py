"""Draw the English PDFs in calibration/ again: python -m tools.calibration"""

from referee.cards.cut_out import cut_out_pdf
from referee.language import ENGLISH, speaking
from referee.paths import shipped_folder, write_whole
from referee.table.setup.mat_printout import mat_pdf

CUT_OUT_FILE, MAT_FILE = "cut-out-set.pdf", "marker-mat.pdf"

if __name__ == "__main__":
    with speaking(ENGLISH):
        write_whole(shipped_folder("calibration") / CUT_OUT_FILE, cut_out_pdf())
        write_whole(shipped_folder("calibration") / MAT_FILE, mat_pdf())
