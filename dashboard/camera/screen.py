"""Step 5 by camera: read everyone's printed card, and lend a spare one."""

from collections.abc import Callable, Mapping
from typing import Literal, get_args

import msgspec
import streamlit as st

from core.camera.cards import CardNumber
from core.camera.tally import Doubt
from core.engine.names import Names
from core.engine.rules import PlayerId
from core.feeling.views import View
from core.files.pictures import MAX_MEGAPIXELS, MAX_PHOTO_MEGABYTES
from core.store.card_numbers import cards_held, free_cards, lend_card
from core.store.sessions import SessionId
from dashboard.drawing.render import render
from dashboard.shell.components import component
from dashboard.shell.context import language, store
from dashboard.shell.menu import Menu
from dashboard.shell.number import number_field
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_Fault = Literal["none", "refused", "busy", "insecure", "lost"]


class CameraResult(msgspec.Struct):
    dials: dict[PlayerId, int | None]
    then: Literal["reveal", "stay", "form"]
    fault: _Fault | None = None


def show_camera(
    session: SessionId, view: View, names: Names, key: str, take: Callable[[CameraResult], None]
) -> None:
    """Read a table's cards, and hand over the dials whenever the camera stops."""

    def submit() -> None:
        sent = msgspec.convert(st.session_state[key].submit, CameraResult | None, str_keys=True)
        if sent is not None:
            take(sent)

    limits = t("camera.photo_limits", megabytes=MAX_PHOTO_MEGABYTES, megapixels=MAX_MEGAPIXELS)
    markup = render(
        "camera/camera.html",
        language(),
        doubts=get_args(Doubt),
        faults=get_args(_Fault),
        photo_limits=limits,
    )
    held = _cards_held(session)
    players = sorted(view.players, key=lambda player: names[player].casefold())
    data = {
        "markup": str(markup),
        "dial": len(view.setup.dial),
        "language": language(),
        "seats": [_seat(view, names, player, held) for player in players],
    }
    camera = component("camera/camera", "<div></div>")
    camera(key=key, data=data, on_submit_change=submit)


def spare_card_menu(session: SessionId, view: View, names: Names) -> None:
    menu = Menu(label("camera.lend"), "spare_card", "style", names)
    if not menu.body.open:
        return
    people = [person for seat in view.present for person in _people(view, seat)]
    here = {p: names[p] for p in sorted(people, key=lambda p: names[p].casefold())}
    highest = max(_cards_held(session).values(), default=0)
    likely = min(free_cards(range(highest + 1)), default=highest)

    def lend() -> None:
        player, card = st.session_state["borrower"], st.session_state["spare_card"]
        with store().write() as db:
            lend_card(db, session, player, card)

    with menu.body:
        st.caption(label("camera.about_lending"))
        borrower = select(
            label("play.player"), here, None, "borrower", placeholder=t("play.choose")
        )
        number_field(label("camera.card_number"), likely, "spare_card")
        menu.action(label("camera.lend_it"), "lend_card", lend, disabled=borrower is None)


def _seat(view: View, names: Names, seat: PlayerId, held: Mapping[PlayerId, CardNumber]) -> object:
    """Describe a seat to the script. A team may hold up the card of any of its members."""
    cards = sorted(held[person] for person in _people(view, seat) if person in held)
    numbers = ", ".join(map(str, cards))
    return {
        "player": seat,
        "name": f"{'★ ' * (seat == view.roles.protagonist)}{names[seat]}",
        "cards": cards,
        "label": t("camera.card", card=numbers) if cards else t("camera.no_card"),
        "locked": seat in view.locked,
    }


def _people(view: View, seat: PlayerId) -> tuple[PlayerId, ...]:
    return view.members.get(seat, (seat,))


def _cards_held(session: SessionId) -> dict[PlayerId, CardNumber]:
    with store().read() as db:
        return cards_held(db, session)
