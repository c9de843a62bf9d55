"""What a device sees while it has no seat."""

from collections.abc import Mapping

from core.language import Language, translate
from core.rules import PlayerId
from core.store.log import GameId
from core.store.rooms import Claim, Place
from dashboard.room.protocol import reply
from dashboard.room.seating import Seating


def lobby(seating: Seating, table_of: Mapping[PlayerId, GameId], language: Language) -> str:
    """The names to tap. A locked room shows none."""
    if seating.room.locked:
        return reply("waiting", why="locked")
    names, holders = seating.scenes[language].names, seating.holders()
    members: dict[PlayerId | None, list[str]] = {}
    for player, team in seating.team_of.items():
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
        for number, table in enumerate(seating.session.games, start=1)
    ]
    return reply("lobby", tables=tables, guests=seating.takes_guests and seating.room.guests)


def waiting(seating: Seating, claim: Claim, language: Language) -> str:
    why = "away" if claim.status == "seated" else claim.status
    return reply("waiting", why=why, name=place_name(seating, claim.place, language))


def place_name(seating: Seating, place: Place, language: Language) -> str:
    if place.player is not None:
        return seating.scenes[language].names[place.player]
    if len(seating.session.games) == 1:
        return translate("room.tablet", language)
    return translate("room.tablet_of", language, number=place.table)
