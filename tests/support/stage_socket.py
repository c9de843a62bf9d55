"""A window of the stage on a running server, over its socket and with no browser."""

import json
import re
from urllib.request import Request

from tests.support import markup
from tests.support.dashboard_socket import host_cookie
from tests.support.device import Device
from tests.support.server import direct


def edition_of(server):
    with direct.open(Request(f"{server.url}/stage", headers=host_cookie(server))) as page:
        return re.search(r'data-edition="(\w+)"', page.read().decode())[1]


class StageSocket(Device):
    """`drawing` is the latest that it was sent. With `enter=False` it has said nothing yet."""

    def __init__(self, server, session=None, *, enter=True, **window):
        address = f"ws://127.0.0.1:{server.port}/stage/socket"
        super().__init__(address, hello=False, additional_headers=host_cookie(server))
        self.drawing = None
        if enter:
            self.send(type="enter", **{"edition": edition_of(server), "session": session} | window)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def receive(self):
        message = super().receive()
        if "markup" in message:
            self.drawing = message
        return message

    def order(self, name, /, **fields):
        """Send an order and wait for its answer. Returns the news for the host, if any."""
        self.send(type="press", order={"order": name, **fields})
        while (answer := self.receive())["type"] != "answer":
            pass
        return answer["message"]

    def press(self, key):
        """Send what a key would, such as "on"."""
        page = markup.parse(self.shows("")["markup"])
        [control] = [each for each in page.iter() if key in each.get("data-key", "").split()]
        fields = json.loads(control.get("data-do"))
        return self.order(fields.pop("order"), **fields)

    def shows(self, words):
        """Read on to a drawing that holds these words."""
        while self.drawing is None or words not in self.text:
            self.receive()
        return self.drawing

    @property
    def text(self):
        return markup.text_of(markup.parse(self.drawing["markup"]))
