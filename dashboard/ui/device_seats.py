"""The host's view of who is on which device, and what they can do about it."""

from collections.abc import Callable, Collection
from functools import partial

import streamlit as st

from core.store.rooms import DeviceKey, Place
from dashboard.room import seats
from dashboard.room.lobby import place_name
from dashboard.room.seating import Seating
from dashboard.ui.context import language, store
from dashboard.ui.feedback import refusals_noted
from dashboard.ui.select import select
from dashboard.ui.text import label, t


class Attendance:
    """Each seat and tablet is "online", "offline" or has "none". A tablet stands in for seats."""

    def __init__(self, seating: Seating, online: Collection[DeviceKey]) -> None:
        self._seating = seating
        self.holders = seating.holders()
        tables = seating.tables(store())
        table_of = seating.table_of(tables)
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
        self.seats = len(table_of)
        self.connected = sum(self.statuses[Place(player)] == "online" for player in table_of)
        ever = {p for state in tables.values() for p in seating.game.ever_seated(state)}
        self.away = [Place(player) for player in sorted(ever - table_of.keys() - seating.erased)]

    def by_table(self) -> list[tuple[int, list[tuple[str, str]]]]:
        return [
            (number, [(place_name(self._seating, p, language()), s) for p, s in table.items()])
            for number, table in enumerate(self._tables, start=1)
        ]


def show_requests(seating: Seating) -> None:
    """The oldest request for a taken seat, in the toolbar, where the host cannot miss it."""
    device = next((d for d, claim in seating.claims.items() if claim.status == "asking"), None)
    if device is None:
        return
    name = place_name(seating, seating.claims[device].place, language())
    answer = partial(seats.answer_request, store(), seating, device)
    with st.container(
        horizontal=True, width="content", vertical_alignment="center", key="devices_asking"
    ):
        st.markdown(label("room_host.asks", name=name), width="content")
        _button("room_host.allow", device, seating, partial(answer, allow=True), primary=True)
        _button("room_host.deny", device, seating, partial(answer, allow=False))


def manage_seats(seating: Seating, attendance: Attendance) -> None:
    names = {place: place_name(seating, place, language()) for place in attendance.statuses}
    for place in attendance.away:
        names[place] = t("room_host.away", name=place_name(seating, place, language()))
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
    place, target = places[chosen], (store(), seating)
    with st.container(horizontal=True):
        if place in attendance.holders:
            _button("room_host.free", chosen, seating, partial(seats.free, *target, place))
        if place.player is None or seating.session.over:
            return
        if place in attendance.away:
            action = partial(seats.readmit, *target, place.player)
            _button("room_host.readmit", chosen, seating, action, primary=True)
        else:
            _button(
                "room_host.remove", chosen, seating, partial(seats.remove, *target, place.player)
            )


def _button(
    text: str, about: str, seating: Seating, action: Callable[[], None], *, primary: bool = False
) -> None:
    def act() -> None:
        with refusals_noted(seating.scenes[language()].names):
            action()

    key = f"devices_{text}_{about}"
    st.button(label(text), key=key, type="primary" if primary else "secondary", on_click=act)
