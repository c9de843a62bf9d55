"""How to join: a QR code, a short address and a short code."""

from functools import lru_cache
from typing import NamedTuple

import segno

from dashboard.stage.look import Look
from dashboard.stage.orders import be_done_with, order
from dashboard.stage.presence import DevicePresence
from dashboard.stage.screen import Control, Screen
from dashboard.stage.trouble import cause_of_silence, is_unreached


class Invitation(NamedTuple):
    link: str
    address: str
    code: str
    locked: bool

    @property
    def qr(self) -> str:
        return _qr(self.link)


def invitation(look: Look) -> Invitation | None:
    """Say how to join, if devices can. Behind a proxy, the bare address is the dashboard's."""
    room, origin = look.room, look.hub.origin
    if room is None or not room.open or origin is None:
        return None
    address = origin.removeprefix("http://") + ("/join" if look.hub.public_origin else "")
    code = f"{room.code[:3]} {room.code[3:]}"
    return Invitation(f"{origin}/join/{room.token}", address, code, room.locked)


def is_inviting(look: Look) -> bool:
    """Whether the host has put the code up. After opening the room, it goes once all are in."""
    if look.cues.slide == "joining" and not _seats_wait(look):
        look.cues.slide = ""
    return look.cues.slide in ("invitation", "joining") and look.open_room is not None


def awaits_devices(look: Look) -> bool:
    """Whether a game that has not begun should show the code first."""
    return "invitation" not in look.cues.done_with and _seats_wait(look)


def invitation_screen(look: Look, on: Control | None = None) -> Screen:
    presence = DevicePresence(look) if look.open_room else None
    body = look.render(
        "stage/invitation.html",
        invitation=invitation(look),
        presence=presence,
        cause=cause_of_silence(look.hub) if is_unreached(look.hub) else None,
    )
    done = order(be_done_with, slide="invitation")
    return Screen("invitation", body, on or Control(look.t("play.go_on"), done))


def _seats_wait(look: Look) -> bool:
    if look.open_room is None or look.open_room.room.locked:
        return False
    presence = DevicePresence(look)
    return presence.connected < presence.seats


@lru_cache(32)
def _qr(link: str) -> str:
    return segno.make(link, error="l", micro=False).svg_data_uri(
        border=3, dark="#000", light="#fff", omitsize=True
    )
