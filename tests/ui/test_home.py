import pytest

from referee.rules.fury.options import SECTION, HouseRules
from referee.settings import Settings
from referee.ui.home import HomeScreen
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.driver import click, labels, tick_until


@pytest.mark.usefixtures("plugged")
@pytest.mark.parametrize(
    "label",
    [
        "Play Tangram Fury",
        "Solo and practice",
        "Hall of Fame",
        "Watch a demo",
        "How to play",
        "Café mode",
        "Cards",
        "Settings",
    ],
)
def test_each_way_in_has_a_way_back(app, label):
    app.push(home := HomeScreen(app))
    click(app, label)
    tick_until(app, lambda: "Back" in labels(app), 3)
    click(app, "Back")
    assert app.screens == [home]


def test_how_to_play_turns_its_own_pages_within_a_minute(app):
    app.push(HomeScreen(app))
    click(app, "How to play")
    tick_until(app, lambda: "Done" in labels(app), 13, 4.1)
    assert 45 < app.time < 60


def test_settings_are_changed_from_the_home_screen_and_kept(app):
    app.push(HomeScreen(app))
    for label in ("Settings", "Sounds", "The camera's picture", "House rules", "The game moves on"):
        click(app, label)
    kept = Settings()
    assert (kept.preferences.muted, kept.preferences.mirrored) == (True, True)
    assert not kept.read(SECTION, HouseRules()).hands_free
