"""Taking and giving up seats in a room. Each action is part of one unit of work."""

from collections.abc import Iterable

from msgspec.structs import replace

from core.engine.audience import Seat
from core.engine.names import is_short_for, tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.language import ENGLISH
from core.room.snapshot import RoomSeats, read_seats
from core.store.players import full_name, session_names
from core.store.rooms import (
    ClaimStatus,
    DeviceKey,
    Place,
    RoomId,
    SeatClaim,
    device_of,
    drop_claim,
    put_claim,
    release,
    second_key,
)
from core.store.unit_of_work import UnitOfWork

# What a device asks. Asked twice, each counts once.


def sit(work: UnitOfWork, room_id: RoomId, device: DeviceKey, place: Place) -> None:
    """Give a device a place, or have it wait for the host if that is taken or holds a secret."""
    seats = _seats_for(work, room_id, device)
    if not _is_choosing(seats, device):
        return
    if seats.keeps_out(device):
        raise Refusal("room.locked")
    if (kept := seats.kept_by(device)) is not None and place == Place(kept):
        drop_claim(work.db, room_id, second_key(device))
    else:
        _claim(work, seats, device, SeatClaim(place, _status_at(work, seats, place)))


def sit_as_guest(work: UnitOfWork, room_id: RoomId, device: DeviceKey, name: str) -> None:
    """Seat whoever typed a name. If it is known here, the host is asked whether it is they."""
    seats = _seats_for(work, room_id, device)
    if not _is_choosing(seats, device):
        return
    if seats.room.locked:
        _claim(work, seats, device, _asking_as(_latecomer(work, seats, name)))
        return
    if not (seats.takes_guests and seats.room.guests):
        raise Refusal("room.no_guests")
    kept, holders = seats.kept_by(device), seats.holders()
    seated = _named(work, seats, name, seats.table_of(seats.tables(work)))
    listed = [player for player in seated if player == kept or Place(player) not in holders]
    away = seats.game.away_under(work, seats.session, name)
    known = seated if away is None else [*seated, away]
    if listed:
        sit(work, room_id, device, Place(listed[0]))
    elif known and _declined_as(seats, device) not in known:
        _claim(work, seats, device, _asking_as(known[0]))
    elif kept is not None:  # the same person, so their turn and points stay
        drop_claim(work.db, room_id, second_key(device))
        _rename(work, seats, device, kept, name)
    else:
        player = seats.game.seat_guest(work, seats.session, name)
        _claim(work, seats, device, SeatClaim(Place(player), "seated", guest=True))


def rename_guest(work: UnitOfWork, room_id: RoomId, device: DeviceKey, name: str) -> None:
    """Correct the name that this device typed, but not to someone else's."""
    seats = _seats_for(work, room_id, device)
    claim = seats.claims.get(device)
    if claim is None or claim.place.player is None or not seats.may_rename(claim):
        raise Refusal("room.not_yours")
    bearers = _named(work, seats, name, seats.table_of(seats.tables(work)))
    if bearers and claim.place.player not in bearers:
        raise Refusal("room.name_taken")
    _rename(work, seats, device, claim.place.player, name)


def _rename(
    work: UnitOfWork, seats: RoomSeats, device: DeviceKey, player: PlayerId, name: str
) -> None:
    if (now := seats.game.rename_guest(work, seats.session, player, name)) != player:
        put_claim(work.db, seats.room.id, device, SeatClaim(Place(now), "seated", guest=True))


def stand(work: UnitOfWork, room_id: RoomId, device: DeviceKey) -> None:
    """Give up a place, or stop asking for it. What was locked there was not that player's.

    A guest's seat is their own, so they keep it until they take another.
    """
    seats = _seats_for(work, room_id, device)
    if (claim := seats.claims.get(device)) is None:
        return
    player = claim.place.player if claim.holds_place else None
    if claim.guest and player in seats.table_of(seats.tables(work)):
        put_claim(work.db, room_id, second_key(device), SeatClaim(Place(), "choosing"))
        return
    release(work.db, seats.room, device)
    if player is not None:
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


def _is_choosing(seats: RoomSeats, device: DeviceKey) -> bool:
    claim = seats.claims.get(seats.latest_key(device))
    return claim is None or claim.status in ("choosing", "declined")


def _declined_as(seats: RoomSeats, device: DeviceKey) -> PlayerId | None:
    """Find whom the host has just said that this device is not, when it typed their name."""
    claim = seats.claims.get(seats.latest_key(device))
    return claim.place.player if claim and claim.status == "declined" and claim.guest else None


def _asking_as(player: PlayerId) -> SeatClaim:
    return SeatClaim(Place(player), "asking", guest=True)


def _claim(work: UnitOfWork, seats: RoomSeats, device: DeviceKey, claim: SeatClaim) -> None:
    if any(each.status == "asking" and each.place == claim.place for each in seats.claims.values()):
        raise Refusal("room.already_asked")
    if claim.status == "asking":
        put_claim(work.db, seats.room.id, seats.latest_key(device), claim)
    else:
        put_claim(work.db, seats.room.id, device, claim)
        _unseat_the_kept(work, seats, device, claim.place)


def _unseat_the_kept(work: UnitOfWork, seats: RoomSeats, device: DeviceKey, taken: Place) -> None:
    """Take out a guest who has taken another name. On a shared tablet they would play on."""
    if (kept := seats.kept_by(device)) is not None and taken.player not in (None, kept):
        seats.game.unseat_guest(work, seats.session, kept)


def _named(
    work: UnitOfWork, seats: RoomSeats, name: str, among: Iterable[PlayerId]
) -> list[PlayerId]:
    """Find who has this name, in full or as the screens show it."""
    typed, shown = tidy(name).casefold(), session_names(work.db, seats.session.id, ENGLISH)
    names = {player: (shown.get(player, ""), full_name(work.db, player) or "") for player in among}
    return [player for player, known in names.items() if typed in map(str.casefold, known)]


def _latecomer(work: UnitOfWork, seats: RoomSeats, name: str) -> PlayerId:
    """Find the seat that a name asks for in a locked room: only one that has no device."""
    holders, typed = seats.holders(), tidy(name).casefold()
    free_seats = [p for p in seats.table_of(seats.tables(work)) if Place(p) not in holders]
    if named := _named(work, seats, name, free_seats):
        return named[0]
    # With no list to look at, a pupil cannot know that they are "Liam A." here.
    names = {player: full_name(work.db, player) for player in free_seats}
    likely = [p for p, full in names.items() if full and is_short_for(typed, full.casefold())]
    if len(likely) != 1:
        raise Refusal("room.not_expected")
    return likely[0]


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

    `device` is the key of the asking claim.
    With `unlock`, what the seat has locked is dropped: it was someone else who sat there.
    """
    seats = read_seats(work.db, room_id)
    claim = seats.claims.get(device)
    if claim is None or claim.status != "asking":
        return
    if not allow:
        put_claim(work.db, room_id, device, replace(claim, status="declined"))
        return
    if (loser := seats.holders().get(claim.place)) is not None:
        release(work.db, seats.room, loser)
    put_claim(work.db, room_id, device_of(device), SeatClaim(claim.place, "seated"))
    if (player := claim.place.player) is None:
        return
    if player not in seats.table_of(seats.tables(work)):
        seats.game.readmit(work, seats.session, player)
    elif unlock:
        seats.game.unlock(work, seats.session, player)
    _unseat_the_kept(work, seats, device_of(device), claim.place)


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
