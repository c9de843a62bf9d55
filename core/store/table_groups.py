"""The table groups (모둠) that a class keeps from week to week."""

from collections.abc import Sequence

import msgspec
import sqlalchemy as sa

from core.engine.names import clean_name, tidy
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.store.groups import GroupId, get_group
from core.store.schema import table_groups


class TableGroup(msgspec.Struct):
    name: str  # empty for one that goes by its number
    members: list[PlayerId]


def own_tables(db: sa.Connection, group: GroupId) -> list[TableGroup]:
    """List a class's tables. They may hold pupils who have left it, and lack newcomers."""
    rows = db.execute(table_groups.select().filter_by(group_id=group).order_by("number"))
    return [TableGroup(r.name, msgspec.json.decode(r.members, type=list[PlayerId])) for r in rows]


def keep_tables(db: sa.Connection, group: GroupId, tables: Sequence[TableGroup]) -> None:
    get_group(db, group)
    names = [clean_name(table.name) if tidy(table.name) else "" for table in tables]
    if twice := next((name for name in names if name and names.count(name) > 1), None):
        raise Refusal("lesson.table_name_taken", name=twice)
    db.execute(table_groups.delete().filter_by(group_id=group))
    for number, (name, table) in enumerate(zip(names, tables, strict=True), start=1):
        members = msgspec.json.encode(table.members).decode()
        row = {"group_id": group, "number": number, "name": name, "members": members}
        db.execute(table_groups.insert(), row)
