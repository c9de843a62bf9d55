"""The host's controls for devices and the projector, for either game's toolbar."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.room.snapshot import RoomSnapshot, read_snapshot
from core.store.rooms import ROOM_ADDRESS, Room, claims_in, find_room, set_room
from core.store.sessions import Session, SessionId
from dashboard.drawing.render import styles
from dashboard.room.invitation import draw_invitation
from dashboard.room.network.addresses import networks
from dashboard.room.panel.context import hub
from dashboard.room.panel.seats import DevicePresence, manage_seats, show_requests
from dashboard.room.panel.trouble import show_help, warn_if_unreached
from dashboard.shell.context import language, store
from dashboard.shell.feedback import refusals_noted, refusals_shown
from dashboard.shell.text import html, label

_PANEL = "devices_panel"
_PANEL_WIDTH = 600
_CLOSED_BY_HOST = "devices_closed_by_host"


def devices_panel(session: Session) -> None:
    room = _room(session.id)
    with st.container(horizontal=True, width="content", vertical_alignment="center", key="devices"):
        if room is None or not room.open:
            _let_in_button(session, room)
            _projector_button(session, room)
            return
        snapshot = read_snapshot(store(), room.id)
        presence = DevicePresence(snapshot, hub().presence(room.id).devices)
        panel = st.popover(
            label("room_host.devices"), key=_PANEL, icon=":material/qr_code_2:", on_change="rerun"
        )
        if panel.open:
            with panel, st.container(width=_PANEL_WIDTH):
                _inside(snapshot, presence)
        _projector_button(session, room)
        show_requests(snapshot, presence)
    # Not in the label: a popover whose label changes is a new one, and would shut at every join.
    count = f'.st-key-{_PANEL} p::after {{ content: " {presence.connected}/{presence.seats}" }}'
    st.html(f"<style>{styles('room/invitation', 'room/presence')}{count}</style>")


def show_invitation_next() -> None:
    """Have the panel open, with its code, when it is next drawn."""
    st.session_state[_PANEL] = True


def room_is_open(session_id: SessionId) -> bool:
    room = _room(session_id)
    return room is not None and room.open


def is_debriefing(session_id: SessionId) -> bool:
    """Whether the debrief is up. The host's screen and the projector go by this one switch."""
    room = _room(session_id)
    return room is not None and room.debrief


def set_debriefing(session_id: SessionId, shown: bool) -> None:
    _set(session_id, debrief=shown)


def _room(session_id: SessionId) -> Room | None:
    with store().read() as db:
        return find_room(db, session_id)


def _let_in_button(session: Session, room: Room | None) -> None:
    """Offer to open the room. That stands out once a restart or a pause has shut devices out."""
    with store().read() as db:
        seats_kept = room is not None and bool(claims_in(db, room.id))
    wanted = not session.over and st.session_state.get(_CLOSED_BY_HOST) != session.id
    st.button(
        label("room_host.let_back_in" if seats_kept else "room_host.let_in"),
        key="devices_let_in",
        type="primary" if seats_kept and wanted else "secondary",
        icon=":material/qr_code_2:",
        on_click=_let_in,
        args=(session.id,),
    )


def _let_in(session_id: SessionId) -> None:
    with refusals_noted():
        hub().let_in(session_id)
        st.session_state.pop(_CLOSED_BY_HOST, None)
        show_invitation_next()


def _close(session_id: SessionId) -> None:
    st.session_state[_CLOSED_BY_HOST] = session_id
    _set(session_id, open=False, locked=False)


def _set(session_id: SessionId, **switches: bool) -> None:
    with refusals_noted(), store().write() as db:
        set_room(db, session_id, **switches)


def _projector_button(session: Session, room: Room | None) -> None:
    if room is not None and (room.blank or hub().presence(room.id).projector):
        st.button(
            label("room_host.unblank" if room.blank else "room_host.blank"),
            key="devices_blank",
            type="primary" if room.blank else "secondary",
            icon=":material/visibility:" if room.blank else ":material/visibility_off:",
            on_click=partial(_set, session.id, blank=not room.blank),
        )
    else:
        st.link_button(
            label("room_host.projector"),
            f"/projector/of/{session.id}",
            key="devices_projector",
            icon=":material/cast:",
        )


def _inside(snapshot: RoomSnapshot, presence: DevicePresence) -> None:
    titles = ("room_host.joining", "room_host.who", "room_host.trouble")
    joining, who, trouble = st.tabs([label(title) for title in titles], key="devices_tabs")
    with joining:
        _joining(snapshot)
    with who:
        html("room/presence.html", tables=presence.by_table())
        manage_seats(snapshot, presence)
    with trouble, st.container(key="devices_help"):
        show_help()


def _joining(snapshot: RoomSnapshot) -> None:
    room = snapshot.room
    public = hub().public_origin is not None
    with refusals_shown():
        hub().listen()
        if (origin := hub().origin) is None:
            st.warning(label("room_host.no_network"))
        else:
            st.html(draw_invitation(origin, room, language(), public=public))
    warn_if_unreached()
    if not public:
        _choose_network()
    with st.container(horizontal=True, vertical_alignment="center", key="devices_switches"):
        _switch("room_host.lock", room.locked, lambda on: _set(room.session_id, locked=on))
        if snapshot.takes_guests:
            _switch("room_host.guests", room.guests, lambda on: _set(room.session_id, guests=on))
        st.button(
            label("room_host.close"),
            key="devices_close",
            type="tertiary",
            icon=":material/close:",
            on_click=partial(_close, room.session_id),
        )


def _switch(text: str, stored: bool, change: Callable[[bool], None]) -> None:
    key = f"devices_{text}"
    st.session_state[key] = stored  # another tab may have changed it
    st.toggle(label(text), key=key, on_change=lambda: change(st.session_state[key]))


def _choose_network() -> None:
    names = {each.address: f"{each.name} · {each.address}" for each in networks()}
    if len(names) < 2:
        return

    def choose() -> None:
        with refusals_noted(), store().write() as db:
            ROOM_ADDRESS.set(db, st.session_state["devices_network"])

    with store().read() as db:
        chosen = ROOM_ADDRESS.get(db)
    st.session_state["devices_network"] = chosen if chosen in names else next(iter(names))
    st.selectbox(
        label("room_host.network"),
        names,
        format_func=names.__getitem__,
        key="devices_network",
        on_change=choose,
    )
