"""End every other process of this installation. Each action is on the disk, so none is lost."""

import ctypes
import os
import sys
from contextlib import suppress
from ctypes import wintypes
from pathlib import Path

import psutil

assert sys.platform == "win32"

_PROCESS_QUERY_LIMITED_INFORMATION = 0x1000
_kernel32 = ctypes.WinDLL("kernel32")
_kernel32.OpenProcess.restype = wintypes.HANDLE


def _program(process_id: int) -> str:
    """Name a process's program, or nothing if it is out of reach. psutil's way fails under Wine."""
    name = ctypes.create_unicode_buffer(32768)
    if opened := _kernel32.OpenProcess(_PROCESS_QUERY_LIMITED_INFORMATION, False, process_id):
        handle, size = wintypes.HANDLE(opened), wintypes.DWORD(len(name))
        _kernel32.QueryFullProcessImageNameW(handle, 0, name, ctypes.byref(size))
        _kernel32.CloseHandle(handle)
    return name.value


def _is_ours(process: psutil.Process) -> bool:
    program = Path(_program(process.pid))
    with suppress(OSError):
        return program.is_absolute() and program.parent.samefile(sys.prefix)
    return False


if __name__ == "__main__":
    ours = [each for each in psutil.process_iter() if each.pid != os.getpid() and _is_ours(each)]
    for process in ours:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(ours, timeout=30)
