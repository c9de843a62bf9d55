"""Taking and giving up seats. These wait for the disk, so the room calls them in a thread."""

from dataclasses import replace

from core.refusal import Refusal
from core.rules import PlayerId
from core.store.rooms import (
    Claim,
    ClaimStatus,
    DeviceKey,
    Place,
    claims_in,
    claims_on,
    drop_claim,
    put_claim,
)
from core.store.store import Store
from dashboard.room.protocol import Guest, SeatRequest, Sit
from dashboard.room.seating import Seating

# What a device asks


def grant(store: Store, seating: Seating, device: DeviceKey, request: SeatRequest) -> None:
    """Asked twice, it counts once."""
    with store.write_lock:
        with store.read() as db:
            seating = replace(seating, claims=claims_in(db, seating.room.id))
        held = seating.claims.get(device)
        if held and held.status == "removed" and not _is_seated(store, seating, held.place):
            raise Refusal("room.removed")
        if not isinstance(request, Sit | Guest):
            _record(store, seating, device, None)
        elif held is None:
            _record(store, seating, device, _new_claim(store, seating, request))


def _is_seated(store: Store, seating: Seating, place: Place) -> bool:
    return place.player in seating.table_of(seating.tables(store))


def _new_claim(store: Store, seating: Seating, request: Sit | Guest) -> Claim:
    if seating.room.locked:
        raise Refusal("room.locked")
    if isinstance(request, Sit):
        return Claim(request.place, _status_at(store, seating, request.place))
    if not (seating.takes_guests and seating.room.guests):
        raise Refusal("room.no_guests")
    return Claim(Place(seating.game.seat_guest(store, seating.session, request.name)), "seated")


def _status_at(store: Store, seating: Seating, place: Place) -> ClaimStatus:
    holders, tables = seating.holders(), seating.tables(store)
    table_of = seating.table_of(tables)
    tablets = {table: Place(table=number) for number, table in enumerate(tables, start=1)}
    if place not in (*map(Place, table_of), *tablets.values()):
        raise Refusal("room.no_such_seat")
    if Claim(place, "asking") in seating.claims.values():
        raise Refusal("room.already_asked")
    if place in holders:
        return "asking"
    if place.player is None:
        return "seated"
    table = table_of[place.player]
    secret = seating.game.holds_secret(
        tables[table], place.player, table_has_tablet=tablets[table] in holders
    )
    return "asking" if secret else "seated"


def _record(store: Store, seating: Seating, device: DeviceKey, claim: Claim | None) -> None:
    if seating.claims.get(device) == claim:
        return
    with store.write_unannounced() as db:  # only this room needs to read it
        if claim is None:
            drop_claim(db, seating.room.id, device)
        else:
            put_claim(db, seating.room.id, device, claim)
    store.announce(())


# What the host decides


def answer_request(store: Store, seating: Seating, device: DeviceKey, *, allow: bool) -> None:
    room = seating.room.id
    with store.write() as db:
        claim = claims_in(db, room).get(device)
        if claim is None or claim.status != "asking":
            return
        for loser in claims_on(db, room, claim.place) if allow else [device]:
            drop_claim(db, room, loser)
        if allow:
            put_claim(db, room, device, Claim(claim.place, "seated"))


def free(store: Store, seating: Seating, place: Place) -> None:
    """The player plays on, and any device can take the seat."""
    with store.write() as db:
        for device, status in claims_on(db, seating.room.id, place).items():
            if status != "asking":
                drop_claim(db, seating.room.id, device)


def remove(store: Store, seating: Seating, player: PlayerId) -> None:
    """The player leaves the game, and their device can take no other seat."""
    seating.game.remove(store, seating.session, player)
    _mark(store, seating, player, "removed")


def readmit(store: Store, seating: Seating, player: PlayerId) -> None:
    seating.game.readmit(store, seating.session, player)
    _mark(store, seating, player, "seated")


def _mark(store: Store, seating: Seating, player: PlayerId, status: ClaimStatus) -> None:
    with store.write() as db:
        for device, before in claims_on(db, seating.room.id, Place(player)).items():
            if before != "asking":
                put_claim(db, seating.room.id, device, Claim(Place(player), status))
