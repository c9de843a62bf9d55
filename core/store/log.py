"""Each game's events, in order."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

import msgspec
import sqlalchemy as sa

from core.refusal import Refusal
from core.rules import Command, Event, Rules, State
from core.store.schema import events, games

GameId = int


class Replayed(msgspec.Struct, frozen=True):
    """A game's state, with what is needed to add to its log."""

    state: Any
    length: int
    command_ids: set[str]  # the committed ones; too many to copy for each command


_encode = msgspec.json.Encoder().encode


@cache
def _decoder(event_type: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(event_type)


def event_row(game: GameId, number: int, command_id: str | None, event: object) -> dict[str, Any]:
    body = _encode(event).decode()
    return {"game_id": game, "number": number, "command_id": command_id, "body": body}


def add_game(
    db: sa.Connection, session_id: int, log: Sequence[object], *, over: bool, name: str = ""
) -> GameId:
    """Store a new game with its events so far."""
    row = {"session_id": session_id, "over": over, "name": name}
    game: GameId = db.execute(games.insert().returning(games.c.id), row).scalar_one()
    db.execute(events.insert(), [event_row(game, n, None, e) for n, e in enumerate(log, start=1)])
    return game


def read_log(
    db: sa.Connection, rules: Rules[State, Command, Event], game: GameId
) -> list[tuple[str | None, Event]]:
    """A game's events, each with the id of the command that caused it."""
    query = sa.select(events.c.command_id, events.c.body).where(events.c.game_id == game)
    rows = db.execute(query.order_by(events.c.number)).all()
    if not rows:
        raise Refusal("store.no_such_game")
    decode = _decoder(rules.event_type).decode
    return [(command_id, decode(body)) for command_id, body in rows]


def replay_game(db: sa.Connection, rules: Rules[Any, Any, Any], game: GameId) -> Replayed:
    log = read_log(db, rules, game)
    command_ids = {command_id for command_id, _ in log if command_id}
    return Replayed(rules.replay(event for _, event in log), len(log), command_ids)


def replay_games(
    db: sa.Connection, rules: Rules[State, Command, Event], game_ids: Collection[GameId]
) -> dict[GameId, State]:
    """Replay many games in one pass, for looking back."""
    decode = _decoder(rules.event_type).decode
    query = sa.select(events.c.game_id, events.c.body).order_by(events.c.game_id, events.c.number)
    # Inlined, as a long list would pass SQLite's limit on bound values.
    wanted = sa.bindparam("ids", list(game_ids), sa.Integer, expanding=True, literal_execute=True)
    states: dict[GameId, State] = {}
    for game, body in db.execute(query.where(events.c.game_id.in_(wanted))):
        states[game] = rules.evolve(states.get(game, rules.initial), decode(body))
    return states
