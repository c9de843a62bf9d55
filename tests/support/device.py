"""A pupil's device without a browser. `docs/architecture.md` describes what it says and hears."""

import json
import secrets
from contextlib import ExitStack

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

PATIENCE = 60


class Device:
    """`screen` is the latest screen it was sent, and `heard` is every message."""

    def __init__(self, url, secret=None, language="en", hello=True, **options):
        self.url = url
        self.secret = secret or secrets.token_hex(16)
        self.screen = {"type": None}
        self.heard = []
        self._stack = ExitStack()
        self.socket = self._stack.enter_context(
            connect(url, proxy=None, open_timeout=PATIENCE, close_timeout=0.1, **options)
        )
        if hello:
            self.send(type="hello", secret=self.secret, language=language)

    def close(self):
        self._stack.close()

    def send(self, **message):
        self.socket.send(json.dumps(message))

    def receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] in ("lobby", "waiting", "table"):
            self.screen = message
        return message

    def until(self, kind, test=lambda screen: True):
        """Read on to a screen of this type that passes the test."""
        while not (self.screen["type"] == kind and test(self.screen)):
            self.receive()
        return self.screen

    def sees(self, **fields):
        """Read on to a table whose shared view has these values, and return that view."""
        return self.until("table", lambda table: fields.items() <= table["shared"].items())[
            "shared"
        ]

    def hung_up(self):
        """Read to the end, and return the code that the room closed with."""
        try:
            while True:
                self.receive()
        except ConnectionClosed as closed:
            return closed.rcvd and closed.rcvd.code

    def request(self, kind, request_id=None, **fields):
        """Send and wait for the answer. Returns the refusal's code, or None once it is durable."""
        request_id = request_id or secrets.token_hex(8)
        self.send(type=kind, id=request_id, **fields)
        while (answer := self.receive()).get("id") != request_id:
            pass
        return answer.get("refusal")

    def sit(self, **place):
        """`player=` takes a seat, and `table=` makes this a table's shared tablet."""
        return self.request("sit", place=place)

    def act(self, kind, request_id=None, **fields):
        """A command of Catch My Feeling, for the deal on the screen unless one is given."""
        table = self.until("table")
        command = {"type": kind, "deal": table["shared"]["deal"], **fields}
        return self.request("act", request_id, game=table["you"]["game"], command=command)

    def next_turn(self):
        return self.act("NextTurn", finish=self.sees(step=6)["next_protagonist"] is None)

    def lock(self, mood, request_id=None):
        return self.act("SetDials", request_id, dials={self.player: mood})

    @property
    def player(self):
        return self.until("table")["you"]["seats"][0]
