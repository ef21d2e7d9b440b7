"""Sheets of paper, in millimetres, and a PDF of them."""

from __future__ import annotations

import logging
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from referee import language

if TYPE_CHECKING:
    from referee.cards.printout import Printout

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
GREY = (105, 105, 115)
MARGIN = 16.0
WIDTH = PAPERS["a4"][0] - 2 * MARGIN
BOTTOM = PAPERS["letter"][1] - MARGIN  # So that an A4 page loses nothing on US Letter.


def printed(title: str, fill: Callable[[Printout], None], paper: str | None = None) -> bytes:
    """`fill` is given the first page. The paper is the user's usual one, unless it is named."""
    from referee.cards.printout import Printout  # fpdf2 takes 25 MB, and few games print anything.

    logging.getLogger("fontTools").setLevel(logging.ERROR)  # It complains of Unifont's dates.
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pdf = Printout(paper or language.paper(), Path(folder))
        pdf.set_title(title)
        pdf.add_page()
        fill(pdf)
        return bytes(pdf.output())
