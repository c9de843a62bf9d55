"""All the rooms of this process, kept in step with the store."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress

from starlette.types import ASGIApp

from core.engine.refusal import Refusal
from core.room.snapshot import RoomSnapshot, read_snapshot
from core.store.rooms import DeviceKey, Room, RoomId, open_rooms, set_room
from core.store.sessions import SessionId
from core.store.store import Change, Store
from dashboard.room.closing import RoomCloser
from dashboard.room.commits import Commits
from dashboard.room.limits import WrongCodes
from dashboard.room.live import LiveRoom
from dashboard.room.network.port import NetworkPort
from dashboard.room.protocol import Close
from dashboard.room.renderer import Renderers

_TIDY_SECONDS = 5
_UNHURRIED_SECONDS = 0.06
_GATHER_SECONDS = 0.02  # a class that sits down at once then needs few readings


class Hub:
    """Serves the rooms of one store.

    `let_in`, `listen`, `origin`, `fault` and `presence` are for the stage's thread.
    The rest belongs to the event loop.
    """

    def __init__(self, store: Store, renderers: Renderers, public_origin: str | None) -> None:
        self.store = store
        self.renderers = renderers
        self.public_origin = public_origin
        self.origin = public_origin  # where devices reach the room, while they can
        self.commits = Commits(store, self.report)
        self.fault: Refusal | None = None  # why devices' moves cannot be saved just now
        self.wrong_codes = WrongCodes()
        self.open_rooms: dict[str, Room] = {}  # by token
        self.watchers: list[Callable[[], None]] = []  # of who is connected, the address, the fault
        self._live: dict[RoomId, LiveRoom] = {}
        self._presence: dict[RoomId, frozenset[DeviceKey]] = {}
        self._stale: set[RoomId] = set()
        self._unhurried: set[RoomId] = set()
        self._closer = RoomCloser(store)
        self._alarms: dict[RoomId, tuple[float, asyncio.TimerHandle]] = {}
        self._reading = asyncio.Lock()
        self._store_changed = asyncio.Event()

    @asynccontextmanager
    async def running(self, network_app: ASGIApp) -> AsyncIterator[None]:
        self._loop = asyncio.get_running_loop()
        self.port = NetworkPort(self.store, network_app, self._loop)
        self.store.subscribers.append(self._on_change)
        with suppress(Refusal):  # it is tried again before any room is served
            await asyncio.to_thread(self._closer.close_idle_rooms)
        tasks = [
            asyncio.create_task(job) for job in (self.commits.run(), self._keep_up_with_store())
        ]
        try:
            yield
        finally:
            self.store.subscribers.remove(self._on_change)
            for task in tasks:
                task.cancel()
            await asyncio.to_thread(self.port.stop)

    def let_in(self, session_id: SessionId) -> None:
        with self.store.write() as db:
            set_room(db, session_id, open=True)
        self.listen()

    def listen(self) -> None:
        """Open the network port, and note its address. Behind a proxy, the dashboard's serves."""
        self.origin = self.public_origin or self.port.start()

    def presence(self, room_id: RoomId) -> frozenset[DeviceKey]:
        return self._presence.get(room_id, frozenset())

    def report(self, fault: Refusal | None) -> None:
        """Tell the host that a device's move could not be saved, or that saving works again."""
        if (fault and fault.code) != (self.fault and self.fault.code):
            self.fault = fault
            self._tell_watchers()

    async def enter(self, room_id: RoomId) -> LiveRoom | None:
        """Get a room to connect to.

        Add a connection before the next `await`, as an empty room is soon dropped.
        """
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
                snapshot = await asyncio.to_thread(self._read, room_id)
                self._apply(snapshot)
            except Refusal:
                self._dismiss(room_id)
            self.touch(room_id)

    def touch(self, room_id: RoomId) -> None:
        """Note that a room has changed.

        The lobby and the stage follow a moment later, once for many changes.
        """
        if not self._unhurried:
            self._loop.call_later(_UNHURRIED_SECONDS, self._show_unhurried)
        self._unhurried.add(room_id)

    def _read(self, room_id: RoomId) -> RoomSnapshot:
        snapshot = read_snapshot(self.store, room_id)
        snapshot.tables(self.store)  # into the store's memory, so that the loop need not wait
        return snapshot

    def _apply(self, snapshot: RoomSnapshot) -> None:
        room, live = snapshot.room, self._live.get(snapshot.room.id)
        tables = snapshot.tables(self.store)
        if live is None:
            self._live[room.id] = LiveRoom(snapshot, tables, self.renderers)
        elif live.snapshot.room.token != room.token:  # a restored database reused the id
            self._dismiss(room.id)
        else:
            for connection in () if room.open else live.connections():
                connection.close(Close.NO_ROOM)
                live.drop(connection)
            live.reload(snapshot, tables)

    def _dismiss(self, room_id: RoomId) -> None:
        if live := self._live.pop(room_id, None):
            for connection in live.connections():
                connection.close(Close.NO_ROOM)
                live.drop(connection)

    def _show_unhurried(self) -> None:
        touched, self._unhurried = self._unhurried, set()
        before = dict(self._presence)
        for room_id in touched:
            live = self._live.get(room_id)
            if live is None or not live.devices:
                self._live.pop(room_id, None)
                self._presence.pop(room_id, None)
                continue
            self._presence[room_id] = frozenset(live.devices)
            self._set_alarm(room_id, live.next_change(time.time()))
            live.show_lobby()
        if self._presence != before:
            self._tell_watchers()

    def _tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()

    def _set_alarm(self, room_id: RoomId, at: float | None) -> None:
        """Have a room drawn again when its timer runs out. A needless alarm does no harm."""

        def ring() -> None:
            del self._alarms[room_id]
            if live := self._live.get(room_id):
                live.reload(live.snapshot, live.tables)
                self.touch(room_id)

        earlier_at, earlier = self._alarms.get(room_id, (math.inf, None))
        if at is not None and at < earlier_at:
            if earlier:
                earlier.cancel()
            self._alarms[room_id] = at, self._loop.call_later(at - time.time(), ring)

    def _on_change(self, change: Change) -> None:
        """Pass a change on to the loop, from whichever thread committed it."""
        if self.fault:
            self._loop.call_soon_threadsafe(self.report, None)
        if change.games:
            self._loop.call_soon_threadsafe(self._games_changed, change.games)
        if change.shared_rows:
            self._loop.call_soon_threadsafe(self._store_changed.set)

    def _games_changed(self, game_ids: Collection[int]) -> None:
        for room_id, live in self._live.items():
            if changed := live.tables.keys() & game_ids:
                rules = live.snapshot.game.rules
                with suppress(Refusal):  # deleted since; the room is about to be read again
                    live.update({table: self.store.game(rules, table) for table in changed})
                self.touch(room_id)

    async def _keep_up_with_store(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_TIDY_SECONDS if self.open_rooms else None):
                    await self._store_changed.wait()
            changed = self._store_changed.is_set()
            self._store_changed.clear()
            try:
                await asyncio.to_thread(self._closer.close_idle_rooms)
                await self._catch_up(everything=changed)
            except Refusal:
                pass  # the stage says what is wrong with the store or the port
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
        await asyncio.to_thread(self.listen if self.open_rooms else self.port.stop)
        if self.origin != origin:  # the computer has changed its network
            self._tell_watchers()

    def _read_open_rooms(self) -> dict[str, Room]:
        with self.store.read() as db:
            return {room.token: room for room in open_rooms(db)}
