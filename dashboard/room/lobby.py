"""What a device sees while it has no seat."""

from collections.abc import Mapping
from typing import Any

from core.language import Language, translate
from core.room.snapshot import RoomSnapshot
from core.store.log import GameId
from core.store.rooms import DeviceKey, Place, SeatClaim
from dashboard.room.protocol import reply


def lobby(
    snapshot: RoomSnapshot, tables: Mapping[GameId, Any], language: Language, **notes: object
) -> str:
    """List the names to tap."""
    names, holders, table_of = (
        snapshot.names[language],
        snapshot.holders(),
        snapshot.table_of(tables),
    )
    members = {
        team: [names[player] for player in players]
        for state in tables.values()
        for team, players in snapshot.game.members(state).items()
    }
    listed = [
        {
            "number": number,
            "name": snapshot.session.table_name(number, language),
            "tablet_taken": Place(table=number) in holders,
            "seats": [
                {
                    "player": player,
                    "name": names[player],
                    "members": members.get(player, ()),
                    "taken": Place(player) in holders,
                }
                for player in sorted(table_of, key=lambda player: names[player].casefold())
                if table_of[player] == table
            ],
        }
        for number, table in enumerate(snapshot.session.games, start=1)
        if table in tables
    ]
    guests = snapshot.takes_guests and snapshot.room.guests and not snapshot.room.locked
    return reply("lobby", tables=listed, guests=guests, **notes)


def own_notes(snapshot: RoomSnapshot, device: DeviceKey, language: Language) -> dict[str, object]:
    """Tell a device with no place what the host has declined, and which seat it still keeps."""
    notes: dict[str, object] = {}
    claim = snapshot.claims.get(snapshot.latest_key(device))
    if claim and claim.status == "declined":
        notes["declined"] = {
            "name": place_name(snapshot, claim.place, language),
            "typed": claim.guest,
        }
    if (kept := snapshot.kept_by(device)) is not None:
        notes["kept"] = {"player": kept, "name": snapshot.names[language][kept]}
    return notes


def waiting(snapshot: RoomSnapshot, claim: SeatClaim, language: Language) -> str:
    why = "away" if claim.status == "seated" else claim.status
    return reply("waiting", why=why, name=place_name(snapshot, claim.place, language))


def place_name(snapshot: RoomSnapshot, place: Place, language: Language) -> str:
    if place.player is not None:
        return snapshot.names[language][place.player]
    if len(snapshot.session.games) == 1:
        return translate("room.tablet", language)
    table = snapshot.session.table_name(place.table or 1, language)
    return translate("room.tablet_of", language, table=table)
