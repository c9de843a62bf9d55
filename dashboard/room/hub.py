"""All the rooms of this process, kept in step with the store."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from starlette.types import ASGIApp

from core.refusal import Refusal
from core.store.rooms import DeviceKey, Room, RoomId, ended_open_rooms, open_rooms, set_room
from core.store.sessions import SessionId
from core.store.store import Store
from dashboard.room.commits import Commits
from dashboard.room.limits import WrongCodes
from dashboard.room.listener import Listener
from dashboard.room.live import LiveRoom
from dashboard.room.projector import show_projectors
from dashboard.room.protocol import Close
from dashboard.room.seating import Seating, read_seating

LINGER_SECONDS = 30 * 60  # after the end: time for the debrief, or to play again
_TIDY_SECONDS = 5
_UNHURRIED_SECONDS = 0.06
_GATHER_SECONDS = 0.02  # a class that sits down at once then needs few readings


@dataclass(frozen=True)
class Presence:
    devices: frozenset[DeviceKey] = frozenset()
    projector: bool = False


class Hub:
    """`let_in`, `origin` and `presence` are for the dashboard's threads; the rest is the loop's."""

    _current: "Hub | None" = None

    def __init__(self, store: Store, public_origin: str | None) -> None:
        self.store = store
        self.public_origin = public_origin
        self.origin = public_origin  # where devices reach the room, while they can
        self.commits = Commits(store.door)
        self.wrong_codes = WrongCodes()
        self.open_rooms: dict[str, Room] = {}  # by token
        self._live: dict[RoomId, LiveRoom] = {}
        self._presence: dict[RoomId, Presence] = {}
        self._stale: set[RoomId] = set()
        self._unhurried: set[RoomId] = set()
        self._ended_at: dict[RoomId, float] = {}
        self._reading = asyncio.Lock()
        self._store_changed = asyncio.Event()
        Hub._current = self

    @classmethod
    def current(cls) -> "Hub":
        if cls._current is None:
            raise RuntimeError("the room runs inside the server: start dashboard/app.py")
        return cls._current

    @asynccontextmanager
    async def running(self, network_app: ASGIApp) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self._listener = Listener(self.store, network_app, self._loop)
        self.store.listeners.append(self._hear)
        with suppress(Refusal):  # the dashboard says what is wrong with the store or the port
            await asyncio.to_thread(self._close_ended_rooms, 0)
            await self._catch_up(everything=True)
        tasks = [asyncio.create_task(job) for job in (self.commits.run(), self._follow_store())]
        try:
            yield
        finally:
            self.store.listeners.remove(self._hear)
            for task in tasks:
                task.cancel()
            await asyncio.to_thread(self._listener.stop)

    def let_in(self, session_id: SessionId) -> None:
        with self.store.write() as db:
            room = set_room(db, session_id, open=True)
        self._ended_at.pop(room.id, None)
        self.listen()

    def listen(self) -> None:
        """Behind a proxy, the dashboard's own port serves the room."""
        self.origin = self.public_origin or self._listener.start()

    def presence(self, room_id: RoomId) -> Presence:
        return self._presence.get(room_id, Presence())

    async def enter(self, room_id: RoomId) -> LiveRoom | None:
        """Add a connection before the next `await`, as an empty room is soon dropped."""
        if room_id not in self._live:
            await self.refresh(room_id)
        return self._live.get(room_id)

    async def refresh(self, room_id: RoomId) -> None:
        """Read a room afresh. Those who ask during one reading share the next."""
        self._stale.add(room_id)
        async with self._reading:
            if room_id not in self._stale:
                return
            if room_id in self._live:
                await asyncio.sleep(_GATHER_SECONDS)
            self._stale.remove(room_id)
            try:
                seating = await asyncio.to_thread(self._read, room_id)
                self._apply(seating)
            except Refusal:
                self._dismiss(room_id)
            self.touch(room_id)

    def touch(self, room_id: RoomId) -> None:
        """The lobby, the projector and the host follow a moment later, once for many changes."""
        if not self._unhurried:
            self._loop.call_later(_UNHURRIED_SECONDS, self._show_unhurried)
        self._unhurried.add(room_id)

    def _read(self, room_id: RoomId) -> Seating:
        seating = read_seating(self.store, room_id)
        seating.tables(self.store)  # into the door's memory, so that the loop need not wait
        return seating

    def _apply(self, seating: Seating) -> None:
        room, live = seating.room, self._live.get(seating.room.id)
        tables = seating.tables(self.store)
        if live is None:
            self._live[room.id] = LiveRoom(seating, tables)
        elif live.seating.room.token != room.token:  # a restored database reused the id
            self._dismiss(room.id)
        else:
            for connection in () if room.open else live.connections():
                connection.close(Close.NO_ROOM)
                live.drop(connection)
            live.reload(seating, tables)

    def _dismiss(self, room_id: RoomId) -> None:
        if live := self._live.pop(room_id, None):
            for connection in (*live.connections(), *live.projectors):
                connection.close(Close.NO_ROOM)
                live.drop(connection)

    def _show_unhurried(self) -> None:
        touched, self._unhurried = self._unhurried, set()
        before = dict(self._presence)
        for room_id in touched:
            live = self._live.get(room_id)
            if live is None or not (live.devices or live.projectors):
                self._live.pop(room_id, None)
                self._presence.pop(room_id, None)
                continue
            self._presence[room_id] = Presence(frozenset(live.devices), bool(live.projectors))
            live.show_lobby()
            show_projectors(live, self.origin, public=self.public_origin is not None)
        if self._presence != before:
            self.store.announce(())

    def _hear(self, game_ids: Collection[int] | None) -> None:
        """In whichever thread made the commit."""
        if game_ids is None:
            self._loop.call_soon_threadsafe(self._store_changed.set)
        elif game_ids:
            self._loop.call_soon_threadsafe(self._games_changed, game_ids)

    def _games_changed(self, game_ids: Collection[int]) -> None:
        for room_id, live in self._live.items():
            if changed := live.tables.keys() & game_ids:
                rules = live.seating.game.rules
                with suppress(Refusal):  # deleted since; the room is about to be read again
                    live.update({table: self.store.door.state(rules, table) for table in changed})
                self.touch(room_id)

    async def _follow_store(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TIDY_SECONDS if self.open_rooms else None):
                    await self._store_changed.wait()
            changed = self._store_changed.is_set()
            self._store_changed.clear()
            try:
                await asyncio.to_thread(self._close_ended_rooms, LINGER_SECONDS)
                await self._catch_up(everything=changed)
            except Refusal:
                pass  # the dashboard says what is wrong with the store or the port
            except Exception:
                logging.getLogger(__name__).exception("The room could not follow the store")

    async def _catch_up(self, *, everything: bool) -> None:
        origin = self.origin
        if everything:
            self.open_rooms = await asyncio.to_thread(self._read_open_rooms)
            async with self._reading:  # a room that is being read just now counts too
                live_rooms = list(self._live)
            for room_id in live_rooms:
                await self.refresh(room_id)
        await asyncio.to_thread(self.listen if self.open_rooms else self._listener.stop)
        if self.origin != origin:  # the computer has changed its network
            self.store.announce(())
            for room_id in self._live:
                self.touch(room_id)

    def _read_open_rooms(self) -> dict[str, Room]:
        with self.store.read() as db:
            return {room.token: room for room in open_rooms(db)}

    def _close_ended_rooms(self, after_seconds: float) -> None:
        with self.store.read() as db:
            ended = ended_open_rooms(db)
        now = time.monotonic()
        self._ended_at = since = {room.id: self._ended_at.get(room.id, now) for room in ended}
        for room in ended:
            if now - since.get(room.id, now) >= after_seconds:
                with self.store.write() as db:
                    set_room(db, room.session_id, open=False)
