"""End every other process of this installation. Each action is on the disk, so none is lost."""

import os
import sys
from contextlib import suppress
from pathlib import Path

import psutil


def _is_ours(process: psutil.Process) -> bool:
    try:
        return process.pid != os.getpid() and Path(process.exe()).parent.samefile(sys.prefix)
    except (psutil.Error, OSError):
        return False


if __name__ == "__main__":
    ours = list(filter(_is_ours, psutil.process_iter()))
    for process in ours:
        with suppress(psutil.Error):
            process.kill()
    psutil.wait_procs(ours, timeout=30)
