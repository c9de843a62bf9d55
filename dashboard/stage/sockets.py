"""The stage's socket: the one way in for the host's orders. Only the host's port has it."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from functools import partial
from itertools import count
from typing import Annotated, Any, TypeVar

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from core.engine.refusal import Refusal
from core.language import ENGLISH, Language, translate
from dashboard.room.assets import edition
from dashboard.room.connection import Connection
from dashboard.room.protocol import Close, reply
from dashboard.stage.theatre import Drawing, Theatre
from dashboard.stage.window import Window

_GATHER_SECONDS = 0.04  # a class's dials then cost one drawing, after they have been answered
_CLOCK_SECONDS = 2  # time alone changes some screens

_Result = TypeVar("_Result")
_Id = Annotated[int, msgspec.Meta(ge=0, lt=10**18)]
_log = logging.getLogger(__name__)


class _HostMessage(msgspec.Struct, frozen=True, tag=lambda name: name.strip("_").lower()):
    pass


class _Enter(_HostMessage, frozen=True):
    edition: str
    session: _Id | None = None
    table: _Id | None = None
    language: Language = ENGLISH
    own: bool = False
    slide: str = ""
    morning: _Id | None = None


class _Press(_HostMessage, frozen=True):
    order: dict[str, Any]
    by_hand: bool = True


class _Ping(_HostMessage, frozen=True):
    pass


_decode = msgspec.json.Decoder(_Enter | _Press | _Ping).decode


class StageSockets:
    """Keeps each window's socket in step with the theatre."""

    def __init__(self, theatre: Theatre) -> None:
        self.theatre = theatre
        self._connections: dict[Window, Connection] = {}
        self._shown: dict[Window, Drawing] = {}
        self._changed = asyncio.Event()
        self._answers = count()  # each has its own slot, or it would replace an unsent one
        self._thread = ThreadPoolExecutor(1, "stage")

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        loop, hub = asyncio.get_running_loop(), self.theatre.hub

        def wake(*_change: object) -> None:
            if self._connections and not self._changed.is_set():
                loop.call_soon_threadsafe(self._changed.set)

        hub.store.subscribers.append(wake)
        hub.watchers.append(wake)
        following = asyncio.create_task(self._follow_changes())
        try:
            yield
        finally:
            hub.store.subscribers.remove(wake)
            following.cancel()
            await asyncio.to_thread(self._thread.shutdown)

    async def serve(self, socket: WebSocket) -> None:
        await socket.accept()
        connection = Connection(socket)
        writer = asyncio.create_task(connection.write())
        try:
            await self._converse(socket, connection)
            await asyncio.wait([writer], timeout=1)
        except WebSocketDisconnect:
            pass
        finally:
            writer.cancel()

    async def _converse(self, socket: WebSocket, connection: Connection) -> None:
        enter = await _read(socket)
        if not isinstance(enter, _Enter) or enter.edition != edition():
            connection.close(Close.OUTDATED if isinstance(enter, _Enter) else Close.MALFORMED)
            return
        window = Window(enter.session, enter.language, enter.own, enter.table, enter.morning or 0)
        try:
            await self._apart(partial(self.theatre.enter, window, enter.slide))
            self._connections[window] = connection
            await self._show(window)
            self._changed.set()  # a second screen may have followed
            while isinstance(message := await _read(socket), _Press | _Ping):
                if isinstance(message, _Ping):
                    connection.post("pong", reply("pong"))
                else:
                    await self._answer(window, message)
            connection.close(Close.MALFORMED)
        finally:
            window.is_open = False
            self._connections.pop(window, None)
            self._shown.pop(window, None)
            self._changed.set()

    async def _answer(self, window: Window, press: _Press) -> None:
        """Answer an order once it is durable, with its screen, so that one frame shows both."""

        def carry_out_and_draw() -> tuple[str | None, Drawing | None]:
            try:
                news = self.theatre.press(window, press.order, by_hand=press.by_hand)
            except Refusal as refusal:  # the store cannot even be read
                news = refusal.message(window.language)
            except Exception:
                _log.exception("An order from the stage failed")
                news = translate("app.fault", window.language)
            return news, self._draw(window, in_a_hurry=True)

        news, drawing = await self._apart(carry_out_and_draw)
        answer = reply("answer", message=news, **self._if_new(window, drawing))
        self._connections[window].post(f"answer {next(self._answers)}", answer)
        for other in self._connections.keys() - {window}:
            await self._show(other)

    async def _follow_changes(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_CLOCK_SECONDS if self._connections else None):
                    await self._changed.wait()
            await asyncio.sleep(_GATHER_SECONDS)
            self._changed.clear()
            for window in list(self._connections):
                await self._show(window)

    async def _show(self, window: Window) -> None:
        drawing = await self._apart(partial(self._draw, window))
        if window in self._connections and (fields := self._if_new(window, drawing)):
            self._connections[window].post("stage", reply("stage", **fields))

    def _draw(self, window: Window, *, in_a_hurry: bool = False) -> Drawing | None:
        """Draw a window. While the store cannot be read at all, it keeps what it shows."""
        with suppress(Refusal):
            return self.theatre.draw(window, in_a_hurry=in_a_hurry)
        return None

    def _if_new(self, window: Window, drawing: Drawing | None) -> dict[str, Any]:
        """Take a drawing as shown and return its fields, or none if the window has it already."""
        if drawing is None or drawing == self._shown.get(window):
            return {}
        self._shown[window] = drawing
        return msgspec.structs.asdict(drawing) | {"now": time.time()}

    async def _apart(self, job: Callable[[], _Result]) -> _Result:
        return await asyncio.get_running_loop().run_in_executor(self._thread, job)


async def _read(socket: WebSocket) -> _HostMessage | None:
    """Read a message. One that is malformed is None."""
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    with suppress(msgspec.DecodeError, RecursionError):
        decoded: _HostMessage = _decode(message.get("text") or "")
        return decoded
    return None
