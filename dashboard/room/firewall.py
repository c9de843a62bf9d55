"""What Windows' firewall has been told about this program. Any user may read its rules."""

import ctypes
import ntpath
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Literal

import psutil

Verdict = Literal["blocked", "allowed", "no_rule"]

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


def firewall_verdict(port: int) -> Verdict | None:
    """Judge connections to `port` of this program. On other systems there is no telling."""
    return judge(_stored_rules(), this_program(), port) if sys.platform == "win32" else None


def judge(rules: Iterable[str], program: str, port: int) -> Verdict:
    """Apply rules such as `v2.30|Action=Block|Active=TRUE|Dir=In|App=C:\\a.exe|`. A block wins.

    A rule counts whichever kind of network it is for, so this is only the likely outcome.
    """
    actions = set()
    for rule in rules:
        pairs = [field.partition("=")[::2] for field in rule.split("|")]
        fields = dict(pairs)
        ports = [value for name, value in pairs if name in ("LPort", "LPort2_10")]
        on_our_port = any(_covers(each, port) for each in ports)
        if "App" in fields:
            ours = _same_file(fields["App"], program) and (on_our_port or not ports)
        else:
            ours = on_our_port
        inbound = (fields.get("Active"), fields.get("Dir")) == ("TRUE", "In")
        if ours and inbound and fields.get("Protocol", _TCP) == _TCP:
            actions.add(fields.get("Action"))
    return "blocked" if "Block" in actions else "allowed" if "Allow" in actions else "no_rule"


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
