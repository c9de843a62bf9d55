"""Who in a copy is who in the data.

An id does not tell: a copy may be of another computer's data, which gave that id to another child,
or of a class that was typed in a second time. Nor does a name, which can change or be shared.
A row's origin does. Rows from before format 0003 have none, and are known by their names and games.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import sqlalchemy as sa

from core.engine.rules import PlayerId
from core.store.erasure import Erasure, GroupRow, Person, every_group, everybody
from core.store.groups import GroupId
from core.store.schema import session_players, sessions


@dataclass(frozen=True)
class Census:
    """A database's people and groups."""

    db: sa.Connection
    people: dict[PlayerId, Person]
    groups: dict[GroupId, GroupRow]

    @classmethod
    def of(cls, db: sa.Connection, before: Erasure | None = None) -> "Census":
        """Take it as things stand, or as they stood `before` an erasure."""
        erased = before or Erasure()
        groups = every_group(db) | ({erased.group.id: erased.group} if erased.group else {})
        return cls(db, everybody(db) | erased.people, groups)

    @cached_property
    def names_in(self) -> defaultdict[GroupId | None, set[str]]:
        names: defaultdict[GroupId | None, set[str]] = defaultdict(set)
        for person in self.people.values():
            names[person.group].update(person.names[:1])
        return names

    def sessions_of(self, player: PlayerId) -> set[tuple[int, float]]:
        query = sa.select(sessions.c.id, sessions.c.started_at).join(session_players)
        theirs = query.where(session_players.c.player_id == player)
        return {(row.id, row.started_at) for row in self.db.execute(theirs)}


class Counterparts:
    def __init__(self, data: Census, copy: Census) -> None:
        self._data, self._copy = data, copy

    def is_the_same(self, player: PlayerId) -> bool:
        """Whether an id stands for one person in both."""
        now, then = self._data.people.get(player), self._copy.people.get(player)
        if now is None or then is None:
            return False
        if now.origin or then.origin:
            return now.origin == then.origin
        if now.group == then.group and self._is_the_same_group(now.group):
            if not set(now.names).isdisjoint(then.names):
                return True
            if now.group is not None and self._was_renamed(now, then):
                return True
        return self._played_in_both(player)

    def of_people(self, people: set[PlayerId]) -> set[PlayerId]:
        """Find these people in the copy, under their own ids or else under their names."""
        found = set(filter(self.is_the_same, people))
        names = {
            (self.of_group(now.group), name)
            for player, now in self._data.people.items()
            # Whoever is in no group may have been typed any number of times.
            if player in people and (player not in found or now.group is None)
            for name in now.names
        }
        return found | {
            player
            for player, then in self._copy.people.items()
            if then.names and (then.group, then.names[0]) in names and not self.is_the_same(player)
        }

    def of_group(self, group: GroupId | None) -> GroupId | None:
        """Find a group in the copy. One that is not there gets 0, which no group has."""
        if group is None or self._is_the_same_group(group):
            return group
        typed_again = (
            other
            for other in self._copy.groups
            if self._share_most_names(group, other) and not self._is_the_same_group(other)
        )
        return next(typed_again, 0)

    def _is_the_same_group(self, group: GroupId | None) -> bool:
        return group is None or group in self._same_groups

    @cached_property
    def _same_groups(self) -> set[GroupId]:
        """Find the groups with one id in both."""
        now, then = self._data.groups, self._copy.groups
        return {
            group
            for group in now.keys() & then.keys()
            if now[group].origin == then[group].origin
            and (now[group].origin or self._has_a_pupil_in_both(group))
        }

    def _has_a_pupil_in_both(self, group: GroupId) -> bool:
        members = {p: each for p, each in self._data.people.items() if each.group == group}
        if self._share_most_names(group, group) and members.items() & self._copy.people.items():
            return True
        return any(map(self._played_in_both, members))

    def _share_most_names(self, group: GroupId, other: GroupId) -> bool:
        """Whether two groups share most of their pupils' names."""
        now, then = self._data.names_in[group], self._copy.names_in[other]
        return 2 * len(now & then) > min(len(now), len(then))

    def _was_renamed(self, now: Person, then: Person) -> bool:
        """Whether neither name is a classmate's in the other, as it is in a reordered list."""
        listed_now, listed_then = self._data.names_in[now.group], self._copy.names_in[now.group]
        return listed_then.isdisjoint(now.names[:1]) and listed_now.isdisjoint(then.names[:1])

    def _played_in_both(self, player: PlayerId) -> bool:
        return not self._data.sessions_of(player).isdisjoint(self._copy.sessions_of(player))
