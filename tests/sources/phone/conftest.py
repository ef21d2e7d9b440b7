import socket
import sys
from ipaddress import IPv4Address
from types import SimpleNamespace

import psutil
import pytest

from referee.sources import settling
from referee.sources.opening import open_source
from referee.sources.phone import addresses, link, pairing


@pytest.fixture
def any_port(monkeypatch):
    """Tests that run side by side must not meet on the usual one."""
    monkeypatch.setattr(pairing, "USUAL_PORT", 0)
    monkeypatch.setattr(settling, "_STEADY_SECONDS", 0.0)


@pytest.fixture
def network(any_port, monkeypatch):
    """The computer's addresses, to be changed at will. The server listens on whichever it shows."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address")
    monkeypatch.delenv(addresses.LISTEN_VARIABLE)
    monkeypatch.setattr(link, "LOOK_EVERY", 0.02)
    hosts = ["127.0.0.1"]
    monkeypatch.setattr(addresses, "network_addresses", lambda: list(hosts))
    return hosts


class _OnANetwork(IPv4Address):
    """Lets 127.0.0.2 stand in for a Wi-Fi's address."""

    is_loopback = False


@pytest.fixture
def interfaces(any_port, monkeypatch):
    """The system's own list: an address for each interface."""
    if sys.platform == "darwin":
        pytest.skip("macOS has only one loopback address")
    found = {}
    monkeypatch.delenv(addresses.LISTEN_VARIABLE)
    monkeypatch.setattr(addresses, "IPv4Address", _OnANetwork)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(found, SimpleNamespace(isup=True)))
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {name: [SimpleNamespace(family=socket.AF_INET, address=found[name])] for name in found},
    )
    return found


def fall_silent(source):
    source.link._heard_at -= link.SILENT_AFTER + 1


@pytest.fixture
def phone(any_port):
    with open_source("phone") as source:
        assert source.address.startswith("https://127.0.0.1:")
        yield source
