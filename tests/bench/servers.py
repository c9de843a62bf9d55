"""The processes that are measured."""

import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from typing import NamedTuple

from core.feeling.hosting.plan import Plan
from core.feeling.state import Ending
from core.store.store import Store
from tests.support.games import host_session
from tests.support.room import OpenRoom, let_in, open_room
from tests.support.server import ROOT, Server, free_port

ENDLESS = Plan("classroom", ending=Ending())
ON_LOOPBACK = {"CATCH_MY_FEELING_PRETEND_NETWORKS": "Wi-Fi=192.0.2.10"}


class OpenSession(NamedTuple):
    id: int
    room: OpenRoom
    tables: list[tuple[int, ...]]

    @property
    def socket(self):
        return self.room.socket


@contextmanager
def yardstick(module):
    """Serves `tests.bench.<module>`, and gives its port."""
    port = free_port()
    command = [sys.executable, "-m", f"tests.bench.{module}", str(port)]
    with subprocess.Popen(command, cwd=ROOT) as process:
        try:
            while process.poll() is None and not _answers(port):
                time.sleep(0.02)
            yield port
        finally:
            process.kill()


@contextmanager
def product(folder, *sessions):
    """The real server, with these lessons open to devices on loopback."""
    with Server(folder, cold=True) as server:
        yield let_in(server.start(env=ON_LOOPBACK), *(hosted.room for hosted in sessions))
        if "Traceback" in server.output:
            raise RuntimeError(server.output)


def open_session(folder, tables, seats=8):
    """A lesson with no end, open to devices."""
    names = [[f"Pupil {table}-{seat}" for seat in range(seats)] for table in range(tables)]
    with closing(Store(folder)) as store:
        hosted = host_session(store, names, ENDLESS)
        room = open_room(store, hosted.session.id)
        seated = [game.present for game in hosted.tables().values()]
    return OpenSession(hosted.session.id, room, seated)


def _answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
