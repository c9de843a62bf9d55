"""This computer's addresses that a phone might reach, found without contacting anyone."""

import os
import re
from dataclasses import dataclass
from ipaddress import IPv4Address

import ifaddr

# For tests, as "Wi-Fi=192.0.2.10,Cable=198.51.100.7": these are shown, and only loopback is bound.
PRETEND = "CATCH_MY_FEELING_PRETEND_NETWORKS"

_VIRTUAL = re.compile(
    r"^(docker|br-|bridge|veth|virbr|vmnet|vbox|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|hyper-v|vpn|tailscale|wireguard|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0)|wi-?fi|wireless", re.IGNORECASE)


@dataclass(frozen=True)
class Network:
    name: str
    address: str

    @property
    def is_odd(self) -> bool:
        """Whether it looks like a VPN, a virtual machine's or an unplugged one."""
        return any(_drawbacks(self)[:2])


def networks() -> list[Network]:
    """List this computer's networks, the likeliest first."""
    usable = [each for each in _listed() if not IPv4Address(each.address).is_loopback]
    return sorted(usable, key=_drawbacks)


def address_to_bind() -> str:
    """Choose every network, so that the room outlives a new address from the router."""
    return "127.0.0.1" if PRETEND in os.environ else "0.0.0.0"


def _listed() -> list[Network]:
    if PRETEND in os.environ:
        return [Network(*pair.split("=")) for pair in os.environ[PRETEND].split(",") if pair]
    return [
        Network(adapter.nice_name, ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)  # IPv6 addresses are too long to type
    ]


def _drawbacks(network: Network) -> tuple[bool, ...]:
    address = IPv4Address(network.address)
    return (
        address.is_link_local,  # what an unplugged adapter gives itself
        bool(_VIRTUAL.search(network.name)),
        not address.is_private,
        not _WIRELESS.search(network.name),
    )
