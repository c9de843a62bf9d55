"""A device that a `LiveRoom` serves with no socket."""

import json

from dashboard.room.connection import Connection


class Listener(Connection):
    """Keeps what a socket would have carried."""

    def __init__(self, device):
        super().__init__(None, device)
        self.sent = {}

    def post(self, slot, *pieces):
        self.sent[slot] = "".join(pieces)

    @property
    def screen(self):
        return json.loads(self.sent["screen"])
