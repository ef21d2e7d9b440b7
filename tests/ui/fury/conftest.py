import pygame
import pytest


@pytest.fixture
def app(app):
    """Screens lay out alike at any size, and a small window is quick to draw."""
    pygame.display.set_mode((480, 270))
    return app
