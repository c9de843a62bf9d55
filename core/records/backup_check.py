"""Whether a database can be relied on: what is checked before a backup and before a restore."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

import sqlalchemy as sa

from core.games import GAMES
from core.refusal import Refusal
from core.store import migrations
from core.store.faults import database_faults
from core.store.file import checked_format, scratch_file, untouched
from core.store.folder import make_folder
from core.store.log import replay_games
from core.store.schema import games, metadata, sessions

# The refusals of a file that this version cannot use, each with its words for a backup.
UNUSABLE = {"store.damaged": "backup.damaged", "store.newer": "backup.newer"}

_SQLITE = b"SQLite format 3\0"
_GAMES_AT_ONCE = 200


def check_contents(path: Path) -> None:
    """Read every row and replay every game, of a file in today's format."""
    with untouched(path) as connection:
        engine = sa.create_engine("sqlite://", creator=lambda: connection, poolclass=sa.StaticPool)
        try:
            with engine.connect() as db:
                db.exec_driver_sql("BEGIN")  # one snapshot, while play goes on
                _read_everything(db)
                orphan = db.exec_driver_sql("PRAGMA foreign_key_check").first()
        except Exception as error:  # a damaged event can trip the rules in any way
            raise Refusal("store.damaged", folder=path.parent) from error
    if orphan:
        raise Refusal("store.damaged", folder=path.parent)


@contextmanager
def checked_copy(folder: Path, backup: BinaryIO) -> Iterator[Path]:
    """A scratch copy of the backup, in today's format and ready to take the present one's place."""
    if backup.read(len(_SQLITE)) != _SQLITE:
        raise Refusal("backup.not_a_backup")
    make_folder(folder)
    with scratch_file(folder) as copy:
        with copy.open("wb") as file:
            file.write(_SQLITE)
            shutil.copyfileobj(backup, file)
        try:
            _bring_up_to_date(copy)
            check_contents(copy)
            _close_rooms(copy)
        except Refusal as refusal:
            if refusal.code == "store.read_only":  # we have just written it: its header is wrong
                raise Refusal("backup.damaged") from refusal
            if refusal.code in UNUSABLE:
                raise Refusal(UNUSABLE[refusal.code]) from refusal
            raise
        yield copy


def _bring_up_to_date(path: Path) -> None:
    found = checked_format(path)
    if found is None:
        raise Refusal("backup.not_a_backup")
    with database_faults(path.parent):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA journal_mode = DELETE")  # all of it in the one file
        if found != migrations.FORMATS[-1]:
            migrations.upgrade(path)


def _close_rooms(path: Path) -> None:
    """Close a backup's rooms: nothing listens on the network until the host says so."""
    with database_faults(path.parent), closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("UPDATE rooms SET open = false")


def _read_everything(db: sa.Connection) -> None:
    for table in metadata.tables.values():
        for _row in db.execute(table.select()):
            pass
    for rules in (game.rules for game in GAMES.values()):
        of_kind = sa.select(games.c.id).join(sessions).where(sessions.c.kind == rules.kind)
        game_ids = db.scalars(of_kind).all()
        for start in range(0, len(game_ids), _GAMES_AT_ONCE):
            replay_games(db, rules, game_ids[start : start + _GAMES_AT_ONCE])
