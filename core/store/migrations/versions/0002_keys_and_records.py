"""Store keys in place of our own words, teams and pace with their game, and notes by story.

Format 0001 held each text as `{"en": ..., "ko": ...}`. What the host typed stood on both sides, and
our own words differ, so the two are told apart without knowing how any release worded them.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

# Those of format 0001. A mood that someone had added to their copy keeps its English words.
_BUILT_IN_MOODS = {
    *("happy", "proud", "excited", "surprised", "nervous", "scared", "angry", "jealous"),
    *("embarrassed", "disappointed", "sad", "lonely", "bored", "calm", "relieved", "grateful"),
}

Json = dict[str, Any]
_GAMES = "SELECT g.id, s.id FROM games g JOIN sessions s ON s.id = g.session_id"


def upgrade() -> None:
    _keys_for_words()
    _add_columns()
    _add_table_groups()
    _teams_into_games()
    _pace_into_games()
    _notes_by_deal()
    _note_later_days()
    _number_cards()


def _keys_for_words() -> None:
    of_feeling = "SELECT g.id FROM games g JOIN sessions s ON s.id = g.session_id"
    first_events = f"number = 1 AND game_id IN ({of_feeling} WHERE s.kind = 'feeling')"
    _rewrite("events", "game_id", "body", first_events, _started)
    _rewrite("settings", "key", "value", "key = 'own_dials'", lambda dials: [*map(_dial, dials)])
    _rewrite("own_cards", "id", "body", "true", _card)


def _rewrite(table: str, key: str, column: str, which: str, change: Callable[[Any], Any]) -> None:
    """Change the JSON in some rows. A damaged one stays as it is, so that the rest opens."""
    db = op.get_bind()
    as_bytes = sa.cast(sa.column(column), sa.LargeBinary)  # damaged text cannot be decoded
    rows = sa.table(table, sa.column(key)).select().add_columns(as_bytes).where(sa.text(which))
    update = sa.text(f"UPDATE {table} SET {column} = :value WHERE {key} = :key AND {which}")
    for row_key, stored in db.execute(rows).all():
        try:
            changed = change(json.loads(stored))
        except (ValueError, LookupError, TypeError):
            continue
        value = json.dumps(changed, ensure_ascii=False, separators=(",", ":"))
        db.execute(update, {"value": value, "key": row_key})


def _started(event: Json) -> Json:
    return event | {"setup": event["setup"] | {"dial": _dial(event["setup"]["dial"])}}


def _dial(dial: Json) -> Json:
    return dial | {"moods": [_mood(mood) for mood in dial["moods"]]}


def _mood(mood: Json) -> Json:
    word, definition = mood["word"]["en"], mood["definition"]["en"]
    if mood["key"] in _BUILT_IN_MOODS:
        word, definition = _typed(mood["word"]), _typed(mood["definition"])
    typed = {"typed_word": word, "typed_definition": definition}
    return {"key": mood["key"], "face": mood["face"]} | {k: v for k, v in typed.items() if v}


def _card(card: Json) -> Json:
    return {
        "theme": card["theme"],
        "title": _typed(card["title"]),
        "people": [_typed(person) for person in card["people"]],
        "starters": [_typed(starter) for starter in card["starters"]],
        "question": _typed(card["question"]),
    }


def _typed(words: dict[str, str]) -> str:
    return words["en"] if words["en"] == words["ko"] else ""


def _add_columns() -> None:
    def flag(name: str) -> sa.Column[bool]:
        return sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false())

    op.add_column("groups", sa.Column("comment", sa.Text(), nullable=False, server_default=""))
    op.add_column("players", sa.Column("given_words", sa.Integer()))
    op.add_column("players", flag("is_team"))
    op.add_column("players", sa.Column("same_as", sa.Integer()))
    op.add_column("sessions", sa.Column("resumed_at", sa.Double()))
    op.add_column("sessions", flag("passed_round"))
    op.add_column("sessions", sa.Column("entry", sa.Text(), nullable=False, server_default="form"))
    op.add_column("sessions", sa.Column("lesson", sa.Text()))
    op.add_column("sessions", sa.Column("phase", sa.Text()))
    op.add_column("sessions", sa.Column("phase_began", sa.Double()))
    op.add_column("players", sa.Column("card", sa.Integer()))
    op.add_column("session_players", sa.Column("card", sa.Integer()))
    op.add_column("claims", flag("guest"))


def _add_table_groups() -> None:
    op.add_column("games", sa.Column("name", sa.Text(), nullable=False, server_default=""))
    group = sa.ForeignKey("groups.id", ondelete="CASCADE")
    op.create_table(
        "table_groups",
        sa.Column("group_id", sa.Integer(), group, primary_key=True),
        sa.Column("number", sa.Integer(), primary_key=True),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("members", sa.Text(), nullable=False),
    )


def _teams_into_games() -> None:
    """Give each game its teams as they last stood, which is all that format 0001 kept."""
    db = op.get_bind()

    def with_members(session: int, started: Json) -> Json:
        theirs = "SELECT player_id FROM session_players WHERE session_id = :s AND team_id = :t"
        members = {}
        for team in started["seats"]:
            db.execute(sa.text("UPDATE players SET is_team = true WHERE id = :t"), {"t": team})
            members[team] = sorted(db.scalars(sa.text(theirs), {"s": session, "t": team}))
        return started | {"members": members}

    for game, session in db.execute(sa.text(f"{_GAMES} WHERE s.way = 'teams'")).all():
        first_event = f"game_id = {game} AND number = 1"
        _rewrite("events", "game_id", "body", first_event, partial(with_members, session))
    with op.batch_alter_table("session_players") as table:
        table.drop_column("team_id")


def _pace_into_games() -> None:
    """Replace the one setting that named a session by an event at each of its tables in play."""
    db, setting = op.get_bind(), "FROM settings WHERE key = 'straight_to_dials'"
    straight = f"{_GAMES} WHERE NOT g.over AND CAST(s.id AS TEXT) = (SELECT value {setting})"
    append = sa.text("INSERT INTO events (game_id, number, body) VALUES (:game, :number, :body)")
    for game, _ in db.execute(sa.text(straight)).all():
        if log := _log(game):
            paced = {"type": "PaceSet", "at": _latest_time(log), "straight_to_dials": True}
            db.execute(append, {"game": game, "number": len(log) + 1, "body": json.dumps(paced)})
    db.execute(sa.text(f"DELETE {setting}"))


def _notes_by_deal() -> None:
    db = op.get_bind()
    notes = db.execute(sa.text("SELECT game_id, turn FROM notes")).all()
    deals = {game: _deals(_log(game)) for game in {game for game, _ in notes}}
    op.execute("ALTER TABLE notes RENAME COLUMN turn TO deal")
    # Below zero meanwhile, so that no two meet. A damaged game's notes stay there.
    move = sa.text("UPDATE notes SET deal = :deal WHERE game_id = :game AND deal = :turn")
    op.execute("UPDATE notes SET deal = -deal")
    for game, turn in notes:
        db.execute(move, {"game": game, "turn": -turn, "deal": deals[game].get(turn, -turn)})


def _deals(log: list[Json]) -> dict[int, int]:
    """Find each turn's latest deal: the number of the event that last started its dials afresh."""
    deals: dict[int, int] = {}
    states: list[tuple[int, int, str | None]] = [(0, 0, None)]  # turn, deal and card
    for number, event in enumerate(log, start=1):
        kind, (turn, deal, card) = event["type"], states[-1]
        if kind == "Undone" and len(states) > 1:
            states.pop()
        elif kind in ("Started", "TurnBegun"):
            states.append((turn + 1, number, event.get("card")))
        elif kind == "TurnRedealt" or (kind == "DeckChanged" and event.get("card") != card):
            states.append((turn, number, event.get("card")))
        elif kind not in ("ClockSet", "UndoForgotten"):
            states.append((turn, deal, card))
        deals[states[-1][0]] = states[-1][1]
    return deals


def _note_later_days() -> None:
    """Mark the lessons that went on after the day on which they began."""
    op.execute(
        "UPDATE sessions SET resumed_at = ("
        " SELECT max(json_extract(e.body, '$.at')) FROM games g JOIN events e ON e.game_id = g.id"
        " WHERE g.session_id = sessions.id AND CASE WHEN json_valid(e.body)"
        " THEN json_extract(e.body, '$.at') > sessions.started_at + 3 * 3600 END"
        ") WHERE kind = 'feeling'"
    )


def _number_cards() -> None:
    """Number each group's camera dials by its list. In a session, the others hold the next ones."""
    op.execute(
        "UPDATE players SET card = number FROM ("
        " SELECT id AS pupil, row_number() OVER (PARTITION BY group_id ORDER BY position) AS number"
        " FROM players WHERE group_id IS NOT NULL AND position IS NOT NULL"
        ") WHERE id = pupil AND number <= 61"
    )
    op.execute(
        "UPDATE session_players SET card = number FROM ("
        " SELECT s.id AS session, p.id AS player, coalesce(p.card,"
        "  (SELECT count(card) FROM players WHERE group_id = s.group_id)"
        "  + row_number() OVER (PARTITION BY s.id, p.card IS NULL ORDER BY p.id)) AS number"
        " FROM session_players JOIN sessions s ON s.id = session_id"
        " JOIN players p ON p.id = player_id WHERE p.name IS NOT NULL AND NOT p.is_team"
        ") WHERE session_id = session AND player_id = player AND number <= 61"
    )


def _log(game: int) -> list[Json]:
    """Read a game's events. A damaged game has none."""
    query = "SELECT CAST(body AS BLOB) FROM events WHERE game_id = :game ORDER BY number"
    with suppress(ValueError):
        log = [json.loads(body) for body in op.get_bind().scalars(sa.text(query), {"game": game})]
        if all(isinstance(event, dict) and "type" in event for event in log):
            return log
    return []


def _latest_time(log: list[Json]) -> float:
    return float(max(event.get("at", 0) for event in log))
