"""Short ways to open a room. `tests/conftest.py` keeps its listener on loopback."""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from urllib.error import HTTPError

import psutil

from core.store.rooms import ROOM_PORT, Room, open_rooms, set_room
from tests.support.device import PATIENCE
from tests.support.server import direct, free_port
from tests.support.stage_socket import StageSocket


@dataclass(frozen=True)
class OpenRoom:
    record: Room
    port: int

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def link(self):
        """What the QR code holds, but on loopback."""
        return f"{self.url}/join/{self.record.token}"

    @property
    def socket(self):
        return f"ws://127.0.0.1:{self.port}/room/socket/{self.record.token}"


def listening_ports(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.port for each in sockets if each.status == psutil.CONN_LISTEN}


def open_room(store, session_id, **switches):
    """As "Let devices join" does. A server that starts afterwards closes it: see `let_in`."""
    with store.write() as db:
        if not open_rooms(db):
            ROOM_PORT.set(db, free_port())
        return OpenRoom(set_room(db, session_id, open=True, **switches), ROOM_PORT.get(db))


def let_in(server, *rooms):
    """Press "Let devices join" on a running server, and wait until each room answers."""
    for room in rooms:
        with StageSocket(server, room.record.session_id) as stage:
            assert stage.order("let_in") is None
            stage.order("show_slide", slide="")  # the game itself decides whether the code is up
        wait_until(partial(_answers, f"{server.url}/join/{room.record.token}"))
    return server


def wait_until(test):
    deadline = time.monotonic() + PATIENCE
    while not test():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def _answers(link):
    with suppress(HTTPError), direct.open(link):
        return True
    return False
