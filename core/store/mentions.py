"""Which of the host's texts name some people, and what erasing them does to each."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache

import sqlalchemy as sa

from core.engine.calling import NameFinder, Naming, blanked, folded
from core.engine.rules import PlayerId
from core.store.erasure import Person
from core.store.people import with_merged
from core.store.schema import groups, session_players
from core.store.written import TextKind, Written, all_written

_CAN_BE_EMPTY = ("note", "title", "table", "own_table")
_GO_WITH_THEIR_GROUP = ("group", "comment", "own_table", "second_words")


@dataclass(frozen=True)
class Mention:
    """A text that may be about them. Several copies of one card or dial are one mention."""

    kind: TextKind
    key: str  # the same in every copy of the data
    text: str
    likely: bool  # it goes unless the host keeps it; the others stay unless the host ticks them
    whole: bool  # all of it would go, and not only the name
    places: list[Written] = field(compare=False)
    without_them: dict[str, str] = field(compare=False)  # what each of its texts would become

    def remove(self, db: sa.Connection) -> None:
        for place in self.places:
            place.reword(db, lambda text: self.without_them.get(text, text))


def find_mentions(
    db: sa.Connection,
    everybody: Mapping[PlayerId, Person],
    people: Collection[PlayerId],
    group: int | None = None,
    also: Collection[str] = (),
) -> list[Mention]:
    """List the texts that may name these people, and the notes of a `group` that goes with them.

    The texts with the keys in `also` are listed even if they name nobody.
    """
    search, found = _Search(db, everybody, set(people), group), dict[str, Mention]()
    for written in all_written(db):
        mention = search.mention_in(written)
        if mention is None and key_of(written.kind, written.row, written.stored) in also:
            mention = _whole(written, likely=False)
        if mention is not None:
            known = found.setdefault(mention.key, mention)
            if known is not mention:
                known.places.append(written)
    return sorted(found.values(), key=lambda mention: not mention.likely)


def key_of(kind: TextKind, row: tuple[int | str, ...], text: str) -> str:
    return f"{kind} {row} {text}"


class _Search:
    def __init__(
        self,
        db: sa.Connection,
        everybody: Mapping[PlayerId, Person],
        people: set[PlayerId],
        group: int | None,
    ) -> None:
        self._db, self._people, self._group = db, people, group
        self._group_name = db.scalar(sa.select(groups.c.name).filter_by(id=group))
        self._theirs = NameFinder({p: each.names for p, each in everybody.items() if p in people})
        self._all = cache(lambda: NameFinder({p: each.names for p, each in everybody.items()}))
        self._members: defaultdict[int | None, set[PlayerId]] = defaultdict(set)
        for player, person in everybody.items():
            if person.group is not None:
                self._members[person.group].add(player)
        self._circle = cache(self._circle_of)

    def mention_in(self, written: Written) -> Mention | None:
        of_the_group = self._group is not None and written.group == self._group
        if of_the_group and written.kind in _GO_WITH_THEIR_GROUP:
            return None
        if of_the_group and self._goes_with_the_group(written):
            return _whole(written, likely=True)
        if not self._theirs.may_be_in(written.stored):
            return None
        meant = {text: list(self._meant(text, written)) for text in written.texts}
        theirs = {
            text: [(naming, sure) for naming, who, sure in found if who & self._people]
            for text, found in meant.items()
        }
        if not any(theirs.values()):
            return None
        likely = any(sure for found in theirs.values() for _, sure in found)
        only_them = all(who & self._people for found in meant.values() for _, who, _ in found)
        among_them = not self._people.isdisjoint(self._circle(written.session, written.group))
        if written.kind in _CAN_BE_EMPTY and among_them and only_them:
            return _whole(written, likely=likely)
        without_them = {
            text: blanked(text, going)
            for text, found in theirs.items()
            if (going := [naming for naming, sure in found if sure or not likely])
        }
        shown = " · ".join(without_them)
        key = key_of(written.kind, () if written.is_the_librarys else written.row, shown)
        return Mention(written.kind, key, shown, likely, False, [written], without_them)

    def _goes_with_the_group(self, written: Written) -> bool:
        bears_its_name = folded(self._group_name or "\n") in folded(written.stored)
        return written.kind == "note" or (written.kind == "title" and bears_its_name)

    def _meant(self, text: str, written: Written) -> Iterator[tuple[Naming, set[PlayerId], bool]]:
        """Yield each naming with whom it may mean, and whether that is surely one of the people.

        In a group's text, a name means that group's bearer of it, if it has one.
        """
        circle = self._circle(written.session, written.group)
        for naming in self._all().find(text):
            near = circle & naming.bearers
            is_a_feeling = written.kind == "dial" and naming.end - naming.start == len(text)
            in_place = bool(near) or (written.is_the_librarys and not is_a_feeling)
            is_a_name = naming.certainty == "sure" or (naming.certainty == "likely" and in_place)
            who = near or set(naming.bearers)
            if is_a_name or who & self._people:
                yield naming, who, is_a_name and who <= self._people

    def _circle_of(self, session: int | None, group: int | None) -> set[PlayerId]:
        """Find the people among whom a text was written."""
        took_part = sa.select(session_players.c.player_id).filter_by(session_id=session)
        return with_merged(self._db, {*self._members[group], *self._db.scalars(took_part)})


def _whole(written: Written, *, likely: bool) -> Mention:
    key = key_of(written.kind, written.row, text := written.stored)
    return Mention(written.kind, key, text, likely, True, [written], {text: ""})
