import os
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner
from PIL import Image

from referee.cards.printout import Printout
from referee.cli.main import program
from referee.modes.cafe.options import keep_logo
from referee.records.tournaments import save_tournament
from referee.results.first_names import with_first_names
from referee.rules.tournament import moves
from referee.rules.tournament.state import Mark, Plan
from referee.ui.canvas import Canvas

RED = (200, 10, 10)


@pytest.fixture
def finished():
    state = moves.begin(["Zoé Northgate", "Léo Southgate", "Inès Westgate"], Plan(), 1)
    state = moves.record(state, (0, 0), [Mark(1, 1, 9.0), Mark(0), Mark(2)], "Cat", 1.8e9)
    save_tournament(replace(state, title="Spring Cup"))
    keep_logo(Image.new("RGBA", (60, 40), RED))


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["Zoé Nord", "West, Far", "Bo East, Jr.", "SUD Léo", "東"], ["Zoé", "Far", "Bo", "Léo", "東"]),
        (["Bo North", "bo de South", "Bo Sud", "Bo"], ["Bo N.", "bo S.", "Bo S. 2", "Bo"]),
        (["North", "North 2", "Guest 12", "Guest 1"], ["North", "North 2", "Guest 12", "Guest 1"]),
    ],
)
def test_first_names_still_tell_players_apart(names, expected):
    assert list(with_first_names(moves.begin(names, Plan(), 1)).names) == expected


@pytest.mark.parametrize(
    ("name", "painter", "method"), [("a.pdf", Printout, "put"), ("a.png", Canvas, "text")]
)
@pytest.mark.parametrize("first_names", [False, True])
def test_results_carry_the_title_and_only_the_names_wanted(
    finished, tmp_path, monkeypatch, name, painter, method, first_names
):
    written = []
    monkeypatch.setattr(painter, method, lambda self, text, *_, **__: written.append(text))
    words = ["tournament", "--out", str(tmp_path / name), *["--first-names"] * first_names]
    assert CliRunner().invoke(program, words).exit_code == 0
    text = "\n".join(written)
    assert "Spring Cup" in text and "Léo" in text and ("gate" in text) != first_names
    assert name != "a.pdf" or b"/Width 60" in (tmp_path / name).read_bytes()


def test_the_picture_has_the_logo_and_needs_no_screen(finished, tmp_path):
    command = [sys.executable, "-m", "referee", "tournament", "--out", tmp_path / "a.png"]
    done = subprocess.run(command, env={**os.environ, "SDL_VIDEODRIVER": "none"}, capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.size == (1080, 1080) and picture.getpixel((155, 150))[:3] == pytest.approx(RED, abs=8)
