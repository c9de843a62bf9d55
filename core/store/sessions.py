"""Sessions: one school period or evening, with a game at each table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import date, datetime
from typing import Any, Literal

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import GameKind, PlayerId
from core.language import Language, translate
from core.store.card_numbers import cards_for
from core.store.log import GameId
from core.store.schema import games, groups, players, session_players, sessions
from core.store.sittings import (
    DAY,
    Sittings,
    SittingStart,
    decode_sittings,
    encode_sittings,
    shown_time,
    sitting_at,
)

SessionId = int
Preset = Literal["classroom", "circle", "pair", "game_night"]  # who is playing
Way = Literal["tables", "teams", "whole_class"]
DialInput = Literal["form", "hands", "camera"]  # how the host's screen collects the dials

_ONE_EVENING = 6 * 3600


class Session(msgspec.Struct, frozen=True):
    id: SessionId
    kind: GameKind
    title: str  # empty unless the host gave one, so that no pupil's name hides in it
    group_id: int | None
    preset: Preset
    way: Way
    started_at: float
    resumed_at: float | None
    dial_input: DialInput
    lesson: str | None  # the id of the lesson that it taught
    course: str | None
    lesson_copy: str | None
    phase: str | None  # the activity of that lesson, until it is finished
    phase_began: float | None
    sittings: Sittings
    games: tuple[GameId, ...]  # table 1 first
    table_names: tuple[str, ...]  # empty for one that goes by its number
    over: bool

    @property
    def place_in_time(self) -> tuple[float, SessionId]:
        """What orders sessions. A redating leaves `started_at`, by which copies know one."""
        return self.started_at + self.sittings[0].days * DAY, self.id

    @property
    def first_day(self) -> date:
        return self.day_of(self.started_at)

    @property
    def last_day(self) -> date:
        """The latest day on which it was played."""
        return max(self.first_day, self.day_of(self.resumed_at or self.started_at))

    def table_name(self, number: int, language: Language) -> str:
        """Name a table, counted from 1."""
        return self.table_names[number - 1] or translate("game.table", language, number=number)

    def local_time(self, at: float) -> datetime:
        """Read a moment of this session on the clock of the place where it was played."""
        return sitting_at(self.sittings, at).local_time(at)

    def day_of(self, at: float) -> date:
        """Find the day that a moment of this session counts for: its sitting's first."""
        return sitting_at(self.sittings, at).day_of(at)

    def when(self, at: float | None = None) -> str:
        """Give the day and time of its start, or of another of its moments, for showing."""
        return shown_time(self.sittings, self.started_at if at is None else at)


def add_session(
    db: sa.Connection,
    kind: GameKind,
    seated: Collection[PlayerId],
    started_at: float,
    *,
    group_id: int | None = None,
    preset: Preset = "game_night",
    way: Way = "tables",
) -> SessionId:
    """Add a session with its players. Follow it with `add_game` in the same transaction."""
    group_id = group_id or _group_of(db, seated)
    values = {"kind": kind, "title": "", "group_id": group_id, "preset": preset, "way": way}
    values["sittings"] = encode_sittings(_first_sitting(db, group_id, started_at))
    insert = sessions.insert().values(started_at=started_at, **values)
    session_id: SessionId = db.execute(insert.returning(sessions.c.id)).scalar_one()
    enrol(db, session_id, seated)
    return session_id


def _first_sitting(db: sa.Connection, group_id: int | None, at: float) -> SittingStart:
    """Begin a sitting. A group that plays again after midnight goes on with the evening's."""
    new = SittingStart.here(at)
    for latest in list_sessions(db, group_id=group_id, limit=1) if group_id else ():
        evening = latest.sittings[-1]
        is_recent = (
            not evening.days and 0 <= at - (latest.resumed_at or latest.started_at) < _ONE_EVENING
        )
        if (
            is_recent
            and evening.utc_offset == new.utc_offset
            and evening.day_of(at) < new.day_of(at)
        ):
            return evening
    return new


def update_session(db: sa.Connection, session_id: SessionId, **values: object) -> None:
    db.execute(sessions.update().where(sessions.c.id == session_id).values(values))


def note_resumed(db: sa.Connection, session_id: SessionId, at: float) -> None:
    """Begin another sitting. The clocks may have changed, or the laptop travelled."""
    sittings = encode_sittings(*get_session(db, session_id).sittings, SittingStart.here(at))
    update_session(db, session_id, resumed_at=at, sittings=sittings)


def enrol(db: sa.Connection, session_id: SessionId, seated: Iterable[PlayerId]) -> None:
    """Record who takes part. A team is a player too: it holds the seat for its members."""
    if new := set(seated).difference(enrolled(db, session_id)):
        cards = cards_for(db, session_id, new)
        rows = [{"player_id": player, "card": cards.get(player)} for player in sorted(new)]
        db.execute(session_players.insert().values(session_id=session_id), rows)


def settle_group(
    db: sa.Connection, session_id: SessionId, seated: Collection[PlayerId] | None = None
) -> None:
    """Give a session to the group that its players turn out to be, unless it is a class's.

    Friends lose it only to another group, or when none of them is left in it.
    """
    own, seated = get_session(db, session_id).group_id, seated or enrolled(db, session_id)
    if db.scalar(sa.select(groups.c.kind).filter_by(id=own)) != "class":
        kept = own if own in _members_among(db, seated) else None
        update_session(db, session_id, group_id=_group_of(db, seated) or kept)


def is_their_game(members: int, everyone: int) -> bool:
    """Whether a game is a group's: its members are at least two, and at least half of all."""
    return members >= max(2, everyone / 2)


def _group_of(db: sa.Connection, seated: Collection[PlayerId]) -> int | None:
    counts = _members_among(db, seated).most_common()
    fitting = (group for group, count in counts if is_their_game(count, len(seated)))
    return next(filter(None, fitting), None)


def _members_among(db: sa.Connection, seated: Collection[PlayerId]) -> Counter[int | None]:
    people = sa.select(sa.func.coalesce(players.c.same_as, players.c.id))
    theirs = players.c.id.in_(people.where(players.c.id.in_(seated)).correlate(None))
    return Counter(db.scalars(sa.select(players.c.group_id).where(theirs).order_by("group_id")))


def enrolled(db: sa.Connection, session_id: SessionId) -> list[PlayerId]:
    """List everyone who has taken part, teams too."""
    query = sa.select(session_players.c.player_id).order_by(session_players.c.player_id)
    return list(db.scalars(query.where(session_players.c.session_id == session_id)))


def get_session(db: sa.Connection, session_id: SessionId) -> Session:
    found = _read(db, sa.select(sessions).where(sessions.c.id == session_id))
    if not found:
        raise Refusal("store.no_such_game")
    return found[0]


def list_sessions(
    db: sa.Connection,
    kind: GameKind | None = None,
    *,
    group_id: int | None = None,
    unfinished: bool = False,
    limit: int | None = None,
) -> list[Session]:
    """List sessions, the latest first."""
    sittings = sessions.c.sittings
    days = sa.case((sa.func.json_valid(sittings), sa.func.json_extract(sittings, "$[0].days")))
    place_in_time = sessions.c.started_at + sa.func.coalesce(days, 0) * DAY
    query = sa.select(sessions).order_by(place_in_time.desc(), sessions.c.id.desc())
    if kind is not None:
        query = query.where(sessions.c.kind == kind)
    if group_id is not None:
        query = query.where(sessions.c.group_id == group_id)
    if unfinished:
        in_play = sessions.c.id.in_(sa.select(games.c.session_id).where(~games.c.over))
        query = query.where(in_play | sessions.c.phase.is_not(None))  # a lesson outlasts its game
    return _read(db, query.limit(limit))


def _read(db: sa.Connection, query: sa.Select[*tuple[object, ...]]) -> list[Session]:
    chosen = query.with_only_columns(sessions.c.id)
    columns = (games.c.session_id, games.c.id, games.c.name, games.c.over)
    rows = db.execute(sa.select(*columns).where(games.c.session_id.in_(chosen)).order_by("id"))
    tables: dict[SessionId, list[list[Any]]] = defaultdict(list)
    for session_id, *table in rows:
        tables[session_id].append(table)

    def session(row: sa.RowMapping) -> Session:
        ids, names, over = [*zip(*tables[row["id"]], strict=True)] or [(), (), ()]
        stored = {column.key: row[column] for column in sessions.c}
        stored["sittings"] = decode_sittings(row["sittings"])
        return Session(**stored, games=ids, table_names=names, over=all(over))

    return [session(row) for row in db.execute(query).mappings()]
