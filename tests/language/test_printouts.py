import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from referee import language
from referee.cards.cut_out import cut_out_pdf
from referee.cards.printing import cards_pdf, with_covers
from referee.cards.printout import Printout
from referee.cards.shipped import shipped_cards
from referee.modes.cafe.options import CafeSettings
from referee.modes.cafe.sign import table_sign
from referee.results.pdf import as_pdf
from referee.results.spreadsheet import as_csv
from referee.rules.tournament import moves
from referee.rules.tournament.state import Format, Mark, Plan
from referee.table.setup.mat_printout import mat_pdf
from referee.ui.canvas import Canvas
from referee.ui.tournament.poster import as_png
from referee.ui.wrapping import set_in


def tournament(kind=Format.POINTS):
    state = moves.begin(["É", "Ñ", "Guest 1"], replace(Plan(), format=kind), 1)
    return moves.record(state, (0, 0), [Mark(1, 1, 9.5), Mark(0), Mark(2)], "Cat", 1.8e9)


def printouts():
    longest = sorted(shipped_cards(), key=lambda card: len(card.title))[-4:]
    yield cards_pdf(with_covers(longest))
    yield table_sign(CafeSettings(name="É", prize="1", claim_when="2", keep_pictures=True), None)
    yield from (as_pdf(tournament(kind), "É") for kind in Format)
    yield cut_out_pdf()
    yield mat_pdf()


@pytest.mark.parametrize("code", [*language.languages(), language.PSEUDO])
def test_nothing_printed_is_cut_short_or_bypasses_the_catalogue(code, monkeypatch):
    lines = []
    monkeypatch.setattr(Printout, "cell", lambda pdf, width, height, text, align: lines.append(text))
    monkeypatch.setattr(Printout, "output", lambda pdf: b"")
    language.use(code)
    list(printouts())
    assert len(lines) > 50 and not [line for line in lines if line.endswith("…")]
    assert code != language.PSEUDO or not language.untranslated(" ".join(lines))


@pytest.mark.parametrize("code", [*language.languages(), language.PSEUDO])
def test_nothing_on_a_tournaments_picture_is_cut_short_or_bypasses_the_catalogue(code, monkeypatch):
    lines = []

    def text(canvas, words, box, size, colour, align, bold):
        lines.extend(set_in(words, size, bold, box.w, box.h).lines)

    monkeypatch.setattr(Canvas, "text", text)
    monkeypatch.setattr("pygame.image.save", lambda *_: None)
    language.use(code)
    for kind in Format:
        as_png(tournament(kind), "É", None)
    assert len(lines) > 20 and not [line for line in lines if line.endswith("…")]
    assert code != language.PSEUDO or not language.untranslated(" ".join(lines))


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="Poppler is needed to read a PDF")
def test_a_chinese_sign_carries_its_own_font_on_the_local_paper(system):
    system("zh_Hans", LANG="en_US.UTF-8")
    pdf = table_sign(CafeSettings(), None)
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True).stdout
    assert "来玩七巧板" in text.decode() and b"/MediaBox [0 0 612 792]" in pdf
    assert re.search(rb"/FontName /\S*CJK", pdf) and b"nifont" not in pdf


@pytest.mark.parametrize(
    ("locale", "heading", "cells"),
    [("fr_FR", "Rang;Nom;", ";Chat;1er;1;9,5;"), ("es_MX", "Posición,Nombre,", ",Gato,1.º,1,9.5,")],
)
def test_a_csv_saved_on_screen_is_for_the_local_excel(system, locale, heading, cells):
    system(LANG=f"{locale}.UTF-8")
    text = as_csv(tournament(), for_excel=True).decode()
    assert text.startswith(f"\ufeff{heading}") and cells in text


@pytest.mark.parametrize("code", language.languages())
def test_every_column_has_a_heading(code):
    language.use(code)
    rows = as_csv(tournament(), for_excel=True).decode().splitlines()
    assert {len(row.split(language.csv_marks().separator)) for row in rows} == {13}
