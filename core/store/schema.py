"""The tables. A change here needs a migration; a test compares the two."""

import secrets

import sqlalchemy as sa

metadata = sa.MetaData()


def _id() -> sa.Column[int]:
    return sa.Column("id", sa.Integer, primary_key=True)


def _part_of(name: str, target: str, *, key: bool = False) -> sa.Column[int]:
    """A reference whose row is deleted with its target."""
    reference = sa.ForeignKey(target, ondelete="CASCADE")
    return sa.Column(name, sa.Integer, reference, primary_key=key, nullable=False, index=not key)


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _new_origin() -> str:
    return secrets.token_hex(8)


def _origin() -> sa.Column[str]:
    """Random, so that a copy shows whether its row of this id is this one. Older rows have none."""
    return sa.Column(
        "origin", sa.Text, nullable=False, server_default=sa.text("''"), default=_new_origin
    )


def _group_id() -> sa.Column[int]:
    reference = sa.ForeignKey("groups.id", ondelete="SET NULL")
    return sa.Column("group_id", sa.Integer, reference, index=True)


# Ids are never used twice (`sqlite_autoincrement`): events, links and caches hold them.
groups = sa.Table(
    "groups",
    metadata,
    _id(),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("comment", sa.Text, nullable=False, server_default=sa.text("''")),  # on its record
    _origin(),
    sa.Column("kind", sa.Text, nullable=False, server_default="class"),
    _flag("is_closed"),  # its school year is over
    sa.Column("second_words", sa.Text, nullable=False, server_default=sa.text("''")),
    sqlite_autoincrement=True,
)

players = sa.Table(
    "players",
    metadata,
    _id(),
    sa.Column("name", sa.Text),  # the only place where a name stands; NULL once erased
    _group_id(),
    sa.Column("position", sa.Integer),  # in the group's list; NULL for one who has left it
    sa.Column("given_words", sa.Integer),  # how many of the name's words are the given name
    _flag("is_team"),
    sa.Column("same_as", sa.Integer),  # the player that this one was merged into
    sa.Column("card", sa.Integer),  # the number of a listed pupil's own camera dial
    # One a line, kept only while something that the host wrote holds them.
    sa.Column("former_names", sa.Text),
    _origin(),
    _flag("adult"),
    _flag("guesses_only"),
    sqlite_autoincrement=True,
)

kept_apart = sa.Table(
    "kept_apart",
    metadata,
    _part_of("one", "players.id", key=True),
    _part_of("other", "players.id", key=True),
)

# A class's own tables (모둠).
table_groups = sa.Table(
    "table_groups",
    metadata,
    _part_of("group_id", "groups.id", key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),  # empty for one that goes by its number
    sa.Column("members", sa.Text, nullable=False),  # their ids in seat order, as JSON
)

sessions = sa.Table(
    "sessions",
    metadata,
    _id(),
    sa.Column("kind", sa.Text, nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    _group_id(),
    sa.Column("preset", sa.Text, nullable=False),
    sa.Column("way", sa.Text, nullable=False),
    sa.Column("started_at", sa.Double, nullable=False, index=True),
    sa.Column("resumed_at", sa.Double),  # the latest time that it went on another day
    sa.Column("entry", sa.Text, key="dial_input", nullable=False, server_default="form"),
    sa.Column("lesson", sa.Text),  # the id of the lesson that it taught
    sa.Column("phase", sa.Text),  # the id of the activity that it is in
    sa.Column("phase_began", sa.Double),
    sa.Column("sittings", sa.Text, nullable=False, server_default="[]"),  # their starts, as JSON
    sa.Column("course", sa.Text),  # the pack in whose course that lesson stood
    sa.Column("lesson_copy", sa.Text),  # of a lesson that is not built in, as JSON
    sqlite_autoincrement=True,
)

session_players = sa.Table(
    "session_players",
    metadata,
    _part_of("session_id", "sessions.id", key=True),
    _part_of("player_id", "players.id", key=True),
    sa.Column("card", sa.Integer),  # the camera dial that they hold: their own, or a spare
    sa.Index("ix_session_players_player_id", "player_id"),
)

games = sa.Table(
    "games",
    metadata,
    _id(),
    _part_of("session_id", "sessions.id"),
    sa.Column("over", sa.Boolean, nullable=False, index=True),  # follows from the events
    sa.Column("name", sa.Text, nullable=False, server_default=sa.text("''")),  # of its table
    sqlite_autoincrement=True,
)

events = sa.Table(
    "events",
    metadata,
    _part_of("game_id", "games.id", key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("command_id", sa.Text),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("checksum", sa.Integer),  # of the rest of the row; an event without one is damaged
)

notes = sa.Table(
    "notes",
    metadata,
    _part_of("game_id", "games.id", key=True),
    sa.Column("deal", sa.Integer, primary_key=True),  # a turn's number is used again after an undo
    sa.Column("text", sa.Text, nullable=False),
)

rooms = sa.Table(
    "rooms",
    metadata,
    _id(),
    _part_of("session_id", "sessions.id"),
    sa.Column("token", sa.Text, nullable=False, unique=True),
    sa.Column("code", sa.Text, nullable=False, unique=True),
    sa.Column("open", sa.Boolean, nullable=False),
    sa.Column("locked", sa.Boolean, nullable=False),
    sa.Column("guests", sa.Boolean, nullable=False),
    sqlite_autoincrement=True,
)

# A device claims one player's seat, or a whole table as its shared tablet.
claims = sa.Table(
    "claims",
    metadata,
    _part_of("room_id", "rooms.id", key=True),
    sa.Column("device", sa.Text, primary_key=True),  # a hash of the secret that the device keeps
    sa.Column("player_id", sa.Integer, sa.ForeignKey("players.id", ondelete="CASCADE")),
    sa.Column("table_number", sa.Integer),
    sa.Column("status", sa.Text, nullable=False),
    _flag("guest"),  # the device typed its player's name
)

mornings = sa.Table(
    "mornings",
    metadata,
    _id(),
    _part_of("group_id", "groups.id"),
    sa.Column("day", sa.Date, nullable=False),
    sa.Column("card", sa.Text, nullable=False),
    sa.Column("starter", sa.Integer, nullable=False),
    sa.Column("dial_key", sa.Text, nullable=False),  # always a built-in one
    sa.Column("counts", sa.Text, nullable=False, server_default="[]"),  # by mood, as JSON
    sa.Column("step", sa.Text, nullable=False, server_default="story"),
    _flag("was_held"),
    sqlite_autoincrement=True,
)

own_cards = sa.Table(
    "own_cards",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("picture", sa.LargeBinary),
    sa.Column("retired", sa.Boolean, nullable=False),  # edited or deleted, but games still show it
)

packs = sa.Table(
    "packs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, nullable=False),
    sa.Column("is_hers", sa.Boolean, nullable=False),  # made here, and not added from a file
    sa.Column("body", sa.Text, nullable=False),
    sa.Column("brought", sa.Text, nullable=False),  # the keys of its cards and dials, as JSON
)

settings = sa.Table(
    "settings",
    metadata,
    sa.Column("key", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

# One row: which data this is, and how many changes it has seen. Copies are ordered by it.
history_mark = sa.Table(
    "history_mark",
    metadata,
    _id(),
    sa.Column("line", sa.Text, nullable=False),
    sa.Column("step", sa.Integer, nullable=False),  # `Holdings.commits`
)
