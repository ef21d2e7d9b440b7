import pytest


@pytest.fixture
def app(app):
    """Screens lay out alike at any size, and a small window is quick to draw."""
    app.display.window.size = (480, 270)
    return app
