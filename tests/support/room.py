"""Short ways to open a room. `tests/conftest.py` keeps its listener on loopback."""

from dataclasses import dataclass

import psutil

from core.store.rooms import ROOM_PORT, Room, open_rooms, set_room
from tests.support.server import free_port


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
    """As "Let devices join" does. A server that starts afterwards listens at once."""
    with store.write() as db:
        if not open_rooms(db):
            ROOM_PORT.set(db, free_port())
        return OpenRoom(set_room(db, session_id, open=True, **switches), ROOM_PORT.get(db))
