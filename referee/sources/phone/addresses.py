"""Where a phone can reach this computer. The system's own list is read, so no packet is sent."""

import os
import re
import socket
from ipaddress import IPv4Address, IPv4Network

import psutil

from referee.errors import CameraError
from referee.language import later, tr

LISTEN_VARIABLE = "TANGRAM_REFEREE_LISTEN"
EVERYWHERE = "0.0.0.0"
NO_NETWORK = later(
    "This computer is on no network that a phone can reach. Put both on one Wi-Fi. Some phones' "
    "hotspots will not do."
)
# On an IPv6-only network, as some hotspots are, each device gives itself one of these (RFC 7335).
_FOR_ITSELF = IPv4Network("192.0.0.0/29")
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|docker|lx[cd]|podman|ppp|tap|u?tun|veth|virbr|wg|zt)"
    r"|bluetooth|nord|tailscale|vbox|virtual|vmnet|vpn|wireguard|zerotier",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wl|wi-?fi|en0$", re.IGNORECASE)


def _is_virtual(interface: str, address: IPv4Address) -> bool:
    return bool(_VIRTUAL.search(interface)) or address.is_link_local


def _rank(interface: str, address: IPv4Address) -> tuple[bool, ...]:
    """Lowest first. A computer that is host 1 of a network has usually made that network up itself."""
    return (
        _is_virtual(interface, address),
        not address.is_private,
        address.packed[3] == 1,
        not _WIRELESS.match(interface),
        address.packed[0] != 192,
    )


def _reachable() -> list[tuple[str, IPv4Address]]:
    states = psutil.net_if_stats()
    found = [
        (interface, IPv4Address(each.address))
        for interface, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and interface in states and states[interface].isup
    ]
    return [(name, address) for name, address in found if not (address.is_loopback or address in _FOR_ITSELF)]


def network_addresses() -> list[str]:
    """The likeliest to be the home's Wi-Fi comes first."""
    ranked = sorted(_reachable(), key=lambda each: _rank(*each))
    return list(dict.fromkeys(str(address) for _, address in ranked))


def virtual_addresses() -> list[str]:
    return [str(address) for interface, address in _reachable() if _is_virtual(interface, address)]


def own_addresses() -> list[str]:
    """Those that the code may hold."""
    chosen, _ = chosen_interface()
    return network_addresses() if chosen in (None, EVERYWHERE) else [chosen]


def parse_listen(text: str) -> tuple[str, int | None]:
    host, colon, port = text.strip().lower().replace("localhost", "127.0.0.1").partition(":")
    try:
        if colon and not 0 <= int(port) < 2**16:
            raise ValueError(port)
        return str(IPv4Address(host)), int(port) if colon else None
    except ValueError:
        raise CameraError(
            tr(
                "Cannot listen on '{text}'. Give one of this computer's addresses, as in 192.168.1.20, "
                "or with a port, as in 192.168.1.20:8443.",
                text=text,
            )
        ) from None


def chosen_interface() -> tuple[str | None, int | None]:
    """The address and port that `--listen` gave, if it did."""
    text = os.environ.get(LISTEN_VARIABLE)
    return parse_listen(text) if text else (None, None)
