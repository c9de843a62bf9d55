"""A room while anyone is connected to it: who sits where, and sending each their view.

Everything here runs on the event loop, from memory.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from core.language import Language
from core.refusal import Refusal
from core.store.door import Order
from core.store.log import GameId
from core.store.rooms import DeviceKey, Place
from dashboard.room.connection import Connection
from dashboard.room.game import Holding
from dashboard.room.lobby import lobby, place_name, waiting
from dashboard.room.protocol import Act, Close, reply, to_json
from dashboard.room.seating import Seating

MOST_TABS = 4
MOST_UNSEATED = 400  # more than the largest session has pupils


@dataclass(frozen=True)
class _Seat:
    table: GameId
    holding: Holding
    opening: str  # of each of its messages


class LiveRoom:
    def __init__(self, seating: Seating, tables: dict[GameId, Any]) -> None:
        self.devices: dict[DeviceKey, list[Connection]] = {}
        self.projectors: set[Connection] = set()
        self._not_begun = set() if seating.claims else set(tables)
        self.seating = seating
        self.reload(seating, tables)

    @property
    def gathering(self) -> bool:
        """From the opening until each table has its devices, or has begun without."""
        numbers = {table: number for number, table in enumerate(self.tables, start=1)}
        return not self.seating.room.locked and any(
            table in self._not_begun
            and not self._holders.keys() & {Place(player), Place(table=numbers[table])}
            for player, table in self._table_of.items()
        )

    def reload(self, seating: Seating, tables: dict[GameId, Any]) -> None:
        if seating.room.open and not self.seating.room.open:
            self._not_begun = set(tables)
        self.seating = seating
        self.tables = tables
        self._kits: dict[tuple[GameId, Language], str] = {}
        self._shared: dict[GameId, dict[Language, str]] = defaultdict(dict)
        self._reseat()

    def update(self, changed: Mapping[GameId, Any]) -> None:
        moved = any(self._who(self.tables[t]) != self._who(state) for t, state in changed.items())
        self.tables.update(changed)
        for table in changed:
            self._shared[table].clear()
        if moved:
            self._not_begun -= {t for t in changed if self.seating.game.rules.is_over(changed[t])}
            self._reseat()
            return
        self._not_begun -= changed.keys()
        for table in changed:
            for connection, seat in self._at_table[table].items():
                self._show_table(connection, seat)

    def add(self, connection: Connection) -> None:
        if connection.device not in self.seating.claims and len(self._unseated) >= MOST_UNSEATED:
            connection.close(Close.TOO_MUCH)
            return
        tabs = self.devices.setdefault(connection.device, [])
        tabs.append(connection)
        self._place(connection)
        if len(tabs) > MOST_TABS:
            tabs[0].close(Close.REPLACED)
            self.drop(tabs[0])

    def drop(self, connection: Connection) -> None:
        self.projectors.discard(connection)
        self._unseated.discard(connection)
        if seat := self._seats.pop(connection, None):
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

    def order(self, connection: Connection, act: Act) -> Order:
        game = self.seating.game
        command = game.command_decoder.decode(act.command)
        seat = self._seats.get(connection)
        if seat is None:
            raise Refusal("room.no_seat")
        if seat.table != act.game:
            raise Refusal("game.stale")
        command_id = f"{connection.device[:8]} {act.id}"  # nobody can use up another's ids
        return Order(game.rules_for_devices, seat.table, (seat.holding, command), command_id)

    def show_lobby(self) -> None:
        lobbies = {
            language: lobby(self.seating, self._table_of, language)
            for language in {connection.language for connection in self._unseated}
        }
        for connection in self._unseated:
            connection.show("screen", lobbies[connection.language])

    def _who(self, state: Any) -> object:
        return self.seating.game.seats(state), self.seating.game.rules.is_over(state)

    def _reseat(self) -> None:
        self._table_of = self.seating.table_of(self.tables)
        self._holders = self.seating.holders()
        self._seats: dict[Connection, _Seat] = {}
        self._at_table: dict[GameId, dict[Connection, _Seat]] = defaultdict(dict)
        self._unseated: set[Connection] = set()
        for connection in self.connections():
            self._place(connection)

    def _place(self, connection: Connection) -> None:
        claim = self.seating.claims.get(connection.device)
        if claim is None:
            self._unseated.add(connection)
        elif claim.status != "asking" and (seat := self._seat(claim.place, connection.language)):
            self._seats[connection] = self._at_table[seat.table][connection] = seat
            connection.show("kit", self._kit(seat.table, connection.language))
            self._show_table(connection, seat)
        else:
            connection.show("screen", waiting(self.seating, claim, connection.language))

    def _seat(self, place: Place, language: Language) -> _Seat | None:
        tables = self.seating.session.games
        if place.player is not None and place.player in self._table_of:
            table, holding = self._table_of[place.player], Holding((place.player,))
        elif place.table is not None and place.table <= len(tables):
            table = tables[place.table - 1]
            seats = self.seating.game.seats(self.tables[table])
            holding = Holding(tuple(p for p in seats if Place(p) not in self._holders), True)
        else:
            return None
        you = {
            "game": table,
            "table": tables.index(table) + 1 if len(tables) > 1 else None,
            "name": place_name(self.seating, place, language),
            "seats": holding.seats,
            "passed_round": holding.passed_round,
        }
        return _Seat(table, holding, f'{{"type":"table","you":{to_json(you)},"shared":')

    def _kit(self, table: GameId, language: Language) -> str:
        if (table, language) not in self._kits:
            kit = self.seating.game.kit(self.tables[table], self.seating.scenes[language])
            self._kits[table, language] = reply("kit", kit=kit)
        return self._kits[table, language]

    def _show_table(self, connection: Connection, seat: _Seat) -> None:
        game, state = self.seating.game, self.tables[seat.table]
        scene, shared = self.seating.scenes[connection.language], self._shared[seat.table]
        if scene.language not in shared:
            shared[scene.language] = to_json(game.shared(state, scene))
        private = to_json(game.private(state, seat.holding, scene))
        connection.show("screen", seat.opening, shared[scene.language], ',"private":', private, "}")
