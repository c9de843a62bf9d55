"""Who is on which device."""

from typing import Literal, NamedTuple

from core.store.rooms import Place
from dashboard.room.lobby import place_name
from dashboard.stage.look import Look

DeviceStatus = Literal["online", "offline", "none"]


class ListedPlace(NamedTuple):
    place: Place
    name: str
    status: DeviceStatus

    @property
    def key(self) -> str:
        return f"{self.place.player} {self.place.table}"


class DevicePresence:
    """Each seat and tablet of an open room, with its status. A tablet covers its seats."""

    def __init__(self, look: Look) -> None:
        snapshot, language = look.open_room, look.language
        assert snapshot is not None
        online, tables = look.hub.presence(snapshot.room.id), snapshot.tables(look.store)
        self.holders, table_of = snapshot.holders(), snapshot.table_of(tables)

        def listed(place: Place, tablet: Place | None = None) -> ListedPlace:
            device = self.holders.get(place) or (tablet and self.holders.get(tablet))
            status: DeviceStatus = "online" if device in online else "offline" if device else "none"
            return ListedPlace(place, place_name(snapshot, place, language), status)

        self.tables: list[tuple[str, list[ListedPlace]]] = []
        for table in tables:
            tablet = snapshot.tablet_of(table)
            places = [Place(player) for player, at in table_of.items() if at == table]
            places += [tablet] if tablet in self.holders else []
            name = snapshot.session.table_name(tablet.table or 1, language)
            self.tables.append((name, [listed(place, tablet) for place in places]))
        self.places = {each.place: each for _, places in self.tables for each in places}
        self.locked = {
            Place(player)
            for player, table in table_of.items()
            if snapshot.game.has_locked(tables[table], player)
        }
        self.seats = len(table_of)
        self.connected = sum(self.places[Place(player)].status == "online" for player in table_of)
        ever = {p for state in tables.values() for p in snapshot.game.ever_seated(state)}
        self.away = [listed(Place(p)) for p in sorted(ever - table_of.keys() - snapshot.erased)]
