"""Whether a typed name is someone known. It is settled here, for both games and for paper.

A class's pupil is never meant: another class may have a namesake.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from core.engine.names import clean_name
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.groups import GroupId, list_groups, pupils_on_screen
from core.store.people import merged
from core.store.players import add_players
from core.store.schema import players, session_players


class Sitter(NamedTuple):
    """A typed name, and who that is."""

    name: str
    player: PlayerId | None = None  # None for someone new, and while in doubt
    might_be: tuple[PlayerId, ...] = ()  # in doubt: one of these, or someone new


def recognise(
    db: sa.Connection, names: Sequence[str], beside: Collection[PlayerId] = ()
) -> list[Sitter]:
    """Find whom each name means, in any letter case. Among namesakes, their company decides.

    They sit `beside` some who are known already, and are none of those.
    """
    names, person = [*map(clean_name, names)], merged(db)
    taken = {person.get(player, player) for player in beside}
    known, sitters = _Known(db, names, taken), []
    for seat, name in enumerate(names):
        free = [player for player in known.bearers[seat] if player not in taken]
        seats = sum(other.casefold() == name.casefold() for other in names[seat:])
        sitters.append(sitter := known.choose(name, free, seats))
        if sitter.player:
            taken.add(sitter.player)
    return sitters


def sit_down(db: sa.Connection, sitters: Sequence[Sitter]) -> list[PlayerId]:
    """Add those who are new. So is anyone still in doubt, since two can be merged later."""
    if len(known := [each.player for each in sitters if each.player]) > len(set(known)):
        raise Refusal("names.twice")
    return [each.player or add_players(db, [each.name])[0] for each in sitters]


def players_named(
    db: sa.Connection, names: Sequence[str], beside: Collection[PlayerId] = ()
) -> list[PlayerId]:
    """Find or add a player for each name, where nobody can be asked."""
    return sit_down(db, recognise(db, names, beside))


def known_as(db: sa.Connection, name: str, beside: Collection[PlayerId]) -> PlayerId | None:
    return recognise(db, [name], beside)[0].player


class _Known:
    """Those who bear some typed names, and who knows whom."""

    def __init__(
        self, db: sa.Connection, names: Sequence[str], beside: Collection[PlayerId]
    ) -> None:
        self._db, self._person, self._beside = db, merged(db), tuple(beside)
        friends = [group.id for group in list_groups(db) if group.kind == "friends"]
        people = sa.select(players.c.id, players.c.name, players.c.group_id).where(
            players.c.name.is_not(None),
            ~players.c.is_team,
            players.c.group_id.is_(None) | players.c.group_id.in_(friends),
        )
        rows = db.execute(people.order_by(players.c.id)).all()
        self._group: dict[PlayerId, GroupId | None] = {row.id: row.group_id for row in rows}
        called = [(row.id, row.name) for row in rows]
        called += [each for group in friends for each in pupils_on_screen(db, group).items()]
        bearing: defaultdict[str, dict[PlayerId, None]] = defaultdict(dict)
        for player, name in called:
            if (person := self._person.get(player, player)) in self._group:
                bearing[name.casefold()][person] = None
        self.bearers = [[*bearing[name.casefold()]] for name in names] + [[p] for p in beside]

    def choose(self, name: str, free: Sequence[PlayerId], seats: int) -> Sitter:
        """Choose among a name's bearers, for the first of so many `seats` under that name."""
        if len(free) <= seats and not any(map(self._group.get, free)):
            return Sitter(name, next(iter(free), None))
        company = {player: self._company(player) for player in free}
        most = max(company.values())
        likely = [player for player in free if company[player] == most]
        members = [player for player in likely if self._group[player]]
        if members:
            # Any family has a Mum and a Dad, so half a table of strangers leaves a doubt.
            is_at_home = 2 * (most + 1) > len(self.bearers) or any(
                self._knows(members[0], other) for other in self._beside
            )
            is_sure = is_at_home and len(members) <= seats
        else:  # namesakes who never met are one person, typed twice
            is_sure = len(likely) <= seats or not self._met[likely[0]].intersection(likely)
        return Sitter(name, (members or likely)[0]) if is_sure else Sitter(name, None, tuple(free))

    def _company(self, player: PlayerId) -> int:
        """Count the other seats whose name is borne by someone whom this player knows."""
        others = (each for each in self.bearers if player not in each)
        return sum(any(self._knows(player, other) for other in each) for each in others)

    def _knows(self, player: PlayerId, other: PlayerId) -> bool:
        group = self._group[player]
        return bool(group and group == self._group.get(other)) or other in self._met[player]

    @cached_property
    def _met(self) -> defaultdict[PlayerId, set[PlayerId]]:
        wanted = {player for each in self.bearers for player in each}
        wanted |= {player for player, person in self._person.items() if person in wanted}
        one, other = session_players.alias(), session_players.alias()
        pairs = sa.select(one.c.player_id, other.c.player_id).where(
            one.c.session_id == other.c.session_id,
            one.c.player_id != other.c.player_id,
            one.c.player_id.in_(wanted),
        )
        met: defaultdict[PlayerId, set[PlayerId]] = defaultdict(set)
        for player, theirs in self._db.execute(pairs.distinct()):
            met[self._person.get(player, player)].add(self._person.get(theirs, theirs))
        return met
