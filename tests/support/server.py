"""The real server in a process of its own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import suppress
from itertools import cycle
from pathlib import Path
from random import SystemRandom

from tests.support import warm

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "tests" / "samples"
COMMAND = [sys.executable, "-m", "dashboard"]
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def _own_ports():
    """Below the ports that the system hands out by itself, and none that another worker has."""
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    ports = range(15_000 + worker, 32_000, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1")))
    return cycle(SystemRandom().sample(ports, len(ports)))


_ports = _own_ports()


def free_port():
    """Find a port that is free, and that stays so until a server takes it."""
    while True:
        with suppress(OSError), socket.create_server(("127.0.0.1", next(_ports))) as probe:
            return probe.getsockname()[1]


def run_command(*arguments):
    """Run `catch-my-feeling` to its end, as a fork where that is possible."""
    arguments = [str(each) for each in arguments]
    if not warm.AVAILABLE:
        command = [*COMMAND, *arguments]
        return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", timeout=180)
    with tempfile.TemporaryDirectory() as folder:
        out, err = Path(folder, "out"), Path(folder, "err")
        fork = warm.Fork(arguments, cwd=ROOT, env=os.environ, stdout=out, stderr=err)
        try:
            status = fork.wait(180)
        finally:
            fork.kill()
        return subprocess.CompletedProcess(
            arguments, status, out.read_text("utf-8"), err.read_text("utf-8")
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
        """Start serving. With a `command`, folder or Python path of its own, it starts cold."""
        cold = self.cold or command or cwd != ROOT or "PYTHONPATH" in (env or {})
        serve = ["serve", "--no-browser", "--port", self.port, "--data-dir", self.folder]
        arguments = [str(part) for part in (*(command or serve), *options)]
        env = os.environ | (env or {})
        self._log.parent.mkdir(parents=True, exist_ok=True)
        earlier = len(self.output)
        with self._log.open("ab") as log:
            if cold:
                arguments = arguments if command else [*COMMAND, *arguments]
                self.process = subprocess.Popen(arguments, cwd=cwd, env=env, stdout=log, stderr=log)
            else:
                self.process = warm.Fork(
                    arguments, cwd=cwd, env=env, stdout=self._log, stderr=self._log
                )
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
