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
import tempfile
import threading
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path

import psutil

AVAILABLE = sys.platform == "linux"  # elsewhere a fork is missing, or unsafe with these libraries
_ordering = threading.Lock()


class Fork:
    """As much of `subprocess.Popen` as the tests use. `stdout` and `stderr` are paths."""

    def __init__(self, arguments, *, cwd, env, stdout, stderr):
        order = [arguments, str(cwd), dict(env), str(stdout), str(stderr)]
        with _ordering:
            parent, statuses = _parent()
            print(json.dumps(order), file=parent.stdin, flush=True)
            self.pid = int(parent.stdout.readline())
        self._status = Path(statuses.name, str(self.pid))
        self._process = None
        with suppress(psutil.NoSuchProcess):
            self._process = psutil.Process(self.pid)

    def poll(self):
        if self._process is not None and self._process.is_running():
            return None
        return int(self._status.read_text()) if self._status.exists() else -signal.SIGKILL

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(psutil.NoSuchProcess):
                self._process.send_signal(number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def wait(self, timeout=None):
        if self.poll() is None:
            self._process.wait(timeout)
        return self.poll()


@cache
def _parent():
    statuses = tempfile.TemporaryDirectory()  # a fork is not our child, so it leaves its own here
    parent = subprocess.Popen(
        [sys.executable, "-m", __name__, statuses.name],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    atexit.register(parent.communicate)  # it ends with its input
    return parent, statuses


def _import_everything():
    import streamlit.logger

    from dashboard.cli import COMMANDS
    from dashboard.shell.navigation import TABS

    streamlit.logger.set_log_level("error")  # it warns of a cache that is made before its server
    for module in (
        *("alembic.command", "alembic.config", "anyio.abc", "uvicorn.protocols.http.auto"),
        *("dashboard.server.application", "dashboard.server.launch"),
        *(f"dashboard.cli.{name.replace('-', '_')}" for name in COMMANDS),
        *TABS.values(),
    ):
        importlib.import_module(module)


def _run(arguments, cwd, env, stdout, stderr):
    """Become the command, and return its exit status."""
    from dashboard.cli import main

    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    for stream, path in enumerate((os.devnull, stdout, stderr)):
        os.dup2(os.open(path, os.O_RDWR | os.O_APPEND | os.O_CREAT), stream)
    sys.argv[1:] = arguments
    try:
        main()
    except SystemExit as end:
        return end.code or 0
    except BaseException:
        traceback.print_exc()
    return 1


def _fork_on_order(statuses):
    gc.disable()
    _import_everything()
    gc.freeze()
    gc.enable()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # a fork that has ended leaves nothing behind
    for line in sys.stdin:
        if pid := os.fork():
            print(pid, flush=True)
        else:
            Path(statuses, str(os.getpid())).write_text(str(_run(*json.loads(line))))
            sys.stdout.flush()
            os._exit(0)


if __name__ == "__main__":
    _fork_on_order(sys.argv[1])
