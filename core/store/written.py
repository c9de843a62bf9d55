"""Everywhere that the host's own words are stored. Any of them may name a child.

A new column that holds typed text must be listed here, or erasing misses it.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from core.engine.calling import NameFinder
from core.engine.names import told_apart
from core.engine.rules import PlayerId
from core.store.log import reword_start
from core.store.schema import (
    events,
    games,
    groups,
    notes,
    own_cards,
    packs,
    players,
    session_players,
    sessions,
    settings,
    table_groups,
)

TextKind = Literal[
    "note", "title", "team", "table", "own_table", "group", "comment", "card", "dial", "lesson",
    "second_words",
]  # fmt: skip
Reword = Callable[[str], str]

_IN_JSON: dict[TextKind, tuple[str, ...]] = {
    "card": ("title", "people", "starters", "question", "words"),
    "lesson": ("words",),
    "dial": ("name", "typed_word", "typed_definition"),
}


@dataclass(frozen=True)
class Written:
    """One stored value, with the session or group that it belongs to. The Library's have none."""

    kind: TextKind
    column: sa.Column[str]
    row: tuple[int | str, ...]  # its primary key
    stored: str
    session: int | None
    group: int | None

    @property
    def is_the_librarys(self) -> bool:
        return self.kind in _IN_JSON

    @property
    def texts(self) -> list[str]:
        found: list[str] = []

        def collect(text: str) -> str:
            found.append(text)
            return text

        self._reworded(collect)
        return found

    def reword(self, db: sa.Connection, change: Reword) -> None:
        """Change each of its texts. A note that is left empty goes."""
        table, value = self.column.table, self._reworded(change)
        row = [key == part for key, part in zip(table.primary_key, self.row, strict=True)]
        if table is events:
            reword_start(db, int(self.row[0]), value)
        elif table is notes and not value:
            db.execute(table.delete().where(*row))
        else:
            db.execute(table.update().where(*row).values({self.column: value}))

    def _reworded(self, change: Reword) -> str:
        if not self.is_the_librarys:
            return change(self.stored)
        try:
            value = _within(json.loads(self.stored), _IN_JSON[self.kind], change)
        except (ValueError, LookupError, TypeError):  # damaged, so any of it may be a name
            return change(self.stored)
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def all_written(db: sa.Connection) -> Iterator[Written]:
    of_session = sa.select(sessions.c.id, sessions.c.group_id)
    of_group, of_nobody = sa.select(sa.null(), groups.c.id), sa.select(sa.null(), sa.null())
    # A game's first event has a copy of its dial. Asked for by game, so as to scan no log.
    own_dials = (
        events.c.game_id.in_(sa.select(games.c.id))
        & (events.c.number == 1)
        & (sa.func.instr(events.c.body, '"key":"own-') > 0)
    )
    teams = players.outerjoin(session_players).outerjoin(
        sessions, sessions.c.id == session_players.c.session_id
    )
    places: list[tuple[TextKind, sa.Column[str], sa.Select[Any, Any]]] = [
        ("note", notes.c.text, of_session.select_from(notes.join(games).join(sessions))),
        ("title", sessions.c.title, of_session),
        ("team", players.c.name, of_session.select_from(teams).where(players.c.is_team)),
        ("table", games.c.name, of_session.select_from(games.join(sessions))),
        ("own_table", table_groups.c.name, of_group.select_from(table_groups.join(groups))),
        ("group", groups.c.name, of_group),
        ("comment", groups.c.comment, of_group),
        ("second_words", groups.c.second_words, of_group),
        ("card", own_cards.c.body, of_nobody),
        ("lesson", packs.c.body, of_nobody),
        ("lesson", sessions.c.lesson_copy, of_nobody),
        ("dial", settings.c.value, of_nobody.where(settings.c.key == "own_dials")),
        ("dial", events.c.body, of_nobody.where(own_dials)),
    ]
    for kind, column, owners in places:
        query = owners.add_columns(column, *column.table.primary_key).where(column != "")
        for session, group, stored, *row in db.execute(query).all():
            yield Written(kind, column, tuple(row), str(stored), session, group)


def written_of(db: sa.Connection, people: Mapping[PlayerId, Iterable[str]]) -> set[PlayerId]:
    """Find those of some people whose names the host may have written anywhere."""
    if not people:
        return set()
    names = NameFinder(people)
    suspects = (each for each in all_written(db) if names.may_be_in(each.stored))
    found = (naming for each in suspects for text in each.texts for naming in names.find(text))
    return {player for naming in found for player in naming.bearers}


def _within(value: Any, typed: tuple[str, ...], change: Reword, key: str = "") -> Any:
    if isinstance(value, str):
        return change(value) if key in typed and value else value
    if isinstance(value, dict):
        is_by_language = key == "words"
        return {
            inner: _within(each, typed, change, key if is_by_language else inner)
            for inner, each in value.items()
        }
    if not isinstance(value, list):
        return value
    changed = [_within(each, typed, change, key) for each in value]
    return _rekeyed(changed) if key == "moods" and changed != value else changed


def _rekeyed(moods: list[dict[str, str]]) -> list[dict[str, str]]:
    """Key each typed feeling by its word again, which no other on the dial may have."""
    typed = [mood for mood in moods if mood.get("typed_word")]
    for mood, word in zip(typed, told_apart([each["typed_word"] for each in typed]), strict=True):
        mood.update(key=word.casefold(), typed_word=word)
    return moods
