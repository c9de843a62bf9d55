"""One open socket, and what is waiting to be sent on it."""

import asyncio
from collections.abc import Mapping
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.language import ENGLISH, Language
from core.store.rooms import DeviceKey
from dashboard.room.protocol import Close, refused, reply

_MOST_WAITING = 256


class Connection:
    """The socket of one device, or of one of the stage's windows.

    Posting never waits, and a newer message replaces an unsent one in the same slot. So a stalled
    device delays nobody, and holds one screen's worth of memory.
    """

    def __init__(self, socket: WebSocket, device: DeviceKey = "", language: Language = ENGLISH):
        self.device = device
        self.language = language
        self._socket = socket
        self._waiting: dict[str, tuple[str, ...]] = {}
        self._shown: dict[str, tuple[str, ...]] = {}
        self._wake = asyncio.Event()
        self._closing: Close | None = None

    def post(self, slot: str, *pieces: str) -> None:
        self._waiting.pop(slot, None)
        self._waiting[slot] = pieces
        self._wake.set()
        if len(self._waiting) > _MOST_WAITING:
            self.close(Close.TOO_MUCH)

    def show(self, slot: str, *pieces: str) -> None:
        """Post, unless the device has just this. In pieces, so that a table shares the big one."""
        if self._shown.get(slot) != pieces:
            self._shown[slot] = pieces
            self.post(slot, *pieces)

    def answer(self, request: str, refusal: Refusal | None, names: Mapping[PlayerId, str]) -> None:
        if refusal is None:
            text = reply("answer", id=request)
        else:
            why = refusal.message(self.language, names)
            text = reply("answer", id=request, **refused(refusal, why))
        self.post(f"answer {request}", text)

    def close(self, reason: Close) -> None:
        self._closing = self._closing or reason
        self._waiting.clear()
        self._wake.set()

    async def write(self) -> None:
        """Send what is posted, for as long as the socket is open."""
        with suppress(WebSocketDisconnect, RuntimeError):  # uvicorn's word for "already closed"
            while self._closing is None:
                await self._wake.wait()
                self._wake.clear()
                while self._waiting and self._closing is None:
                    pieces = self._waiting.pop(next(iter(self._waiting)))
                    await self._socket.send_text("".join(pieces))
            await self._socket.close(self._closing)
