"""Who is due to be the protagonist, from the same record of turns that Review shows."""

from collections import Counter

import sqlalchemy as sa

from core.feeling.rules import RULES
from core.feeling.state import turns_had
from core.rules import PlayerId
from core.store.log import replay_games
from core.store.sessions import SessionId, list_sessions

LESSONS_REMEMBERED = 60  # more than a school year of weekly lessons


def earlier_turns(
    db: sa.Connection, group_id: int | None, *, besides: SessionId | None = None
) -> Counter[PlayerId]:
    """Count each pupil's turns in a group's sessions, whichever way they were played."""
    if group_id is None:
        return Counter()
    lessons = list_sessions(db, RULES.kind, group_id=group_id, limit=LESSONS_REMEMBERED)
    tables = [game for lesson in lessons if lesson.id != besides for game in lesson.games]
    return turns_had(
        turn for game in replay_games(db, RULES, tables).values() for turn in game.played
    )
