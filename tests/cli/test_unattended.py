import io
import sys
from itertools import count

import click
import pytest

from referee.cli import unattended
from referee.errors import CameraError
from tests.sources.phone.conftest import any_port, phone
from tests.sources.phone.handset import Handset

__all__ = ["any_port", "phone"]


@pytest.mark.parametrize(("at_a_terminal", "status"), [(True, 200), (False, 409)])
def test_with_no_window_a_second_phone_needs_a_yes_in_the_terminal(phone, monkeypatch, at_a_terminal, status):
    first, second = Handset(phone.address), Handset(phone.address, "secondphone")
    first.film_for(phone)
    first.leave()
    phone.now = (n / 5 for n in count()).__next__
    second.send()
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys.stdin, "isatty", lambda: at_a_terminal)
    monkeypatch.setattr(click, "confirm", lambda *_, **__: True)
    monkeypatch.setattr(unattended, "TIME_TO_PAIR", 1)
    with pytest.raises(CameraError, match="Phone has sent no picture"):
        next(unattended.unattended_frames(phone))
    assert second.send() == status
