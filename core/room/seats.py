"""Taking and giving up seats in a room. Each action is part of one unit of work."""

from msgspec.structs import replace

from core.engine.audience import Seat
from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.room.snapshot import RoomSeats, read_seats
from core.store.players import full_name, rename_player
from core.store.rooms import (
    ClaimStatus,
    DeviceKey,
    Place,
    RoomId,
    SeatClaim,
    drop_claim,
    put_claim,
    release,
)
from core.store.unit_of_work import UnitOfWork

# What a device asks. Asked twice, each counts once.


def sit(work: UnitOfWork, room_id: RoomId, device: DeviceKey, place: Place) -> None:
    """Give a device a place, or have it wait for the host if that is taken or holds a secret."""
    seats = _seats_for(work, room_id, device)
    if _may_choose(seats, device):
        _claim(work, seats, device, SeatClaim(place, _status_at(work, seats, place)))


def sit_as_guest(work: UnitOfWork, room_id: RoomId, device: DeviceKey, name: str) -> None:
    """Seat whoever typed a name. One who is known by it and has no device is not added again."""
    seats = _seats_for(work, room_id, device)
    if not _may_choose(seats, device):
        return
    if seats.room.locked or not (seats.takes_guests and seats.room.guests):
        raise Refusal("room.locked" if seats.room.locked else "room.no_guests")
    if (listed := _free_seat_named(work, seats, name)) is not None:
        sit(work, room_id, device, Place(listed))
    elif (away := seats.game.away_under(work, seats.session, name)) is not None:
        _claim(work, seats, device, SeatClaim(Place(away), "asking"))
    else:
        player = seats.game.seat_guest(work, seats.session, name)
        _claim(work, seats, device, SeatClaim(Place(player), "seated", guest=True))


def rename_guest(work: UnitOfWork, room_id: RoomId, device: DeviceKey, name: str) -> None:
    """Correct the name that this device typed."""
    seats = _seats_for(work, room_id, device)
    claim = seats.claims.get(device)
    if claim is None or claim.place.player is None or not seats.may_rename(claim):
        raise Refusal("room.not_yours")
    rename_player(work.db, claim.place.player, name)


def stand(work: UnitOfWork, room_id: RoomId, device: DeviceKey) -> None:
    """Give up a place, or stop asking for it. What was locked there was not that player's."""
    seats = _seats_for(work, room_id, device)
    if (claim := seats.claims.get(device)) is None:
        return
    release(work.db, seats.room, device)
    if claim.holds_place and (player := claim.place.player) is not None:
        if seats.may_rename(claim):  # nobody else would come for that seat
            seats.game.unseat_guest(work, seats.session, player)
        else:
            seats.game.unlock(work, seats.session, player)


def _seats_for(work: UnitOfWork, room_id: RoomId, device: DeviceKey) -> RoomSeats:
    """Read the room, and refuse a device whose player the host has removed."""
    seats = read_seats(work.db, room_id)
    held = seats.claims.get(device)
    if held is None or held.status != "removed":
        return seats
    if held.place.player not in seats.table_of(seats.tables(work)):
        raise Refusal("room.removed")
    return seats


def _may_choose(seats: RoomSeats, device: DeviceKey) -> bool:
    """Whether a device has no place yet. One that a locked room has not let in is refused."""
    claim = seats.claims.get(device)
    if claim is None and seats.room.locked:
        raise Refusal("room.locked")
    return claim is None or claim.status == "choosing"


def _claim(work: UnitOfWork, seats: RoomSeats, device: DeviceKey, claim: SeatClaim) -> None:
    if SeatClaim(claim.place, "asking") in seats.claims.values():
        raise Refusal("room.already_asked")
    put_claim(work.db, seats.room.id, device, claim)


def _free_seat_named(work: UnitOfWork, seats: RoomSeats, name: str) -> PlayerId | None:
    typed, holders = tidy(name).casefold(), seats.holders()
    free_seats = (p for p in seats.table_of(seats.tables(work)) if Place(p) not in holders)
    return next((p for p in free_seats if (full_name(work.db, p) or "").casefold() == typed), None)


def _status_at(work: UnitOfWork, seats: RoomSeats, place: Place) -> ClaimStatus:
    holders, tables = seats.holders(), seats.tables(work)
    tablets = {table: seats.tablet_of(table) for table in tables}
    table_at = {Place(player): table for player, table in seats.table_of(tables).items()}
    table_at |= {tablet: table for table, tablet in tablets.items()}
    if place not in table_at:
        raise Refusal("room.no_such_seat")
    if place in holders or seats.room.locked:
        return "asking"
    state, has_tablet = tables[table_at[place]], tablets[table_at[place]] in holders
    device = seats.tablet_at(state) if place.player is None else Seat(place.player)
    secret = seats.game.holds_secret(state, device, table_has_tablet=has_tablet)
    return "asking" if secret else "seated"


# What the host decides


def answer_request(
    work: UnitOfWork, room_id: RoomId, device: DeviceKey, *, allow: bool, unlock: bool = False
) -> None:
    """Give a device the place that it asks for, in place of any other, or turn it down.

    With `unlock`, what the seat has locked is dropped: it was someone else who sat there.
    """
    seats = read_seats(work.db, room_id)
    claim = seats.claims.get(device)
    if claim is None or claim.status != "asking":
        return
    if not allow:
        drop_claim(work.db, room_id, device)
        return
    if (loser := seats.holders().get(claim.place)) is not None:
        release(work.db, seats.room, loser)
    put_claim(work.db, room_id, device, SeatClaim(claim.place, "seated"))
    if (player := claim.place.player) is None:
        return
    if player not in seats.table_of(seats.tables(work)):
        seats.game.readmit(work, seats.session, player)
    elif unlock:
        seats.game.unlock(work, seats.session, player)


def free(work: UnitOfWork, room_id: RoomId, place: Place) -> None:
    """Take a place from its device, with the dial that it locked. The player plays on."""
    seats = read_seats(work.db, room_id)
    if (device := seats.holders().get(place)) is not None:
        release(work.db, seats.room, device)
        if place.player is not None:
            seats.game.unlock(work, seats.session, place.player)


def remove(work: UnitOfWork, room_id: RoomId, player: PlayerId) -> None:
    """Take a player out of the game. Their device can take no other seat."""
    seats = read_seats(work.db, room_id)
    seats.game.remove(work, seats.session, player)
    _mark(work, seats, player, "removed")


def readmit(work: UnitOfWork, room_id: RoomId, player: PlayerId) -> None:
    """Bring a removed player back, with their device."""
    seats = read_seats(work.db, room_id)
    seats.game.readmit(work, seats.session, player)
    _mark(work, seats, player, "seated")


def _mark(work: UnitOfWork, seats: RoomSeats, player: PlayerId, status: ClaimStatus) -> None:
    if (device := seats.holders().get(Place(player))) is not None:
        put_claim(work.db, seats.room.id, device, replace(seats.claims[device], status=status))
