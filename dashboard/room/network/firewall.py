"""What Windows' firewall has been told about this program. Any user may read its rules."""

import ctypes
import ntpath
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Literal

import psutil

from dashboard.room.network.firewall_profiles import FirewallMode, profiles_in_force

FirewallRuling = Literal["blocked", "allowed", "no_rule"]

_RULE_KEYS = (
    r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy\FirewallRules",
    r"SOFTWARE\Policies\Microsoft\WindowsFirewall\FirewallRules",  # the school's
)
_TCP = "6"


def this_program() -> str:
    """Name the program as a firewall knows it. `sys.executable` may be only a launcher."""
    if sys.platform == "win32":  # where psutil's way fails under Wine
        name = ctypes.create_unicode_buffer(32768)
        ctypes.windll.kernel32.GetModuleFileNameW(None, name, len(name))
        return name.value
    return psutil.Process().exe()


def firewall_verdict(port: int) -> FirewallRuling | None:
    """Judge connections to `port` of this program. On other systems there is no telling."""
    if sys.platform == "win32":
        return judge(_stored_rules(), this_program(), port, profiles_in_force())
    return None


def judge(
    rules: Iterable[str], program: str, port: int, profiles: Mapping[str, FirewallMode]
) -> FirewallRuling | None:
    """Apply the rules of each profile in force. A block wins.

    There is no telling where the firewall is off, as another may stand in its place, nor where
    it lets us through on only some of this computer's networks.
    """
    ours = [fields for fields in map(_fields, rules) if _concerns(fields, program, port)]

    def under(profile: str) -> FirewallRuling | None:
        if profiles[profile] == "off":
            return None
        in_force = [rule for rule in ours if profile in rule.get("Profile", [profile])]
        actions = {action for rule in in_force for action in rule.get("Action", [])}
        if "Block" in actions or profiles[profile] == "blocks_all":
            return "blocked"
        return "allowed" if "Allow" in actions else "no_rule"

    verdicts = set(map(under, profiles))
    if verdicts == {"blocked", "no_rule"}:
        return "no_rule"
    return verdicts.pop() if len(verdicts) == 1 else None


def _fields(rule: str) -> dict[str, list[str]]:
    """Read a rule such as `v2.30|Action=Block|Dir=In|Profile=Domain|Profile=Private|`."""
    fields: dict[str, list[str]] = {}
    for name, _, value in (field.partition("=") for field in rule.split("|")):
        fields.setdefault(name, []).append(value)
    return fields


def _concerns(rule: Mapping[str, list[str]], program: str, port: int) -> bool:
    ports = rule.get("LPort", []) + rule.get("LPort2_10", [])
    ours = any(_covers(each, port) for each in ports)
    if "App" in rule:
        ours = _same_file(rule["App"][0], program) and (ours or not ports)
    inbound = (rule.get("Active"), rule.get("Dir")) == (["TRUE"], ["In"])
    return ours and inbound and _TCP in rule.get("Protocol", [_TCP])


def _covers(ports: str, port: int) -> bool:
    ends = ports.split("-")
    return all(map(str.isdecimal, ends)) and int(ends[0]) <= port <= int(ends[-1])


def _same_file(named: str, program: str) -> bool:
    return ntpath.normcase(ntpath.expandvars(named)) == ntpath.normcase(program)


def _stored_rules() -> Iterator[str]:
    if sys.platform == "win32":
        import winreg

        for name in _RULE_KEYS:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, name) as key:
                for index in range(winreg.QueryInfoKey(key)[1]):
                    yield str(winreg.EnumValue(key, index)[1])
    yield from ()
