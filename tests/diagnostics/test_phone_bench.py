import math

import pytest

from referee.diagnostics.bench import phone
from referee.diagnostics.browser import find_chromium
from tests.sources.phone.conftest import any_port

__all__ = ["any_port"]


@pytest.mark.skipif(not find_chromium(), reason="Chromium, which plays the phone, is not installed")
def test_the_browser_row_gives_a_figure_for_each_target(any_port, monkeypatch):
    monkeypatch.setattr(phone, "_HD", (320, 180))
    rate, delay = phone.phone(seconds=0.1, warm_up=0)
    assert (rate.at_least, delay.at_most) == (20, 0.25) and math.isfinite(rate.value) and delay.value > 0


def test_without_a_browser_the_row_says_so(monkeypatch):
    monkeypatch.setattr(phone, "find_chromium", lambda: None)
    (measured,) = phone.phone()
    assert "install Chromium" in measured.note


def test_the_memory_row_counts_the_frames_that_were_taken(any_port):
    (growth,) = phone.phone_memory(frames=30)
    assert "over 30 phone frames" in growth.name and growth.at_most == 10
