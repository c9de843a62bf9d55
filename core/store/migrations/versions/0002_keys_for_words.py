"""Store keys in place of our own words, and the host's words once.

Format 0001 held each text as `{"en": ..., "ko": ...}`. What the host typed stood on both sides, and
our own words differ, so the two are told apart without knowing how any release worded them.
"""

import json
from collections.abc import Callable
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


def upgrade() -> None:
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
