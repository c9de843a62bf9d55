"""Look for damage that the file's own checks cannot see."""

from pathlib import Path

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.game_list import GAMES
from core.language import ENGLISH, Text
from core.lessons.mornings import mornings_held
from core.lessons.taught import lesson_of
from core.packs.art.icons import mood_colour
from core.packs.library import OWN_DIALS, all_cards
from core.packs.shelf import stored_packs
from core.store.groups import list_groups
from core.store.log import GameId, damaged_among
from core.store.sessions import Session, list_sessions
from core.store.set_aside import left_out
from core.store.store import Store
from core.store.table_groups import own_tables


def set_damaged_games_aside(store: Store) -> Text | None:
    """Have a store know its damaged games, and name them."""
    with store.read() as db:
        store.damaged = frozenset(_damaged_games(db, store.folder))
        return left_out(db, store.damaged)


def damage_in(db: sa.Connection, folder: Path) -> Text | None:
    """Name the damaged games. Damage outside the games is refused."""
    return left_out(db, _damaged_games(db, folder))


def check_rows(db: sa.Connection, folder: Path) -> list[Session]:
    """Refuse data that is damaged outside its games, where nothing can be set aside."""
    try:
        sessions = list_sessions(db)
        for session in sessions:
            _check_session(session)
        for group in list_groups(db):
            own_tables(db, group.id)
            mornings_held(db, group.id)
        all_cards(db, retired_too=True)
        stored_packs(db)
        for mood in (mood for dial in OWN_DIALS.get_undamaged(db) for mood in dial.moods):
            mood.word[ENGLISH], mood.definition[ENGLISH], mood_colour(mood.face)
    except (msgspec.DecodeError, LookupError, ValueError, OverflowError, OSError) as error:
        raise Refusal("store.damaged", folder=folder) from error
    return sessions


def _damaged_games(db: sa.Connection, folder: Path) -> set[GameId]:
    sessions, damaged = check_rows(db, folder), set[GameId]()
    for kind, game in GAMES.items():
        of_kind = [table for each in sessions if each.kind == kind for table in each.games]
        damaged |= damaged_among(db, game.rules, of_kind)
    return damaged


def _check_session(session: Session) -> None:
    msgspec.convert(msgspec.structs.asdict(session), Session)
    _ = session.last_day  # a damaged time has no day
    lesson_of(session)
    if not (session.kind in GAMES and session.games):
        raise ValueError(f"session {session.id}")
