"""Why no device gets through, as far as this computer can tell, and what IT staff can do."""

import sys
from typing import Literal

from core.language import Language, translate
from dashboard.room.network.addresses import Network
from dashboard.room.network.firewall import FirewallRuling, this_program

Cause = Literal["odd_network", "blocked", "no_rule", "other_network", "unknown"]

_SPARE_PORTS = 9  # the room moves up when its port is taken


def likely_cause(network: Network, firewall: FirewallRuling | None) -> Cause:
    """Name the likeliest reason why nothing has reached the room at its address on `network`."""
    if firewall == "blocked":
        return "blocked"
    if network.is_odd:
        return "odd_network"
    if firewall is None:
        return "unknown"
    return "other_network" if firewall == "allowed" else "no_rule"


def note_for_it(address: str, port: int, language: Language) -> str:
    """Write the note that a teacher hands to the school's IT staff."""
    program, ports = this_program(), f"{port}-{port + _SPARE_PORTS}"
    note = translate(
        "trouble.note", language, program=program, ports=ports, link=f"http://{address}:{port}"
    )
    if sys.platform != "win32":
        return note
    rule = f'dir=in program="{program}"'
    commands = (
        f"netsh advfirewall firewall delete rule name=all {rule}\n"
        f'netsh advfirewall firewall add rule name="Catch My Feeling" {rule}'
        f" action=allow protocol=TCP localport={ports}"
    )
    return f"{note}\n\n{translate('trouble.note_windows', language)}\n\n{commands}"
