"""Keep both ports open on Windows when a connection is reset.

There, asyncio closes a listening socket for good if one connection is reset while it is being
accepted, as a phone does that leaves the Wi-Fi (CPython's gh-93821). Its other loop is no way
out, as that stops at 512 sockets.
"""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from typing import Any

_Accept = Callable[[socket.socket], Awaitable[object]]
_PAUSE_SECONDS = 0.005  # so that a lasting fault does not take the whole processor
_RESET_IN_ACCEPT = (59, 64)  # ERROR_UNEXP_NET_ERR and ERROR_NETNAME_DELETED


def survive_resets(loop: asyncio.AbstractEventLoop) -> None:
    """Have `loop` pass over a connection that fails to be accepted. Call it before listening."""
    proactor = getattr(loop, "_proactor", None)  # only Windows' loop has one
    if proactor is not None:
        accept = proactor.accept
        proactor.accept = lambda listener: loop.create_task(_accept_next(accept, listener))
        loop.set_exception_handler(_report_all_but_resets)


async def _accept_next(accept: _Accept, listener: socket.socket) -> object:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:  # closed by us
                raise
        await asyncio.sleep(_PAUSE_SECONDS)


def _report_all_but_resets(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    error = context.get("exception")
    in_accept = getattr(error, "winerror", None) in _RESET_IN_ACCEPT
    if not (in_accept or isinstance(error, ConnectionError)):
        loop.default_exception_handler(context)
