"""The host's tools for devices, in either game: letting them in, and deciding on their seats."""

from markupsafe import Markup

from core.engine.rules import PlayerId
from core.room import seats
from core.store.rooms import ROOM_ADDRESS, DeviceKey, Place, RoomId, claims_in, set_room
from dashboard.room.lobby import place_name
from dashboard.room.network.addresses import networks
from dashboard.stage.invitation import invitation
from dashboard.stage.look import Look
from dashboard.stage.orders import Orders, show_slide
from dashboard.stage.presence import DevicePresence
from dashboard.stage.trouble import cause_of_silence, is_unreached, room_address

ORDERS = Orders()


def draw_devices(look: Look) -> Markup:
    if look.open_room is None:
        return look.render("stage/devices_closed.html", seats_kept=_seats_are_kept(look))
    presence = DevicePresence(look)
    everyone = (*presence.places.values(), *presence.away)
    return look.render(
        "stage/devices.html",
        snapshot=look.open_room,
        invitation=invitation(look),
        presence=presence,
        chosen=next((each for each in everyone if each.key == look.window.chosen), None),
        networks=[] if look.hub.public_origin else networks(),
        address=room_address(look.hub),
        cause=cause_of_silence(look.hub),
        unreached=is_unreached(look.hub),
    )


def draw_request(look: Look) -> Markup | None:
    """Draw what waits for the host where she cannot miss it: the oldest request for a seat."""
    if (snapshot := look.open_room) is None:
        return _offer_to_reopen(look)
    asking = {d: claim for d, claim in snapshot.claims.items() if claim.status == "asking"}
    if not asking:
        return None
    device, claim = next(iter(asking.items()))
    return look.render(
        "stage/request.html",
        device=device,
        name=place_name(snapshot, claim.place, look.language),
        is_typed=claim.guest,
        has_locked=claim.place in DevicePresence(look).locked,
        returning=len(_returning(look)),
    )


@ORDERS.add
def let_in(look: Look) -> None:
    look.hub.let_in(look.session.id)
    look.cues.done_with.discard("room")
    show_slide(look, slide="joining")


@ORDERS.add
def close_room(look: Look) -> None:
    look.cues.done_with.add("room")
    _set_room(look, open=False, locked=False)


@ORDERS.add
def lock_room(look: Look, *, locked: bool) -> None:
    _set_room(look, locked=locked)


@ORDERS.add
def take_guests(look: Look, *, guests: bool) -> None:
    _set_room(look, guests=guests)


@ORDERS.add
def choose_network(look: Look, *, address: str) -> None:
    with look.store.write() as db:
        ROOM_ADDRESS.set(db, address)
    look.hub.listen()


@ORDERS.add
def answer_request(look: Look, *, device: DeviceKey, allow: bool, unlock: bool = False) -> None:
    look.store.run(seats.answer_request, _room_id(look), device, allow=allow, unlock=unlock)


@ORDERS.add
def allow_returning(look: Look) -> None:
    room, devices = _room_id(look), _returning(look)
    with look.store.unit_of_work() as work:
        for device in devices:
            seats.answer_request(work, room, device, allow=True)


@ORDERS.add
def free_seat(look: Look, *, place: Place) -> None:
    look.store.run(seats.free, _room_id(look), place)


@ORDERS.add
def remove_with_device(look: Look, *, player: PlayerId) -> None:
    look.store.run(seats.remove, _room_id(look), player)


@ORDERS.add
def readmit(look: Look, *, player: PlayerId) -> None:
    look.store.run(seats.readmit, _room_id(look), player)


def _returning(look: Look) -> list[DeviceKey]:
    """List who asks for a seat whose device is gone. At a new address, a whole class does."""
    if look.open_room is None:
        return []
    places = DevicePresence(look).places.values()
    offline = {each.place for each in places if each.status == "offline"}
    claims = look.open_room.claims.items()
    return [d for d, claim in claims if claim.status == "asking" and claim.place in offline]


def _room_id(look: Look) -> RoomId:
    return look.room.id if look.room else 0


def _set_room(look: Look, **switches: bool) -> None:
    session = look.session
    with look.store.write() as db:
        set_room(db, session.id, **switches)


def _seats_are_kept(look: Look) -> bool:
    if look.room is None:
        return False
    with look.store.read() as db:
        return bool(claims_in(db, look.room.id))


def _offer_to_reopen(look: Look) -> Markup | None:
    """Offer to open the room, once a restart or a long pause has shut its devices out."""
    if "room" in look.cues.done_with or not _seats_are_kept(look) or look.session.over:
        return None
    return look.render("stage/reopen.html")
