import pytest

from referee import language
from referee.rules.fury.options import SECTION, HouseRules
from referee.settings import Settings
from referee.ui.home import HomeScreen, open_home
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
        "More",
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


@pytest.mark.usefixtures("plugged")
def test_the_first_start_asks_the_language_then_the_camera_and_later_ones_ask_nothing(app):
    open_home(app)
    click(app, "English")
    tick_until(app, lambda: "Play with no camera" in labels(app), 5)
    assert Settings().preferences.language == "en"
    app.quit()
    open_home(app)
    app.tick()
    assert "Play Tangram Fury" in labels(app) and not {"Café mode", "Tournament"} & set(labels(app))


@pytest.mark.parametrize("way", [[], ["Settings"]])
def test_the_language_is_changed_on_the_first_screen_or_in_settings(app, way, monkeypatch):
    monkeypatch.setattr(language, "languages", lambda: {"en": "English", language.PSEUDO: "Pseudo"})
    app.push(HomeScreen(app))
    for label in (*way, "English", "Pseudo"):
        click(app, label)
    assert Settings().preferences.language == language.current() == language.PSEUDO
    assert language.tr("Sound") in labels(app) and "Sound" not in labels(app)


def test_how_to_play_turns_its_own_pages_within_a_minute(app):
    app.push(HomeScreen(app))
    click(app, "How to play")
    tick_until(app, lambda: "Done" in labels(app), 13, 4.1)
    assert 45 < app.time < 60


def test_settings_are_changed_from_the_home_screen_and_kept(app):
    app.push(HomeScreen(app))
    for label in (
        "Settings",
        "Sounds",
        "The camera's picture",
        "House rules",
        "Every rule",
        "The game moves on",
    ):
        click(app, label)
    kept = Settings()
    assert (kept.preferences.muted, kept.preferences.mirrored) == (True, True)
    assert not kept.read(SECTION, HouseRules()).hands_free
