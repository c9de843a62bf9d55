"""This computer's addresses that a phone might reach, found without contacting anyone."""

import os
import re
import socket
from dataclasses import dataclass
from ipaddress import IPv4Address

import psutil

# For tests, as "Wi-Fi=192.0.2.10,Cable=198.51.100.7": these are shown, and only loopback is bound.
PRETEND = "CATCH_MY_FEELING_PRETEND_NETWORKS"

_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0)|wi-?fi|wireless|무선", re.IGNORECASE)
_VIRTUALBOX = "192.168.56.1"  # Windows calls its adapter just "Ethernet 2"
_ONE_ADDRESS = "255.255.255.255"  # the mask of a tunnel, which has no neighbours
# A computer's own hotspot has a fixed address. Its adapter's name tells it from a virtual switch.
_HOTSPOTS = {
    "192.168.137.1": r".*\* ?\d+",  # Windows: "Local Area Connection* 2", in its own language
    "192.168.2.1": r"bridge\d+",  # macOS
    "10.42.0.1": r"wl.*",  # NetworkManager
}


@dataclass(frozen=True)
class Network:
    name: str
    address: str
    mask: str | None = None

    @property
    def is_own_hotspot(self) -> bool:
        return self.address in _HOTSPOTS and bool(re.fullmatch(_HOTSPOTS[self.address], self.name))

    @property
    def is_odd(self) -> bool:
        """Whether it looks like a VPN, a virtual machine's, or one that gave out no address."""
        return not self.is_own_hotspot and (
            IPv4Address(self.address).is_link_local
            or bool(_VIRTUAL.search(self.name))
            or self.address == _VIRTUALBOX
            or self.mask == _ONE_ADDRESS
        )


def networks() -> list[Network]:
    """List the networks that this computer is on, the likeliest first."""
    usable = [each for each in _listed() if not IPv4Address(each.address).is_loopback]
    return sorted(usable, key=_drawbacks)


def address_to_bind() -> str:
    """Choose every network, so that the room outlives a new address from the router."""
    return "127.0.0.1" if PRETEND in os.environ else "0.0.0.0"


def _listed() -> list[Network]:
    if PRETEND in os.environ:
        return [Network(*pair.split("=")) for pair in os.environ[PRETEND].split(",") if pair]
    # On Windows, an adapter that has left its network keeps the address that it had there.
    down = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        Network(name, each.address, each.netmask)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name not in down and each.family == socket.AF_INET  # IPv6 is too long to type
    ]


def _drawbacks(network: Network) -> tuple[bool, ...]:
    return (
        not network.is_own_hotspot,  # it is switched on for devices to join
        network.is_odd,
        not IPv4Address(network.address).is_private,
        not _WIRELESS.search(network.name),
    )
