"""What is saved, seen from outside the server. Reading changes no file, and makes none."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.store.copies import COPIES, check_nothing_is_lost
from core.store.faults import database_faults, file_faults
from core.store.file import FILE_NAME, in_todays_format, is_database, transaction
from core.store.holdings import holdings_of
from core.store.migrations import FORMATS
from core.store.schema import groups, own_cards, packs, sessions, settings


def database_at(place: Path) -> Path:
    """Find the database in a data folder, whether it is there yet or not, or take a backup."""
    with file_faults(place):
        if not place.is_file():
            check_nothing_is_lost(place)
            return place / FILE_NAME
        if not is_database(place):
            raise Refusal("backup.not_a_backup")
    return place


def may_hold_data(place: Path) -> bool:
    """Whether a place is a file, a data folder, or a folder that is still empty."""
    with file_faults(place):
        if not place.is_dir():
            return place.exists()
        is_ours = any((place / each).exists() for each in (FILE_NAME, COPIES))
        return is_ours or not any(place.iterdir())


@contextmanager
def read_saved(place: Path) -> Iterator[sa.Connection]:
    """Open one moment of a data folder or a backup, in today's format."""
    path = database_at(place)
    with (
        in_todays_format(path) as connection,
        database_faults(path.parent),
        transaction(connection) as db,
    ):
        yield db


def rehearse(folder: Path, action: Callable[[sa.Connection], object]) -> None:
    """Try an action on a temporary copy, if opening a `Store` would make or migrate the file."""
    path = database_at(folder)
    if (found := holdings_of(path)) is None or found.format != FORMATS[-1]:
        with in_todays_format(path, to_change=True) as connection, transaction(connection) as db:
            action(db)


def is_empty(db: sa.Connection) -> bool:
    """Whether there is nothing that a user made: no group, session, card, dial or pack."""
    own_dials = sa.select(settings).where(settings.c.key == "own_dials", settings.c.value != "[]")
    made = (
        sa.select(groups),
        sa.select(sessions),
        sa.select(own_cards),
        sa.select(packs),
        own_dials,
    )
    return not any(db.scalar(sa.select(each.exists())) for each in made)
