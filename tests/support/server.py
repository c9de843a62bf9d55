"""The real server in a process of its own, on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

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
    def __init__(self, folder):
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
        serve = [*COMMAND, "serve", "--no-browser", "--port", self.port, "--data-dir", self.folder]
        self._log.parent.mkdir(parents=True, exist_ok=True)
        earlier = len(self.output)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [str(part) for part in (*(command or serve), *options)],
                cwd=cwd,
                env=os.environ | (env or {}),
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + 120
        while not (found := re.search(r"http://\S+key=\w+", self.output[earlier:])):
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.05)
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
