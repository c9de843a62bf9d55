"""Thousands of WebSocket clients that cost next to nothing while the clock runs.

A slow client would add the same time to both sides of a ratio, and so flatter it. These note
when bytes arrive, and parse them only while no socket has any waiting.
"""

import selectors
import socket
import time
from collections import deque

import msgspec
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State
from websockets.uri import parse_uri

PATIENCE_SECONDS = 90


class Client:
    """Keeps the latest message of each type, with its text and when it had arrived whole."""

    def __init__(self, url):
        uri = parse_uri(url)
        self.socket = socket.create_connection((uri.host, uri.port), PATIENCE_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.latest, self.arrived, self.text = {}, {}, {}
        self._protocol = ClientProtocol(uri)
        self._protocol.send_request(self._protocol.connect())
        self._flush()
        while self._protocol.state is State.CONNECTING:
            self.parse(self.socket.recv(65536), 0)
        self.socket.setblocking(False)

    def frame(self, message):
        self._protocol.send_text(msgspec.json.encode(message))
        return b"".join(self._protocol.data_to_send())

    def parse(self, chunk, at):
        if not chunk:
            raise ConnectionError(f"the server hung up: {self._protocol.close_rcvd}")
        self._protocol.receive_data(chunk)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                message = msgspec.json.decode(event.data)
                kind = message["type"]
                if "refusal" in message:
                    raise RuntimeError(f"refused: {message}")
                self.latest[kind], self.arrived[kind], self.text[kind] = message, at, event.data
        self._flush()  # pongs

    def _flush(self):
        self.socket.sendall(b"".join(self._protocol.data_to_send()))


class Crowd:
    def __init__(self):
        self._selector = selectors.DefaultSelector()
        self._unparsed = deque()
        self._quiet = False

    def connect(self, url):
        client = Client(url)
        self._selector.register(client.socket, selectors.EVENT_READ, client)
        return client

    def send(self, messages):
        """Each client's message, all at once. Returns when the first was sent."""
        frames = [(client.socket, client.frame(message)) for client, message in messages.items()]
        started = time.perf_counter()
        for connection, frame in frames:
            connection.sendall(frame)
        return started

    def wait(self, clients, has_it):
        """Until `has_it(client)` has been true of each."""
        waiting = {client for client in clients if not has_it(client)}
        deadline = time.monotonic() + PATIENCE_SECONDS
        while waiting:
            if time.monotonic() > deadline:
                raise TimeoutError(f"{len(waiting)} clients got no answer")
            client = self._step()
            if client in waiting and has_it(client):
                waiting.remove(client)

    def rest(self, seconds):
        """Answer pings meanwhile, and let the server finish what it does without hurry."""
        until = time.monotonic() + seconds
        while time.monotonic() < until or self._unparsed:
            self._step()

    def close(self):
        for key in list(self._selector.get_map().values()):
            key.fileobj.close()
        self._selector.close()

    def _step(self):
        # A moment's silence first, so that parsing does not delay the next arrival.
        ready = self._selector.select(0 if self._unparsed and self._quiet else 0.002)
        self._quiet = not ready
        for key, _ in ready:
            self._unparsed.append((key.data, key.fileobj.recv(65536), time.perf_counter()))
        if ready or not self._unparsed:
            return None
        client, chunk, at = self._unparsed.popleft()
        client.parse(chunk, at)
        return client
