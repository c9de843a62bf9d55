"""The real server in a process of its own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

from tests.support import warm

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
COMMAND = [sys.executable, "-m", "dashboard"]
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def run_command(*arguments):
    """Run `catch-my-feeling` to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=ROOT,
        capture_output=True,
        encoding="utf-8",
        timeout=180,
        check=False,
    )


class Server:
    """Unless `cold`, it starts as a fork that has everything imported, where that is possible."""

    def __init__(self, folder, *, cold=False):
        self.cold = cold or not warm.AVAILABLE
        self.folder = Path(folder)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.link = None
        self.process = None
        self._log = self.folder.parent / f"server-{self.port}.log"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8") if self._log.exists() else ""

    def start(self, *options, command=None, env=None, cwd=ROOT):
        """A `command` takes the place of `catch-my-feeling serve`, and always starts cold."""
        serve = ["serve", "--no-browser", "--port", self.port, "--data-dir", self.folder]
        arguments = [str(part) for part in (*(command or serve), *options)]
        env = os.environ | (env or {})
        self._log.parent.mkdir(parents=True, exist_ok=True)
        earlier = len(self.output)
        with self._log.open("ab") as log:
            if command or self.cold:
                arguments = arguments if command else [*COMMAND, *arguments]
                self.process = subprocess.Popen(arguments, cwd=cwd, env=env, stdout=log, stderr=log)
            else:
                self.process = warm.Fork(arguments, cwd, env, self._log)
        deadline = time.monotonic() + 120
        while not (found := re.search(r"http://\S+key=\w+", self.output[earlier:])):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)
        self.link = found[0]
        direct.open(f"{self.url}/healthz", timeout=60).close()
        return self

    def kill(self):
        """No warning and no clean-up, as when the battery dies."""
        if self.process is not None:
            self.process.kill()
            self.process.wait()

    def restart(self, *options):
        self.kill()
        return self.start(*options)
