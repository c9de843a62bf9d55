"""The host's view of who is on which device, and what they can do about it."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from core.room import seats
from core.room.snapshot import RoomSnapshot
from core.store.rooms import DeviceKey, Place
from dashboard.room.lobby import place_name
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.select import select
from dashboard.shell.text import label, t


class DevicePresence:
    """Each seat's and tablet's status: "online", "offline" or "none". A tablet covers its seats."""

    def __init__(self, snapshot: RoomSnapshot, online: Collection[DeviceKey]) -> None:
        self._snapshot = snapshot
        self.holders = snapshot.holders()
        tables = snapshot.tables(store())
        table_of = snapshot.table_of(tables)
        self._tables: list[dict[Place, str]] = []
        for number, table in enumerate(tables, start=1):
            tablet = Place(table=number)
            places = [Place(player) for player, at in table_of.items() if at == table]
            statuses = {}
            for place in [*places, tablet] if tablet in self.holders else places:
                device = self.holders.get(place) or self.holders.get(tablet)
                statuses[place] = "online" if device in online else "offline" if device else "none"
            self._tables.append(statuses)
        self.statuses = {place: s for table in self._tables for place, s in table.items()}
        self.locked = {
            Place(player)
            for player, table in table_of.items()
            if Place(player) in self.holders and snapshot.game.has_locked(tables[table], player)
        }
        self.seats = len(table_of)
        self.connected = sum(self.statuses[Place(player)] == "online" for player in table_of)
        ever = {p for state in tables.values() for p in snapshot.game.ever_seated(state)}
        self.away = [Place(player) for player in sorted(ever - table_of.keys() - snapshot.erased)]

    def by_table(self) -> list[tuple[str, list[tuple[str, str]]]]:
        return [
            (
                self._snapshot.session.table_name(number, language()),
                [(place_name(self._snapshot, p, language()), s) for p, s in table.items()],
            )
            for number, table in enumerate(self._tables, start=1)
        ]


def show_requests(snapshot: RoomSnapshot, presence: DevicePresence) -> None:
    """Show the oldest request for a taken seat in the toolbar, where the host cannot miss it."""
    asking = {d: claim.place for d, claim in snapshot.claims.items() if claim.status == "asking"}
    if not asking:
        return
    (device, place), tables = next(iter(asking.items())), snapshot.tables(store())
    name = place_name(snapshot, place, language())
    table = snapshot.table_of(tables).get(place.player or 0)

    def answer(*, allow: bool, unlock: bool = False) -> None:
        store().run(seats.answer_request, snapshot.room.id, device, allow=allow, unlock=unlock)

    # At a new address every browser is a new device, and so a whole class asks for its own seats.
    returning = [d for d, wanted in asking.items() if presence.statuses.get(wanted) == "offline"]

    def allow_returning() -> None:
        with store().unit_of_work() as work:
            for each in returning:
                seats.answer_request(work, snapshot.room.id, each, allow=True)

    with st.container(
        horizontal=True, width="content", vertical_alignment="center", key="devices_asking"
    ):
        st.markdown(label("room_host.asks", name=name), width="content")
        _button("room_host.allow", device, snapshot, partial(answer, allow=True), primary=True)
        if place.player and table and snapshot.game.has_locked(tables[table], place.player):
            unlock = partial(answer, allow=True, unlock=True)
            _button("room_host.allow_afresh", device, snapshot, unlock)
        _button("room_host.deny", device, snapshot, partial(answer, allow=False))
        if len(returning) > 1:
            _button("room_host.allow_all", "", snapshot, allow_returning, count=len(returning))


def manage_seats(snapshot: RoomSnapshot, presence: DevicePresence) -> None:
    names = {place: place_name(snapshot, place, language()) for place in presence.statuses}
    for place in presence.away:
        names[place] = t("room_host.away", name=place_name(snapshot, place, language()))
    places = {f"{place.player} {place.table}": place for place in names}
    chosen = select(
        label("room_host.choose"),
        {key: names[place] for key, place in places.items()},
        None,
        "devices_place",
        placeholder=t("room_host.choose_name"),
    )
    if chosen is None:
        return
    place, run, room_id = places[chosen], store().run, snapshot.room.id
    about_freeing = st.empty()
    if place in presence.locked:
        about_freeing.caption(label("room_host.free_clears"))
    with st.container(horizontal=True):
        if place in presence.holders:
            _button("room_host.free", chosen, snapshot, partial(run, seats.free, room_id, place))
        if place.player is None or snapshot.session.over:
            return
        if place in presence.away:
            action = partial(run, seats.readmit, room_id, place.player)
            _button("room_host.readmit", chosen, snapshot, action, primary=True)
        else:
            _button(
                "room_host.remove",
                chosen,
                snapshot,
                partial(run, seats.remove, room_id, place.player),
            )


def _button(
    text: str,
    about: str,
    snapshot: RoomSnapshot,
    action: Callable[[], None],
    *,
    primary: bool = False,
    **values: int,
) -> None:
    def act() -> None:
        with refusals_noted(snapshot.names[language()]):
            action()

    key = f"devices_{text}_{about}"
    st.button(
        label(text, **values), key=key, type="primary" if primary else "secondary", on_click=act
    )
