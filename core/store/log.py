"""Each game's events, in order. A game with one damaged event is not read at all."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import Command, Event, Rules, State
from core.store.schema import events, games
from core.store.set_aside import DamagedGame

GameId = int
Log = list[tuple[str | None, Event]]  # each event with the id of the command that caused it


class Replayed(msgspec.Struct, frozen=True):
    """A game's state, with what is needed to add to its log."""

    state: Any
    length: int
    command_ids: set[str]  # the committed ones; too many to copy for each command


_encode = msgspec.json.Encoder().encode


@cache
def _decoder(event_type: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(event_type)


def _checksum(game: GameId, number: int, command_id: bytes | None, body: bytes) -> int:
    """Part of the stored format."""
    return zlib.crc32(b"%d %d %b %b" % (game, number, command_id or b"", body))


def event_row(game: GameId, number: int, command_id: str | None, event: object) -> dict[str, Any]:
    body = _encode(event)
    return {
        "game_id": game,
        "number": number,
        "command_id": command_id,
        "body": body.decode(),
        "checksum": _checksum(game, number, (command_id or "").encode(), body),
    }


def reword_start(db: sa.Connection, game: GameId, body: str) -> None:
    """Replace a game's first event, for an erasing. A damaged one stays known as damaged."""
    first = (events.c.game_id == game) & (events.c.number == 1)
    stored = sa.select(sa.cast(events.c.body, sa.LargeBinary), events.c.checksum).where(first)
    old, checksum = db.execute(stored).one()
    is_sound = checksum == _checksum(game, 1, None, old)  # no command caused it
    checksum = _checksum(game, 1, None, body.encode()) if is_sound else None
    db.execute(events.update().where(first).values(body=body, checksum=checksum))


def add_game(
    db: sa.Connection, session_id: int, log: Sequence[object], *, over: bool, name: str = ""
) -> GameId:
    """Store a new game with its events so far."""
    row = {"session_id": session_id, "over": over, "name": name}
    game: GameId = db.execute(games.insert().returning(games.c.id), row).scalar_one()
    db.execute(events.insert(), [event_row(game, n, None, e) for n, e in enumerate(log, start=1)])
    return game


def read_log(db: sa.Connection, rules: Rules[State, Command, Event], game: GameId) -> Log[Event]:
    for _, log in _sound_logs(db, rules, [game]):
        return log
    if db.scalar(sa.select(games.c.id).filter_by(id=game)) is None:
        raise Refusal("store.no_such_game")
    raise DamagedGame(db, game)


def replay_game(db: sa.Connection, rules: Rules[Any, Any, Any], game: GameId) -> Replayed:
    log = read_log(db, rules, game)
    if (state := _replayed(rules, log)) is None:
        raise DamagedGame(db, game)
    return Replayed(state, len(log), {command_id for command_id, _ in log if command_id})


def replay_games(
    db: sa.Connection, rules: Rules[State, Command, Event], game_ids: Collection[GameId]
) -> dict[GameId, State]:
    """Replay many games in one pass, for looking back. The damaged ones are left out."""
    states = ((game, _replayed(rules, log)) for game, log in _sound_logs(db, rules, game_ids))
    return {game: state for game, state in states if state is not None}


def damaged_among(
    db: sa.Connection, rules: Rules[Any, Any, Any], game_ids: Collection[GameId]
) -> set[GameId]:
    """Find the games whose events do not read. It is far quicker than replaying them."""
    return set(game_ids).difference(game for game, _ in _sound_logs(db, rules, game_ids))


def _sound_logs(
    db: sa.Connection, rules: Rules[State, Command, Event], game_ids: Collection[GameId]
) -> Iterator[tuple[GameId, Log[Event]]]:
    stored = (sa.cast(column, sa.LargeBinary) for column in (events.c.command_id, events.c.body))
    query = sa.select(events.c.game_id, events.c.number, *stored, events.c.checksum)
    # Inlined, as a long list would pass SQLite's limit on bound values.
    wanted = sa.bindparam("ids", list(game_ids), sa.Integer, expanding=True, literal_execute=True)
    rows = db.execute(query.where(events.c.game_id.in_(wanted)).order_by("game_id", "number"))
    with rows:
        for game, own in groupby(rows, itemgetter(0)):
            if log := _decoded(rules, own):
                yield game, log


def _decoded(rules: Rules[State, Command, Event], rows: Iterable[Any]) -> Log[Event] | None:
    decode, log = _decoder(rules.event_type).decode, []
    for expected, (game, number, command_id, body, checksum) in enumerate(rows, start=1):
        if number != expected or checksum != _checksum(game, number, command_id, body):
            return None
        try:
            log.append((command_id and command_id.decode(), decode(body)))
        except (ValueError, msgspec.DecodeError):
            return None
    return log


def _replayed(rules: Rules[State, Command, Event], log: Log[Event]) -> State | None:
    """Replay a log. What was damaged before it had checksums can trip the rules in any way."""
    with suppress(LookupError, ValueError, TypeError, AttributeError, ArithmeticError):
        return rules.replay(event for _, event in log)
    return None
