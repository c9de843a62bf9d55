"""Keep both ports open on Windows when a connection is reset.

There, asyncio closes a listening socket for good if one connection is reset while it is being
accepted, as a phone does that leaves the Wi-Fi (CPython's gh-93821). Its other loop is no way
out, as that stops at 512 sockets.
"""

import asyncio
import socket
import traceback
from collections.abc import Awaitable, Callable
from typing import Any

_Accept = Callable[[socket.socket], Awaitable[object]]
_PAUSE_SECONDS = 0.005  # so that a lasting fault does not take the whole processor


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
    """asyncio also waits for each accept in a task of its own, and reports whatever that raises."""
    error = context.get("exception")
    calls = traceback.walk_tb(error and error.__traceback__)
    in_accept = any(frame.f_code.co_name == "accept_coro" for frame, _ in calls)
    if not (isinstance(error, ConnectionError) or (isinstance(error, OSError) and in_accept)):
        loop.default_exception_handler(context)
