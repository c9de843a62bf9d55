"""What the host has written that may name someone: found before an erasing, so that they decide."""

import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

import msgspec
import sqlalchemy as sa

from core.feeling.homemade import CardDraft
from core.games import GAMES
from core.language import Language, translate
from core.rules import PlayerId
from core.store.comments import read_comment
from core.store.schema import (
    games,
    groups,
    notes,
    own_cards,
    players,
    session_players,
    sessions,
    table_groups,
)
from core.store.sessions import Session, get_session
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import Reader

Kind = Literal["note", "title", "team", "table", "own_table", "group", "comment", "card"]

_BLANKED = "…"


@dataclass(frozen=True)
class Mention:
    kind: Kind
    key: tuple[int | str, ...]  # of its row
    text: str
    likely: bool  # it goes unless the host keeps it; the others stay unless the host ticks them


class _Names:
    """The ways in which some people may be named: Mia Albrook, Mia, Albrook, or 하람 for 김하람."""

    def __init__(self, names: Collection[str]) -> None:
        parts = {part for name in names for part in name.split() if len(part) > 1}
        given = {name[1:] for name in names if re.fullmatch("[가-힣]{3,4}", name)}
        self._full, self._any = self._pattern(names), self._pattern({*names, *parts, *given})

    @staticmethod
    def _pattern(words: Collection[str]) -> re.Pattern[str]:
        either = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
        # Only Latin letters end a word here, since a Korean particle follows a name directly.
        return re.compile(f"(?<![a-zà-ÿ])({either})(?![a-zà-ÿ])", re.IGNORECASE)

    def may_be_in(self, text: str) -> bool:
        return self._any.search(text) is not None

    def are_likely_in(self, text: str, *, among_classmates: bool) -> bool:
        """Classmates use a part of the name. In small letters, "will" is likelier a word."""
        found = (self._any if among_classmates else self._full).findall(text)
        return any(not each.islower() or " " in each for each in found)

    def blanked(self, text: str) -> str:
        return self._any.sub(_BLANKED, text)


def find_mentions(reader: Reader, people: Collection[PlayerId]) -> list[Mention]:
    """List the notes on these people's games, and every text that may hold one of their names."""
    with reader.read() as db:
        names, theirs = _names_of(db, people), _their_sessions(db, people)
        their_groups = set(
            db.scalars(sa.select(players.c.group_id).where(players.c.id.in_(people)))
        )
        found = [
            Mention(kind, key, text, names.are_likely_in(text, among_classmates=near))
            for kind, key, text, near in _texts(db, theirs, their_groups)
            if names.may_be_in(text)
        ]
        noted = db.execute(sa.select(notes, games.c.session_id).join(games)).all()
        wanted = theirs & {note.session_id for note in noted}
        sessions_noted = {id_: get_session(db, id_) for id_ in wanted}
    on_their_games = [
        Mention("note", (game_id, deal), text, likely=True)
        for game_id, deal, text, session_id in noted
        if session_id in wanted and _sat_at(reader, sessions_noted[session_id], game_id, people)
    ]
    return list({(each.kind, each.key): each for each in (*found, *on_their_games)}.values())


def _sat_at(reader: Reader, session: Session, table: int, people: Collection[PlayerId]) -> bool:
    """Whether one of them may have. A damaged game does not tell."""
    game = GAMES[session.kind]
    with suppress(DamagedGame):
        seats = game.ever_seated(reader.game(game.rules, table))
        return session.way == "teams" or not set(seats).isdisjoint(people)
    return True


def remove_mentions(
    db: sa.Connection,
    people: Collection[PlayerId],
    mentions: Collection[Mention],
    language: Language,
) -> None:
    """Delete notes and titles, give teams a plain name, and blank the names out of the rest."""
    names = _names_of(db, people)
    for mention in mentions:
        key = mention.key[0]
        match mention.kind:
            case "note":
                db.execute(notes.delete().filter_by(game_id=key, deal=mention.key[1]))
            case "title":
                db.execute(sessions.update().filter_by(id=key).values(title=""))
            case "team":
                plain = translate("lesson.plain_team", language)
                db.execute(players.update().filter_by(id=key).values(name=plain))
            case "table":
                db.execute(games.update().filter_by(id=key).values(name=""))
            case "own_table":
                own = table_groups.update().filter_by(group_id=key, number=mention.key[1])
                db.execute(own.values(name=""))
            case "group":
                name = names.blanked(mention.text)
                db.execute(groups.update().filter_by(id=key).values(name=name))
            case "comment":
                comment = names.blanked(read_comment(db, int(key)))
                db.execute(groups.update().filter_by(id=key).values(comment=comment))
            case "card":
                _blank_card(db, str(key), names)


def seems_to_name(text: str, classmates: Collection[str]) -> bool:
    return _Names(classmates).are_likely_in(text, among_classmates=True)


def _names_of(db: sa.Connection, people: Collection[PlayerId]) -> _Names:
    named = sa.select(players.c.name).where(players.c.name.is_not(None))
    return _Names(db.scalars(named.where(players.c.id.in_(people))).all())


def _their_sessions(db: sa.Connection, people: Collection[PlayerId]) -> set[int]:
    """Find the sessions that they took part in, and the others of their groups."""
    link = session_players.c
    took_part = sa.select(link.session_id).where(link.player_id.in_(people))
    their_groups = sa.select(players.c.group_id).where(players.c.id.in_(people))
    near = sessions.c.id.in_(took_part) | sessions.c.group_id.in_(their_groups)
    return set(db.scalars(sa.select(sessions.c.id).where(near)))


def _texts(
    db: sa.Connection, theirs: Collection[int], their_groups: Collection[int | None]
) -> Iterator[tuple[Kind, tuple[int | str, ...], str, bool]]:
    """Yield all that the host has typed, each with whether it belongs to one of their sessions."""
    for row in db.execute(sa.select(notes, games.c.session_id).join(games)):
        yield "note", (row.game_id, row.deal), row.text, row.session_id in theirs
    for row in db.execute(sessions.select().where(sessions.c.title != "")):
        yield "title", (row.id,), row.title, row.id in theirs
    teams = sa.select(players, session_players.c.session_id).join(session_players)
    for row in db.execute(teams.where(players.c.is_team, players.c.name.is_not(None))):
        yield "team", (row.id,), row.name, row.session_id in theirs
    for row in db.execute(games.select().where(games.c.name != "")):
        yield "table", (row.id,), row.name, row.session_id in theirs
    for row in db.execute(table_groups.select()):
        yield "own_table", (row.group_id, row.number), row.name, False
    for row in db.execute(groups.select()):
        yield "group", (row.id,), row.name, False
        if row.comment:
            yield "comment", (row.id,), row.comment, row.id in their_groups
    for card_id, card in _own_cards(db).items():
        words = (card.title, *card.people, *card.starters, card.question)
        yield "card", (card_id,), " · ".join(filter(None, words)), False


def _own_cards(db: sa.Connection) -> Mapping[str, CardDraft]:
    rows = db.execute(sa.select(own_cards.c.id, own_cards.c.body))
    return {row.id: msgspec.json.decode(row.body, type=CardDraft) for row in rows}


def _blank_card(db: sa.Connection, card_id: str, names: _Names) -> None:
    if (card := _own_cards(db).get(card_id)) is None:
        return
    title, one, other, question = map(names.blanked, (card.title, *card.people, card.question))
    starters = tuple(map(names.blanked, card.starters))
    body = msgspec.json.encode(CardDraft(card.theme, title, (one, other), starters, question))
    db.execute(own_cards.update().filter_by(id=card_id).values(body=body.decode()))
