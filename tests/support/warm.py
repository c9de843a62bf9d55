"""Run `catch-my-feeling` in a fork of a process that has imported it, which starts far sooner.

`python -m tests.support.warm` is that process. It reads one order a line, and answers with a pid.
"""

import atexit
import gc
import importlib
import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from functools import cache

import psutil

AVAILABLE = sys.platform == "linux"  # elsewhere a fork is missing, or unsafe with these libraries


class Fork:
    """As much of `subprocess.Popen` as `Server` uses. Only the parent learns the exit status."""

    def __init__(self, arguments, cwd, env, log):
        parent = _parent(cwd)
        print(json.dumps([arguments, env, str(log)]), file=parent.stdin, flush=True)
        self.pid = int(parent.stdout.readline())
        self._process = psutil.Process(self.pid)

    def poll(self):
        return None if self._process.is_running() else "ended"

    def kill(self):
        with suppress(psutil.NoSuchProcess):
            self._process.kill()

    def terminate(self):
        self._process.terminate()

    def wait(self, timeout=None):
        self._process.wait(timeout)


@cache
def _parent(cwd):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    parent = subprocess.Popen([sys.executable, "-m", __name__], cwd=cwd, **pipes)
    atexit.register(parent.communicate)  # it ends with its input
    return parent


def _fork_on_order():
    import streamlit.logger

    from dashboard.cli import cli
    from dashboard.ui.navigation import TABS, tab_package

    streamlit.logger.set_log_level("error")  # it warns of a cache that is made before its server
    for module in ("dashboard.server.application", "alembic.command", "uvicorn"):
        importlib.import_module(module)
    for tab in TABS:
        tab_package(tab)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a fork that has ended leaves nothing behind
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
            continue
        arguments, env, log = json.loads(line)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.environ.clear()
        os.environ.update(env)
        output = os.open(log, os.O_WRONLY | os.O_APPEND)
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output, stream.fileno())
        cli(arguments, prog_name="catch-my-feeling")  # this exits


if __name__ == "__main__":
    _fork_on_order()
