"""Send each write at once.

asyncio does that only on sockets that it has bound itself, and both of our ports come bound. An
answer in two writes would otherwise wait 40 ms for the first to be acknowledged.
"""

import asyncio
import socket
from contextlib import suppress

from uvicorn.protocols.http.h11_impl import H11Protocol


class UndelayedHttp(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        with suppress(OSError):  # it has been reset already
            connection = transport.get_extra_info("socket")
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        super().connection_made(transport)
