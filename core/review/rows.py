"""A history as flat rows. The exports and the DataFrames are these, so the fields are public."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, Protocol

import msgspec

from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.feeling.state import Turn
from core.feeling.wording import scorer
from core.language import Language, translate
from core.packs.deck import key_of
from core.review.attendance import seats_in
from core.review.history import History, PlayedTurn
from core.review.roles import holders
from core.store.log import GameId
from core.store.sessions import Session


class SessionRow(msgspec.Struct):
    session: int
    time: datetime
    game: str
    preset: str
    tables: int
    finished: bool
    group: str | None
    title: str | None


class DialRow(msgspec.Struct):
    session: int
    time: datetime
    table: int
    turn: int
    card: str | None
    player: str
    role: str
    mood: str | None
    protagonist_mood: str
    steps: int | None
    points: int | None
    theme: str | None
    dial: int
    player_id: int | None
    group: str | None
    title: str | None
    note: str | None
    protagonist: str
    way: str
    lesson: str | None
    adult: bool
    card_id: str | None
    dial_id: str


class AttendanceRow(msgspec.Struct):
    session: int
    time: datetime
    player: str
    table: int
    team: str | None
    player_id: int
    group: str | None
    lesson: str | None
    adult: bool


# What leads back to a person. A player's id follows the class list, so it does too.
_PERSONAL = ("player_id", "group", "title", "note")


class Values(Protocol):
    """Rows that can be counted, and gone through more than once."""

    def __len__(self) -> int: ...

    def __iter__(self) -> Iterator[tuple[Any, ...]]: ...


@dataclass(frozen=True)
class Rows:
    columns: dict[str, Any]  # each with its type
    values: Values


@dataclass(frozen=True)
class _MadeAsRead:
    """Values that are too many to hold at once."""

    count: int
    make: Callable[[], Iterable[msgspec.Struct]]
    columns: Iterable[str]

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[tuple[Any, ...]]:
        return map(attrgetter(*self.columns), self.make())


def session_rows(history: History) -> Rows:
    rows = (
        SessionRow(
            each.id,
            each.local_time(each.started_at),
            each.kind,
            each.preset,
            len(each.games),
            each.over,
            *group_and_title(history, each),
        )
        for each in history.sessions
    )
    return as_rows(SessionRow, rows, anonymous=False)


def dial_rows(history: History, language: Language, *, anonymous: bool = False) -> Rows:
    """One row for each player of each scored turn. A pass has no mood; a void turn has no rows."""
    names = export_names(history, language, anonymous)

    def rows() -> Iterator[DialRow]:
        for each in history.scored:
            yield from _dials(history, each, names[each.table.session.id], language)

    columns = _columns(DialRow, anonymous)
    count = sum(len(each.turn.scores) for each in history.scored)
    return Rows(columns, _MadeAsRead(count, rows, columns))


def attendance_rows(history: History, language: Language) -> Rows:
    """One row for each person in each session. One who moved has their latest table or team."""
    names = export_names(history, language, anonymous=False)
    turns: dict[GameId, list[Turn]] = defaultdict(list)
    for each in history.turns:
        turns[each.table.game_id].append(each.turn)
    rows: dict[tuple[int, PlayerId], AttendanceRow] = {}
    for table in history.tables:
        session = table.session
        idle = {person: seat for seats in table.idle.values() for person, seat in seats.items()}
        for person, seat in (idle | seats_in(turns[table.game_id])).items():
            if (session.id, person) not in rows or person in table.seated:
                rows[session.id, person] = AttendanceRow(
                    session=session.id,
                    time=session.local_time(session.started_at),
                    player=names[session.id][person],
                    table=table.number,
                    team=None if seat == person else names[session.id][seat],
                    player_id=person,
                    group=history.groups.get(session.group_id or 0),
                    lesson=session.lesson,
                    adult=person in history.adults,
                )
    return as_rows(AttendanceRow, rows.values(), anonymous=False)


def as_rows(kind: type[msgspec.Struct], rows: Iterable[msgspec.Struct], anonymous: bool) -> Rows:
    columns = _columns(kind, anonymous)
    return Rows(columns, [tuple([getattr(row, name) for name in columns]) for row in rows])


def _columns(kind: type[msgspec.Struct], anonymous: bool) -> dict[str, Any]:
    fields = msgspec.structs.fields(kind)
    return {each.name: each.type for each in fields if not (anonymous and each.name in _PERSONAL)}


def _dials(
    history: History,
    each: PlayedTurn,
    names: dict[PlayerId, str],
    language: Language,
) -> Iterator[DialRow]:
    table, turn, moods = each.table, each.turn, each.dial.moods
    if turn.mood is None:
        return
    card, time = history.card(turn), table.session.local_time(turn.at)
    group, title = group_and_title(history, table.session)
    roles = {player: role for role, player in reversed(holders(turn).items())}
    for score in turn.scores:
        yield DialRow(
            session=table.session.id,
            time=time,
            table=table.number,
            turn=turn.number,
            card=turn.card if card is None else card.title[language],
            player=scorer(score, names, language),
            role=roles.get(score.player or 0, "guesser"),
            mood=None if score.mood is None else moods[score.mood].word[language],
            protagonist_mood=moods[turn.mood].word[language],
            steps=score.steps,
            points=None if table.setup.scoring == "none" else score.points,
            theme=None if card is None else card.theme,
            dial=len(moods),
            player_id=score.player,
            group=group,
            title=title,
            note=history.note(each),
            protagonist=names[turn.protagonist],
            way=table.session.way,
            lesson=table.session.lesson,
            adult=score.player in history.adults,
            card_id=turn.card and key_of(turn.card).rstrip("-"),
            dial_id=each.dial.key,
        )


def group_and_title(history: History, session: Session) -> tuple[str | None, str | None]:
    return history.groups.get(session.group_id or 0), session.title or None


def export_names(
    history: History, language: Language, anonymous: bool
) -> dict[int, dict[PlayerId, str]]:
    """Name each session's players.

    Anonymous numbers go by seat, so they follow nobody across sessions.
    """
    if not anonymous:
        erased = translate("names.erased", language)
        return {
            session.id: dict(
                zip(who, told_apart([p.name or erased for p in who.values()]), strict=True)
            )
            for session in history.sessions
            if (who := history.participants.get(session.id))
        }
    seatings = [(table.session.id, table.seats) for table in history.tables]
    seatings += [(match.session.id, match.sheet.players) for match in history.matches]
    names: dict[int, dict[PlayerId, str]] = {}
    for session, seats in seatings:
        theirs = names.setdefault(session, {})
        for player in seats:
            theirs.setdefault(player, translate("export.player", language, number=len(theirs) + 1))
    return names
