"""The second port, which faces the network and serves the room alone."""

import asyncio
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import uvicorn
from starlette.types import ASGIApp, Receive, Scope, Send

from core.store.rooms import ROOM_ADDRESS, ROOM_PORT
from core.store.store import Store
from dashboard.room.network.addresses import address_to_bind, networks
from dashboard.room.protocol import MAX_MESSAGE_BYTES
from dashboard.web.no_delay import UndelayedHttp
from dashboard.web.ports import listen_from

_OPEN_FILES = 8192


class _Server(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        yield  # Ctrl+C belongs to the dashboard's server


class NetworkPort:
    """The room's own server. It runs on the dashboard's loop; other threads start and stop it."""

    def __init__(self, store: Store, app: ASGIApp, loop: asyncio.AbstractEventLoop) -> None:
        self._store = store
        self._app = app
        self._loop = loop
        self._lock = threading.Lock()
        self._running: tuple[_Server, Future[None], int] | None = None
        # When the port opened, by `time.monotonic`, until another computer has reached it.
        self.unreached_since: float | None = None

    def start(self) -> str | None:
        """Listen, if not yet. Gives the origin to show, or None when there is no network."""
        with self._lock:
            with self._store.read() as db:
                last_port, chosen = ROOM_PORT.get(db), ROOM_ADDRESS.get(db)
            self._running = self._running or self._serve(last_port)
            port = self._running[2]
        if port != last_port:
            with self._store.write() as db:
                ROOM_PORT.set(db, port)
        addresses = [network.address for network in networks()]
        address = chosen if chosen in addresses else next(iter(addresses), None)
        return address and f"http://{address}:{port}"

    def stop(self) -> None:
        with self._lock:
            if self._running is not None:
                server, done, _ = self._running
                server.should_exit, self._running = True, None
                done.result()

    async def _note_arrival(self, scope: Scope, receive: Receive, send: Send) -> None:
        client, server = scope.get("client"), scope.get("server")
        if client and server and client[0] != server[0]:  # this computer's own pass any firewall
            self.unreached_since = None
        await self._app(scope, receive, send)

    def _serve(self, first_port: int) -> tuple[_Server, Future[None], int]:
        _allow_many_sockets()
        socket = listen_from(address_to_bind(), first_port)
        port = socket.getsockname()[1]
        self.unreached_since = time.monotonic()
        config = uvicorn.Config(
            self._note_arrival,
            interface="asgi3",
            http=UndelayedHttp,
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=4096,
            timeout_graceful_shutdown=2,
            ws_max_size=MAX_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # it would cost memory and time for every device
            ws_ping_interval=10,
            ws_ping_timeout=15,
        )
        server = _Server(config)
        return server, asyncio.run_coroutine_threadsafe(server.serve([socket]), self._loop), port


def _allow_many_sockets() -> None:
    """Raise the limit on open files. macOS gives 256, too few for a large session."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError, OSError):
                most = _OPEN_FILES if hard < 0 else min(hard, _OPEN_FILES)
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
