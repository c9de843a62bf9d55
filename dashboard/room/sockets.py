"""The sockets of devices: reading, checking and passing on."""

import asyncio
import hashlib
import time
from functools import partial

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from core.engine.refusal import Refusal
from core.language import best_language
from core.room import seats
from core.store.rooms import DeviceKey, RoomId
from core.store.unit_of_work import UnitOfWork
from dashboard.room import protocol
from dashboard.room.assets import edition
from dashboard.room.connection import Connection
from dashboard.room.hub import Hub
from dashboard.room.limits import Allowance
from dashboard.room.live import LiveRoom
from dashboard.room.protocol import (
    Act,
    Close,
    Guest,
    Hello,
    Incoming,
    Ping,
    Rename,
    SeatRequest,
    Sit,
    Speak,
)

_HELLO_SECONDS = 20
_SEAT_REQUEST_COST = 10  # each has the whole room read again


class _HangUp(Exception):
    def __init__(self, reason: Close) -> None:
        self.reason = reason


async def device_socket(hub: Hub, socket: WebSocket) -> None:
    await socket.accept()
    connection = Connection(socket)
    writer = asyncio.create_task(connection.write())
    try:
        async with asyncio.timeout(_HELLO_SECONDS):
            hello = await _read(socket)
        if not isinstance(hello, Hello):
            raise _HangUp(Close.MALFORMED)
        if hello.edition not in (None, edition()):
            raise _HangUp(Close.OUTDATED)
        connection.device = hashlib.sha256(hello.secret.encode()).hexdigest()[:32]
        connection.language = best_language(hello.language)
        await _with_device(hub, socket, connection)
    except WebSocketDisconnect:
        pass
    except (_HangUp, TimeoutError, msgspec.DecodeError, RecursionError) as error:
        connection.close(error.reason if isinstance(error, _HangUp) else Close.MALFORMED)
        await asyncio.wait([writer], timeout=1)
    finally:
        writer.cancel()


async def _read(socket: WebSocket) -> Incoming:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    content = message.get("bytes") or (message.get("text") or "").encode()
    if len(content) > protocol.MAX_MESSAGE_BYTES:
        raise _HangUp(Close.TOO_BIG)
    try:
        incoming: Incoming = protocol.decode(content)
    except UnicodeDecodeError as error:
        raise _HangUp(Close.MALFORMED) from error
    return incoming


async def _with_device(hub: Hub, socket: WebSocket, connection: Connection) -> None:
    room = hub.open_rooms.get(socket.path_params["token"])
    live = room and await hub.enter(room.id)
    if not (room and live and live.snapshot.room.open and live.snapshot.room.token == room.token):
        raise _HangUp(Close.NO_ROOM)
    allowance = Allowance(200, per_second=20)
    try:
        live.add(connection)
        hub.touch(room.id)
        while True:
            message = await _read(socket)
            if not allowance.spend(_SEAT_REQUEST_COST if isinstance(message, SeatRequest) else 1):
                raise _HangUp(Close.TOO_MUCH)
            if isinstance(message, Act):
                _act(hub, live, connection, message)
            elif isinstance(message, SeatRequest):
                await _change_seat(hub, live, connection, message)
            elif isinstance(message, Speak):
                live.speak(connection, best_language(message.language))
                hub.touch(room.id)
            elif isinstance(message, Ping):
                _pong(connection)
            else:
                raise _HangUp(Close.MALFORMED)
    finally:
        live.drop(connection)
        hub.touch(room.id)


def _pong(connection: Connection) -> None:
    """Answer with the time, by which a device reads a game's clock however its own is set."""
    connection.post("pong", protocol.reply("pong", now=time.time()))


def _act(hub: Hub, live: LiveRoom, connection: Connection, act: Act) -> None:
    def answer(refusal: Refusal | None) -> None:
        connection.answer(act.id, refusal, live.snapshot.names[connection.language])

    try:
        hub.commits.submit(live.command_from(connection, act), answer)
    except Refusal as refusal:
        answer(refusal)
    except UnicodeDecodeError as error:
        raise _HangUp(Close.MALFORMED) from error


async def _change_seat(
    hub: Hub, live: LiveRoom, connection: Connection, request: SeatRequest
) -> None:
    if connection not in live.devices.get(connection.device, ()):  # it was told to go
        raise _HangUp(Close.NO_ROOM)
    room_id = live.snapshot.room.id
    refusal = await hub.commits.outcome(partial(_grant, room_id, connection.device, request))
    if refusal is None:
        await hub.refresh(room_id)
    connection.answer(request.id, refusal, live.snapshot.names[connection.language])


def _grant(room_id: RoomId, device: DeviceKey, request: SeatRequest, work: UnitOfWork) -> None:
    if isinstance(request, Sit):
        seats.sit(work, room_id, device, request.place)
    elif isinstance(request, Guest):
        seats.sit_as_guest(work, room_id, device, request.name)
    elif isinstance(request, Rename):
        seats.rename_guest(work, room_id, device, request.name)
    else:
        seats.stand(work, room_id, device)
