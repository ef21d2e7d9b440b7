import pytest

from referee.ui.home import HomeScreen
from tests.sources.conftest import plugged  # noqa: F401
from tests.ui.driver import click, labels, tick_until


@pytest.mark.usefixtures("plugged")
@pytest.mark.parametrize("label", ["Play Tangram Fury", "Solo and practice", "Hall of Fame", "Watch a demo"])
def test_each_way_in_has_a_way_back(app, label):
    app.push(home := HomeScreen(app))
    click(app, label)
    tick_until(app, lambda: "Back" in labels(app), 3)
    click(app, "Back")
    assert app.screens == [home]
