"""The demo, started from the dashboard. It is a server of its own, so it cannot touch real data."""

import logging
import os
import re
import subprocess
import sys
import threading
from pathlib import Path

from core.language import Language

# Names the process with which a demo ends.
STARTED_BY = "CATCH_MY_FEELING_STARTED_BY"

_LINK = re.compile(rb"http://\S+key=\w+")
_PACKAGES = Path(__file__).parents[2]  # in the caller's folder, a file might hide one of ours


class DemoFailed(Exception):
    """The demo ended before it had a link."""


class DemoProcess:
    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._link: str | None = None

    def link(self, language: Language) -> str | None:
        """Give the demo's link, or None while it is starting. Start it if it is not running."""
        if self._process is not None and (status := self._process.poll()) is not None:
            self._process, link, self._link = None, self._link, None
            if link is None:
                logging.getLogger(__name__).error("The demo ended with status %s", status)
                raise DemoFailed
        if self._process is None:
            self._start(language)
        return self._link

    def _start(self, language: Language) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-m", "dashboard", "demo", "--no-browser", "--language", language],
            cwd=_PACKAGES,
            env=os.environ | {STARTED_BY: str(os.getpid())},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        )
        threading.Thread(target=self._read_link, args=[self._process], daemon=True).start()

    def _read_link(self, process: subprocess.Popen[bytes]) -> None:
        for line in process.stdout or ():
            if found := _LINK.search(line):
                self._link = found[0].decode()
