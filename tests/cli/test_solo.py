import pytest
from click.testing import CliRunner

from referee.cards.card import Card
from referee.cards.svg import svg_text
from referee.cli.main import program
from referee.geometry.figure import SQUARE
from referee.records.database import open_for_play
from referee.settings import Settings
from referee.sources.phone.source import PhoneSource
from referee.ui.app import App
from referee.ui.waiting import Waiting
from tests.sources.phone.conftest import any_port  # noqa: F401


@pytest.fixture
def shown(monkeypatch):
    """The names of the screens that are open after one frame, and any work behind it."""
    names = []

    def run_one_frame(app, screen):
        app.push(screen)
        app.tick()
        while isinstance(app.screens[-1], Waiting):
            app.tick()
        names.extend(type(each).__name__ for each in app.screens)

    monkeypatch.setattr(App, "run", run_one_frame)
    return names


@pytest.mark.parametrize(
    ("arguments", "screen"),
    [
        ("solo --screen --seed 1", "RunScreen"),
        ("solo --screen --coach", "JourneyScreen"),
        ("solo --screen --practice", "CardPicker"),
        ("solo --screen --practice Animals", "PracticeScreen"),
        ("solo --practice CAT --screen", "PracticeScreen"),
    ],
)
def test_the_options_open_the_right_screen(shown, arguments, screen):
    assert CliRunner().invoke(program, arguments).exit_code == 0
    assert shown[-1] == screen


@pytest.mark.parametrize(
    "arguments",
    [
        "solo --screen --source 0",
        "solo --screen --record clip.mkv",
        "solo --record clip.txt",
        "solo --coach --practice",
        "solo --practice no-such-card",
        "solo --screen --practice askew.svg",
        "solo --source missing.mp4",
        "cafe --source missing.mp4",
        "cafe --staff-key banana",
    ],
)
def test_bad_input_gets_one_line(shown, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "askew.svg").write_text(
        svg_text(Card.of("askew", "Askew", [pose.moved(turn=20) for pose in SQUARE]))
    )
    result = CliRunner().invoke(program, arguments)
    assert (result.exit_code, len(result.stderr.splitlines()), shown) == (2, 1, [])


def test_a_second_copy_is_told_so(shown):
    with open_for_play():
        result = CliRunner().invoke(program, "solo --screen")
    assert (result.exit_code, shown) == (2, [])
    assert "already running" in result.stderr


@pytest.mark.usefixtures("any_port")
@pytest.mark.parametrize("command", ["solo", "tournament"])
def test_a_webcams_flip_does_not_mirror_a_phone(command, monkeypatch):
    flips = []
    monkeypatch.setattr(App, "run", lambda *_: flips.append(PhoneSource.running.mirrored))
    Settings().prefer(camera="0", mirrored=True)
    assert CliRunner().invoke(program, [command, "--source", "phone", "--listen", "127.0.0.1"]).exit_code == 0
    assert flips == [False]
