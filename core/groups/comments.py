"""The teacher's comment on a group's record."""

import sqlalchemy as sa

from core.engine.names import tidy
from core.engine.refusal import Refusal
from core.store.groups import GroupId, get_group
from core.store.schema import groups

MAX_LENGTH = 2000


def read_comment(db: sa.Connection, group: GroupId) -> str:
    """Get the comment, with one paragraph a line."""
    return db.scalar(sa.select(groups.c.comment).where(groups.c.id == group)) or ""


def set_comment(db: sa.Connection, group: GroupId, text: str) -> None:
    text = "\n".join(map(tidy, text.splitlines())).strip()
    if len(text) > MAX_LENGTH:
        raise Refusal("record.comment_too_long", limit=MAX_LENGTH)
    get_group(db, group)  # refuses one that was erased meanwhile
    db.execute(groups.update().where(groups.c.id == group).values(comment=text))
