"""A room while anyone is connected to it: who sits where, and sending each their view.

Everything here runs on the event loop, from memory.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from core.engine.audience import ANYONE_AT_THE_TABLE, Device, FromDevice, Seat, SharedTablet
from core.engine.refusal import Refusal
from core.language import Language
from core.room.snapshot import RoomSnapshot
from core.store.log import GameId
from core.store.rooms import DeviceKey, SeatClaim
from core.store.unit_of_work import GameCommand
from dashboard.room.connection import Connection
from dashboard.room.lobby import lobby, own_notes, place_name, waiting
from dashboard.room.protocol import Act, Close, decode_command, reply, to_json
from dashboard.room.renderer import DrawingContext, Renderer, Renderers

MOST_TABS = 4
MOST_UNSEATED = 400  # more than the largest session has pupils


@dataclass(frozen=True)
class _Placement:
    """Where a connection sits, and whom it stands for."""

    table: GameId
    device: Device
    opening: str  # of each of its messages


class LiveRoom:
    def __init__(
        self, snapshot: RoomSnapshot, tables: dict[GameId, Any], renderers: Renderers
    ) -> None:
        self._renderers = renderers
        self.devices: dict[DeviceKey, list[Connection]] = {}
        self.reload(snapshot, tables)

    @property
    def renderer(self) -> Renderer[Any]:
        return self._renderers[self.snapshot.session.kind]

    def reload(self, snapshot: RoomSnapshot, tables: dict[GameId, Any]) -> None:
        self.snapshot = snapshot
        self.tables = tables
        self._kits: dict[tuple[GameId, Language, str], str] = {}
        self._shared: dict[GameId, dict[tuple[Device, Language], str]] = defaultdict(dict)
        self._reseat()

    def update(self, changed: Mapping[GameId, Any]) -> None:
        moved = any(self._who(self.tables[t]) != self._who(state) for t, state in changed.items())
        self.tables.update(changed)
        for table in changed:
            self._shared[table].clear()
        if moved:
            self._reseat()
            return
        for table in changed:
            for connection, seat in self._at_table[table].items():
                self._show_table(connection, seat)

    def next_change(self, now: float) -> float | None:
        """Find when a screen must next be drawn again though nothing has happened."""
        times = map(self.snapshot.game.changes_at, self.tables.values())
        return min((at for at in times if at is not None and at > now), default=None)

    def add(self, connection: Connection) -> None:
        if connection.device not in self.snapshot.claims and len(self._unseated) >= MOST_UNSEATED:
            connection.close(Close.TOO_MUCH)
            return
        tabs = self.devices.setdefault(connection.device, [])
        tabs.append(connection)
        self._place(connection)
        if len(tabs) > MOST_TABS:
            tabs[0].close(Close.REPLACED)
            self.drop(tabs[0])

    def drop(self, connection: Connection) -> None:
        self._unseated.discard(connection)
        if seat := self._placements.pop(connection, None):
            del self._at_table[seat.table][connection]
        tabs = [tab for tab in self.devices.pop(connection.device, ()) if tab is not connection]
        if tabs:
            self.devices[connection.device] = tabs

    def connections(self) -> Iterable[Connection]:
        return [connection for tabs in self.devices.values() for connection in tabs]

    def speak(self, connection: Connection, language: Language) -> None:
        connection.language = language
        if connection in self.devices.get(connection.device, ()):
            self._place(connection)

    def command_from(self, connection: Connection, act: Act) -> GameCommand:
        """Address what a device sent. Its rights are checked at the commit, on the latest state."""
        game = self.snapshot.game
        command = decode_command(act, game.device_commands)
        seat = self._placements.get(connection)
        if seat is None:
            raise Refusal("room.no_seat")
        if seat.table != act.game:
            raise game.outdated(command)
        command_id = f"{connection.device[:8]} {act.id}"  # nobody can use up another's ids
        return GameCommand(game.rules, seat.table, FromDevice(seat.device, command), command_id)

    def show_lobby(self) -> None:
        lobbies = {
            language: lobby(self.snapshot, self.tables, language)
            for language in {connection.language for connection in self._unseated}
        }
        for connection in self._unseated:
            language = connection.language
            notes = own_notes(self.snapshot, connection.device, language)
            if self.snapshot.keeps_out(connection.device):
                connection.show("screen", reply("waiting", why="locked", **notes))
            elif notes:
                connection.show("screen", lobby(self.snapshot, self.tables, language, **notes))
            else:
                connection.show("screen", lobbies[language])

    def _who(self, state: Any) -> object:
        return self.snapshot.game.seats(state), self.snapshot.game.rules.is_over(state)

    def _reseat(self) -> None:
        self._table_of = self.snapshot.table_of(self.tables)
        self._holders = self.snapshot.holders()
        self._placements: dict[Connection, _Placement] = {}
        self._at_table: dict[GameId, dict[Connection, _Placement]] = defaultdict(dict)
        self._unseated: set[Connection] = set()
        for connection in self.connections():
            self._place(connection)

    def _place(self, connection: Connection) -> None:
        claim = self.snapshot.claims.get(self.snapshot.latest_key(connection.device))
        if claim is None or claim.status in ("choosing", "declined"):
            self._unseated.add(connection)
        elif claim.holds_place and (seat := self._seat(claim, connection.language)):
            self._placements[connection] = self._at_table[seat.table][connection] = seat
            connection.show("kit", self._kit(seat.table, connection.language))
            self._show_table(connection, seat)
        else:
            connection.show("screen", waiting(self.snapshot, claim, connection.language))

    def _seat(self, claim: SeatClaim, language: Language) -> _Placement | None:
        place, tables = claim.place, self.snapshot.session.games
        device: Device
        if place.player is not None and place.player in self._table_of:
            table, device = self._table_of[place.player], Seat(place.player)
        elif place.player is not None and (
            ended := self.snapshot.ending_for(place.player, self.tables)
        ):
            table, device = ended, Seat(place.player)
        elif place.table is not None and place in map(self.snapshot.tablet_of, self.tables):
            table = tables[place.table - 1]
            device = self.snapshot.tablet_at(self.tables[table])
        else:
            return None
        number = tables.index(table) + 1 if len(tables) > 1 else None
        you = {
            "game": table,
            "table": number,
            "table_name": number and self.snapshot.session.table_name(number, language),
            "name": place_name(self.snapshot, place, language),
            "seats": device.players,
            "may_rename": self.snapshot.may_rename(claim),
            "shared_tablet": isinstance(device, SharedTablet),
        }
        return _Placement(table, device, f'{{"type":"table","you":{to_json(you)},"shared":')

    def _kit(self, table: GameId, language: Language) -> str:
        if (key := (table, language, self.snapshot.second_words)) not in self._kits:
            seen = self.snapshot.game.view(self.tables[table], ANYONE_AT_THE_TABLE)
            kit = self.renderer.kit(seen, DrawingContext.of(self.snapshot, language))
            self._kits[key] = reply("kit", kit=kit)
        return self._kits[key]

    def _show_table(self, connection: Connection, seat: _Placement) -> None:
        game, state = self.snapshot.game, self.tables[seat.table]
        viewer, language = game.sees_as(state, seat.device), connection.language
        drawn = self._shared[seat.table]
        if (shared := drawn.get((viewer, language))) is None:
            shared = drawn[viewer, language] = self._draw_table(state, viewer, language)
        private = to_json(game.private_view(state, seat.device))
        connection.show("screen", seat.opening, shared, ',"private":', private, "}")

    def _draw_table(self, state: Any, viewer: Device, language: Language) -> str:
        game, context = self.snapshot.game, DrawingContext.of(self.snapshot, language)
        debrief = game.debrief([state]) if game.rules.is_over(state) else ()
        return to_json(self.renderer.table(game.view(state, viewer), debrief, context))
