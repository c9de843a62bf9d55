"""Keep sittings with their clock's offset, kinds of group, packs, mornings and more.

Earlier formats did not say where a game was played, so it is taken to be where this computer is.
Only a paper sheet shows it.
"""

import json
import secrets
import time

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_REST = 3 * 3600  # after which going on is another sitting
_QUARTER_HOUR, _DAY = 900, 24 * 3600


def upgrade() -> None:
    _add_sittings()
    _add_history_mark()
    op.add_column("players", sa.Column("former_names", sa.Text()))
    for table in ("groups", "players"):
        op.add_column(table, sa.Column("origin", sa.Text(), nullable=False, server_default=""))
    _add_kinds_of_group()
    _add_packs()
    _add_school_years()
    op.add_column("groups", sa.Column("second_words", sa.Text(), nullable=False, server_default=""))
    for mark in ("adult", "guesses_only"):
        op.add_column(
            "players", sa.Column(mark, sa.Boolean(), nullable=False, server_default=sa.false())
        )
    # These said only how a screen was shown just then.
    for table, column in (("sessions", "passed_round"), ("rooms", "blank"), ("rooms", "debrief")):
        op.drop_column(table, column)


def _add_sittings() -> None:
    op.add_column("sessions", sa.Column("sittings", sa.Text(), nullable=False, server_default="[]"))
    db = op.get_bind()
    begun = db.execute(sa.text("SELECT id, started_at FROM sessions"))
    latest = {row.id: row.started_at for row in begun}
    starts = {session: [at] for session, at in latest.items()}
    moments = sa.text(
        "SELECT DISTINCT g.session_id,"
        " CASE WHEN json_valid(e.body) THEN json_extract(e.body, '$.at') END AS at"
        " FROM events e JOIN games g ON g.id = e.game_id JOIN sessions s ON s.id = g.session_id"
        " WHERE typeof(at) IN ('real', 'integer') AND at > s.started_at ORDER BY at"
    )
    for session, at in db.execute(moments):
        if at - latest[session] > _REST:
            starts[session].append(at)
        latest[session] = at
    of_groups = set(db.scalars(sa.text("SELECT id FROM sessions WHERE group_id IS NOT NULL")))
    update = sa.text("UPDATE sessions SET sittings = :sittings WHERE id = :id")
    for session, times in starts.items():
        # A group's paper sheet was dated at noon, and all of it happened at that moment.
        is_a_sheet = session in of_groups and latest[session] == times[0]
        is_a_sheet = is_a_sheet and times[0] % _QUARTER_HOUR == 0
        offset = _offset_of_a_sheet if is_a_sheet else _offset_at
        sittings = [{"at": at, "utc_offset": offset(at)} for at in times]
        db.execute(update, {"id": session, "sittings": json.dumps(sittings)})


def _offset_at(at: float) -> int:
    try:
        return time.localtime(at).tm_gmtoff
    except (OverflowError, OSError, ValueError):  # a damaged time must not keep the rest shut
        return 0


def _offset_of_a_sheet(at: float) -> int:
    """Take this computer's offset, unless that gives another day than where it was noon."""
    here, east = _offset_at(at), int(_DAY / 2 - at) % _DAY
    possible = [each for each in (east, east - _DAY) if -12 * 3600 <= each <= 14 * 3600]
    there = min(possible, key=lambda each: abs(each - here))
    return here if (at + here) // _DAY == (at + there) // _DAY else there


def _add_kinds_of_group() -> None:
    """Friends are a table's worth who have had only game nights. In doubt, nobody is ranked."""
    op.add_column("groups", sa.Column("kind", sa.Text(), nullable=False, server_default="class"))
    op.execute(
        "UPDATE groups SET kind = 'friends'"
        " WHERE id IN (SELECT group_id FROM sessions)"
        " AND NOT EXISTS"
        " (SELECT 1 FROM sessions WHERE group_id = groups.id AND preset != 'game_night')"
        " AND (SELECT count(position) FROM players WHERE group_id = groups.id) <= 8"
    )


def _add_packs() -> None:
    op.create_table(
        "packs",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("is_hers", sa.Boolean(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("brought", sa.Text(), nullable=False),
    )
    op.add_column("sessions", sa.Column("course", sa.Text()))
    op.add_column("sessions", sa.Column("lesson_copy", sa.Text()))
    op.execute("UPDATE sessions SET course = 'unit' WHERE lesson IS NOT NULL")


def _add_school_years() -> None:
    op.add_column(
        "groups", sa.Column("is_closed", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    group = sa.ForeignKey("groups.id", ondelete="CASCADE")
    op.create_table(
        "mornings",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("group_id", sa.Integer(), group, nullable=False, index=True),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("card", sa.Text(), nullable=False),
        sa.Column("starter", sa.Integer(), nullable=False),
        sa.Column("dial_key", sa.Text(), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False, server_default="[]"),
        sa.Column("step", sa.Text(), nullable=False, server_default="story"),
        sa.Column("was_held", sa.Boolean(), nullable=False, server_default=sa.false()),
        sqlite_autoincrement=True,
    )


def _add_history_mark() -> None:
    mark = op.create_table(
        "history_mark",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("line", sa.Text(), nullable=False),
        sa.Column("step", sa.Integer(), nullable=False),
    )
    op.bulk_insert(mark, [{"id": 1, "line": secrets.token_hex(8), "step": 0}])
