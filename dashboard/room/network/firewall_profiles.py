"""Which of its profiles Windows' firewall is applying: one for each kind of network.

It is asked through `INetFwPolicy2`, as `netsh` answers in the language of Windows.
"""

import ctypes
import sys
from contextlib import ExitStack, suppress
from typing import Literal
from uuid import UUID

FirewallMode = Literal["by_rules", "off", "blocks_all"]

_PROFILES = {"Domain": 1, "Private": 2, "Public": 4}  # as rules name them, and their bits
_POLICY_CLASS = UUID("e2b3c97f-6ae1-41ac-817a-f6f92166d7dd").bytes_le
_POLICY_INTERFACE = UUID("98325047-c671-4174-8d81-defcd3f03186").bytes_le
_IN_PROCESS = 1
_RELEASE, _CURRENT_PROFILES, _ENABLED, _BLOCKS_ALL = 2, 7, 8, 12  # its methods, by position


def profiles_in_force() -> dict[str, FirewallMode]:
    """Give the profiles of the networks that this computer is on; failing that, all three."""
    with suppress(OSError):
        if found := _ask_windows():
            return found
    return dict.fromkeys(_PROFILES, "by_rules")


def _ask_windows() -> dict[str, FirewallMode]:
    found: dict[str, FirewallMode] = {}
    if sys.platform == "win32":
        with ExitStack() as stack:
            if ctypes.windll.ole32.CoInitialize(None) >= 0:  # or else this thread has done so
                stack.callback(ctypes.windll.ole32.CoUninitialize)
            policy, current = ctypes.c_void_p(), ctypes.c_long()
            ctypes.oledll.ole32.CoCreateInstance(
                _POLICY_CLASS, None, _IN_PROCESS, _POLICY_INTERFACE, ctypes.byref(policy)
            )
            stack.callback(ctypes.WINFUNCTYPE(ctypes.c_ulong)(_RELEASE, "Release"), policy)
            get = ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_void_p)
            get(_CURRENT_PROFILES, "get")(policy, ctypes.byref(current))

            def is_set(switch: int, profile: int) -> bool:
                answer = ctypes.c_short()
                get = ctypes.WINFUNCTYPE(ctypes.HRESULT, ctypes.c_int, ctypes.c_void_p)
                get(switch, "get")(policy, profile, ctypes.byref(answer))
                return bool(answer.value)

            for name, bit in _PROFILES.items():
                if current.value & bit:
                    when_on: FirewallMode = "blocks_all" if is_set(_BLOCKS_ALL, bit) else "by_rules"
                    found[name] = when_on if is_set(_ENABLED, bit) else "off"
    return found
