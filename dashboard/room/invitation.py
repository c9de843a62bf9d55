"""How to join: a QR code, a short address and a short code."""

from functools import lru_cache

import segno
from markupsafe import Markup

from core.language import Language
from core.store.rooms import Room
from dashboard.drawing.render import render


def join_link(origin: str, room: Room) -> str:
    return f"{origin}/join/{room.token}"


def draw_invitation(origin: str, room: Room, language: Language, *, public: bool) -> Markup:
    """Draw the QR code, the address and the code.

    Needs the `invitation` style sheet. Behind a proxy, the bare address is the dashboard's.
    """
    link = join_link(origin, room)
    return render(
        "room/invitation.html",
        language,
        link=link,
        qr=_qr(link),
        address=origin.removeprefix("http://") + ("/join" if public else ""),
        code=f"{room.code[:3]} {room.code[3:]}",
        locked=room.locked,
    )


@lru_cache(32)
def _qr(link: str) -> str:
    return segno.make(link, error="l", micro=False).svg_data_uri(
        border=3, dark="#000", light="#fff", omitsize=True
    )
