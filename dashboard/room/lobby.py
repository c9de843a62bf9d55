"""What a device sees while it has no seat."""

from collections.abc import Mapping

from core.language import Language, translate
from core.room.snapshot import RoomSnapshot
from core.rules import PlayerId
from core.store.log import GameId
from core.store.rooms import Place, SeatClaim
from dashboard.room.protocol import reply


def lobby(snapshot: RoomSnapshot, table_of: Mapping[PlayerId, GameId], language: Language) -> str:
    """The names to tap. A locked room shows none."""
    if snapshot.room.locked:
        return reply("waiting", why="locked")
    names, holders = snapshot.names[language], snapshot.holders()
    members: dict[PlayerId | None, list[str]] = {}
    for player, team in snapshot.team_of.items():
        members.setdefault(team, []).append(names[player])
    tables = [
        {
            "number": number,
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
    ]
    return reply("lobby", tables=tables, guests=snapshot.takes_guests and snapshot.room.guests)


def waiting(snapshot: RoomSnapshot, claim: SeatClaim, language: Language) -> str:
    why = "away" if claim.status == "seated" else claim.status
    return reply("waiting", why=why, name=place_name(snapshot, claim.place, language))


def place_name(snapshot: RoomSnapshot, place: Place, language: Language) -> str:
    if place.player is not None:
        return snapshot.names[language][place.player]
    if len(snapshot.session.games) == 1:
        return translate("room.tablet", language)
    return translate("room.tablet_of", language, number=place.table)
