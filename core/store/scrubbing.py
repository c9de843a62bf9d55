"""Taking what was erased out of every copy in the data folder, and nothing else."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.store.copies import COPIES, kept_copies
from core.store.counterparts import Census, Counterparts
from core.store.erasure import CardPictures, Erasure, Person, drop_pictures
from core.store.faults import file_faults
from core.store.file import (
    FILE_NAME,
    UNUSABLE,
    in_todays_format,
    is_database,
    size_of,
    transaction,
    write_snapshot,
)
from core.store.forgetting import chosen, forget
from core.store.holdings import holdings_of
from core.store.mentions import find_mentions
from core.store.people import people_of_group, with_merged
from core.store.schema import history_mark, sessions
from core.store.scratch import SCRATCH, remove_database
from core.store.session_edits import drop_session

_EXPORTED = (".csv", ".docx", ".html", ".json", ".xlsx")

Read = Callable[[], AbstractContextManager[sa.Connection]]  # opens the present data


def scrub_copies(folder: Path, read: Read, erasures: Sequence[Erasure]) -> None:
    """Rewrite each copy with something to lose.

    Nobody can tell who is in one that will not open, or under which name, so it goes with a person.
    """
    names_go = any(person.names for erasure in erasures for person in erasure.people.values())
    with file_faults(folder):
        for copy in kept_copies(folder):
            opens = copy.holdings and _scrubbed(copy.path, read, erasures)
            if names_go and not opens:
                remove_database(copy.path)
        for backup in _backups_in(folder):
            _scrubbed(backup, read, erasures)


def exports_in(folder: Path) -> list[Path]:
    """Find the files that the host saved among the data, and that only they can delete."""
    with file_faults(folder):
        return sorted(path for path in folder.iterdir() if path.suffix.lower() in _EXPORTED)


def _backups_in(folder: Path) -> Iterator[Path]:
    """Find the backups that were saved among the data, under any name."""
    kept = {copy.path for copy in kept_copies(folder)}
    for path in (*folder.iterdir(), *(folder / COPIES).glob("*")):
        if path in kept or path.name.startswith((FILE_NAME, SCRATCH)) or path.is_symlink():
            continue
        if path.is_file() and size_of(path) and is_database(path) and holdings_of(path):
            yield path


def _scrubbed(path: Path, read: Read, erasures: Sequence[Erasure]) -> bool:
    """Rewrite a copy if it has something to lose, and tell whether it could be opened."""
    try:
        with in_todays_format(path, to_change=True) as connection:
            before = connection.total_changes
            with transaction(connection) as copy, read() as data:
                for erasure in erasures:
                    _follow(copy, data, erasure)
            if connection.total_changes != before:
                write_snapshot(connection, path)
    except Refusal as refusal:
        if refusal.code not in UNUSABLE:
            raise
        return False
    return True


def _follow(copy: sa.Connection, data: sa.Connection, erasure: Erasure) -> None:
    if erasure.people or erasure.group:
        _lose_people(copy, data, erasure)
    if erasure.session:
        session, started_at = erasure.session
        if copy.scalar(sa.select(sessions.c.started_at).filter_by(id=session)) == started_at:
            drop_session(copy, session)
    if pictures := erasure.pictures:
        line = sa.select(history_mark.c.line)
        same_picture = pictures.digests & CardPictures.of(copy, pictures.stem).digests
        if same_picture or copy.scalar(line) == data.scalar(line):
            drop_pictures(copy, pictures.stem)


def _lose_people(copy: sa.Connection, data: sa.Connection, erasure: Erasure) -> None:
    now, then = Census.of(data, erasure), Census.of(copy)
    counterparts = Counterparts(now, then)
    group = (erasure.group and counterparts.of_group(erasure.group.id)) or None
    found = counterparts.of_people(set(erasure.people))
    along = with_merged(copy, found) | (people_of_group(copy, group) if group else set())
    people = found | {player for player in along if not counterparts.is_the_same(player)}
    # A text may call them by a name that the copy's list does not have, or before they were on it.
    as_now = {
        stand_in: Person(person.names, counterparts.of_group(person.group) or None)
        for stand_in, person in enumerate(erasure.people.values(), max(then.people, default=0) + 1)
    }
    mentions = find_mentions(copy, then.people | as_now, {*people, *as_now}, group, erasure.choices)
    forget(copy, people, group, chosen(mentions, erasure.choices))
