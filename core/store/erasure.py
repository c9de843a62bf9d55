"""What an action erased, noted in the data folder until every copy has lost it too."""

import hashlib
import os
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import msgspec
import sqlalchemy as sa

from core.engine.calling import NameFinder
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.faults import file_faults
from core.store.schema import groups, own_cards, players

_DUE = "scrub-due"


class Person(msgspec.Struct, frozen=True):
    names: tuple[str, ...]  # the present one first; none once erased
    group: int | None
    origin: str = ""


class GroupRow(msgspec.Struct, frozen=True):
    id: int
    name: str
    origin: str


class CardPictures(msgspec.Struct, frozen=True):
    stem: str  # which the ids of a card's versions begin with
    digests: frozenset[str]

    @classmethod
    def of(cls, db: sa.Connection, stem: str) -> "CardPictures":
        found = db.scalars(sa.select(own_cards.c.picture).where(own_cards.c.id.startswith(stem)))
        return cls(stem, frozenset(hashlib.sha256(each).hexdigest() for each in found if each))


class Erasure(msgspec.Struct, frozen=True):
    """All as it was just before, since a copy may hold other data under the same ids."""

    people: dict[PlayerId, Person] = msgspec.field(default_factory=dict)
    group: GroupRow | None = None
    choices: dict[str, bool] = msgspec.field(default_factory=dict)  # which mentions went, by key
    session: tuple[int, float] | None = None  # its id and start
    pictures: CardPictures | None = None


def everybody(db: sa.Connection) -> dict[PlayerId, Person]:
    """List every player who is no team, the erased too."""
    return {
        row.id: Person(
            (row.name, *(row.former_names or "").splitlines()) if row.name else (),
            row.group_id,
            row.origin,
        )
        for row in db.execute(players.select().where(~players.c.is_team))
    }


def names_of_group(db: sa.Connection, group: int) -> NameFinder:
    return NameFinder({p: each.names for p, each in everybody(db).items() if each.group == group})


def every_group(db: sa.Connection) -> dict[int, GroupRow]:
    rows = db.execute(sa.select(groups.c.id, groups.c.name, groups.c.origin))
    return {row.id: GroupRow(*row) for row in rows}


def erased_so_far(db: sa.Connection) -> list[Erasure]:
    erased = {player: person for player, person in everybody(db).items() if not person.names}
    return [Erasure(erased)] if erased else []


def drop_pictures(db: sa.Connection, stem: str) -> None:
    versions = own_cards.c.id.startswith(stem) & own_cards.c.picture.is_not(None)
    db.execute(own_cards.update().where(versions).values(picture=None))


class DueErasures:
    """A file for each erasure, so that the next start finishes one that was cut off."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def note(self, erasures: Iterable[Erasure]) -> list[Path]:
        notes = {self._folder / f"{_DUE}-{secrets.token_hex(8)}": each for each in erasures}
        try:
            with file_faults(self._folder):
                for path, erasure in notes.items():
                    with path.open("wb") as file:
                        file.write(msgspec.json.encode(erasure))
                        file.flush()
                        os.fsync(file.fileno())
        except Refusal:
            self.forget(notes)
            raise
        return list(notes)

    @contextmanager
    def noted_unless_refused(self, erasures: Sequence[Erasure]) -> Iterator[None]:
        notes = self.note(erasures) if erasures else []
        try:
            yield
        except Exception:
            self.forget(notes)
            raise

    def read(self) -> dict[Path, Erasure]:
        with file_faults(self._folder):
            return {path: _decoded(path.read_bytes()) for path in self._folder.glob(f"{_DUE}*")}

    def forget(self, notes: Iterable[Path]) -> None:
        with file_faults(self._folder):
            for path in notes:
                path.unlink(missing_ok=True)


def _decoded(note: bytes) -> Erasure:
    """Read a note. One that was cut off came before its commit, so nothing was erased."""
    try:
        return msgspec.json.decode(note, type=Erasure)
    except (msgspec.DecodeError, ValueError):
        return Erasure()
