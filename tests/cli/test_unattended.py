from itertools import count

import pytest

from referee.cli import unattended
from referee.errors import CameraError
from referee.sources.opening import open_source
from tests.sources.phone.conftest import any_port, network

__all__ = ["any_port", "network"]


def test_with_no_window_a_new_address_is_printed_and_the_wait_ends(network, monkeypatch, capsys):
    with open_source("phone") as phone:
        ticks = count()

        def now():
            if (tick := next(ticks)) == 2:
                network[:] = ["127.0.0.2"]
                phone.link.follow_network()
            return tick / 5

        phone.now = now
        monkeypatch.setattr(unattended, "TIME_TO_PAIR", 1)
        with pytest.raises(CameraError, match="Phone has sent no picture"):
            next(unattended.unattended_frames(phone))
    assert capsys.readouterr().err.count("https://127.0.0.2:") == 1
