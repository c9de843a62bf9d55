"""Some sessions, read back. Only closed turns get in, so no dial shows before its reveal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from pathlib import Path

import msgspec
import sqlalchemy as sa

from core.feeling.deck import Card, CardId
from core.feeling.dial import Dial
from core.feeling.rules import RULES
from core.feeling.state import Game, Setup, Turn
from core.language import Language
from core.ratatat.match import RULES as MATCH_RULES
from core.ratatat.sheet import Sheet
from core.rules import PlayerId
from core.store.database import Database
from core.store.file import FILE_NAME
from core.store.groups import GroupId, list_groups, pupils
from core.store.library import all_cards
from core.store.log import GameId, replay_games
from core.store.notes import Notes, read_notes
from core.store.players import screen_names
from core.store.schema import players, session_players
from core.store.sessions import Session, SessionId, list_sessions

# A replayed game holds all its undo states, so only this many sessions are open at once.
_SESSIONS_AT_ONCE = 50


class Table(msgspec.Struct, frozen=True):
    session: Session
    number: int
    game_id: GameId
    setup: Setup
    seats: tuple[PlayerId, ...]
    played: tuple[Turn, ...]


class Played(msgspec.Struct, frozen=True):
    table: Table
    turn: Turn

    @property
    def dial(self) -> Dial:
        return self.table.setup.dial


class Participant(msgspec.Struct, frozen=True):
    """A player or a team in one session."""

    name: str | None  # None once erased
    group: GroupId | None
    team: PlayerId | None


@dataclass(frozen=True)
class History:
    sessions: tuple[Session, ...] = ()  # oldest first, like everything here
    tables: tuple[Table, ...] = ()
    turns: tuple[Played, ...] = ()  # void ones too
    matches: tuple[tuple[Session, Sheet], ...] = ()
    participants: Mapping[SessionId, Mapping[PlayerId, Participant]] = field(default_factory=dict)
    notes: Notes = field(default_factory=dict)
    cards: Mapping[CardId, Card] = field(default_factory=dict)
    groups: Mapping[GroupId, str] = field(default_factory=dict)
    class_lists: Mapping[GroupId, Mapping[PlayerId, str]] = field(default_factory=dict)

    @property
    def scored(self) -> list[Played]:
        return [each for each in self.turns if each.turn.scores]

    def card(self, turn: Turn) -> Card | None:
        return self.cards.get(turn.card or "")

    def dials(self) -> list[Dial]:
        """List the dials with a scored turn, the most played first, each in its latest wording."""
        turns: Counter[tuple[str, ...]] = Counter()
        by_table = Counter(each.table.game_id for each in self.scored)
        for table in reversed(self.tables):
            turns[table.setup.dial.identity] += by_table[table.game_id]
        latest = {table.setup.dial.identity: table.setup.dial for table in self.tables}
        return [latest[identity] for identity, count in turns.most_common() if count]

    @property
    def main_dial(self) -> Dial | None:
        return next(iter(self.dials()), None)

    def screen_names(self, session: SessionId, language: Language) -> dict[PlayerId, str]:
        return self.names_of(self.participants[session], language)

    def names_of(
        self, people: Mapping[PlayerId, Participant], language: Language
    ) -> dict[PlayerId, str]:
        """As during the game: told apart from their whole group, whoever was absent."""
        in_groups = {p: each.name for p, each in people.items() if each.name and each.group}
        for group in {each.group for each in people.values() if each.group}:
            in_groups |= self.class_lists[group]
        names = {player: each.name for player, each in people.items()} | in_groups
        labels = screen_names(
            dict(sorted(names.items())), dict(sorted(in_groups.items())), language
        )
        return {player: labels[player] for player in people}

    def of_sessions(self, sessions: Iterable[Session]) -> "History":
        ids = {session.id for session in sessions}
        return replace(
            self,
            sessions=tuple(each for each in self.sessions if each.id in ids),
            tables=tuple(each for each in self.tables if each.session.id in ids),
            turns=tuple(each for each in self.turns if each.table.session.id in ids),
            matches=tuple(each for each in self.matches if each[0].id in ids),
        )

    def narrowed(
        self, *, table: int | None = None, theme: str | None = None, dial: Dial | None = None
    ) -> "History":
        tables = {
            each.game_id: each
            for each in self.tables
            if table in (None, each.number)
            and (dial is None or dial.identity == each.setup.dial.identity)
        }
        turns = (
            each
            for each in self.turns
            if each.table.game_id in tables
            and (theme is None or ((card := self.card(each.turn)) and card.theme == theme))
        )
        return replace(self, tables=tuple(tables.values()), turns=tuple(turns))


def read_history(db: sa.Connection, sessions: Iterable[Session]) -> History:
    ordered = sorted(sessions, key=lambda session: (session.started_at, session.id))
    tables: list[Table] = []
    matches: list[tuple[Session, Sheet]] = []
    participants: dict[SessionId, dict[PlayerId, Participant]] = {}
    notes: Notes = {}
    for start in range(0, len(ordered), _SESSIONS_AT_ONCE):
        some = ordered[start : start + _SESSIONS_AT_ONCE]
        tables += _tables(db, [each for each in some if each.kind == RULES.kind])
        matches += _matches(db, [each for each in some if each.kind == MATCH_RULES.kind])
        participants |= _participants(db, some)
        notes |= read_notes(db, _game_ids(some))
    groups = {group.id: group.name for group in list_groups(db)}
    return History(
        sessions=tuple(ordered),
        tables=tuple(tables),
        turns=tuple(Played(table, turn) for table in tables for turn in table.played),
        matches=tuple(matches),
        participants=participants,
        notes=notes,
        cards=all_cards(db, retired_too=True),
        groups=groups,
        class_lists={group: pupils(db, group) for group in groups},
    )


def read_folder(folder: Path) -> History:
    """Everything, from outside the server. It makes no data folder where there is none."""
    if not (folder / FILE_NAME).exists():
        return History()
    with closing(Database(folder)) as database, database.read() as db:
        return read_history(db, list_sessions(db))


def local_time(timestamp: float) -> datetime:
    return datetime.fromtimestamp(int(timestamp), UTC).astimezone()


def day_of(session: Session) -> date:
    return local_time(session.started_at).date()


def between(sessions: Iterable[Session], since: date | None, until: date | None) -> list[Session]:
    """By the day on which they began. Both ends count."""
    return [each for each in sessions if (since or date.min) <= day_of(each) <= (until or date.max)]


def _game_ids(sessions: Sequence[Session]) -> list[GameId]:
    return [game_id for session in sessions for game_id in session.games]


def _tables(db: sa.Connection, sessions: Sequence[Session]) -> list[Table]:
    games = replay_games(db, RULES, _game_ids(sessions))
    setups: dict[Setup, Setup] = {}  # each game has its own copy of the dial; one will do

    def table(session: Session, number: int, game_id: GameId, game: Game) -> Table:
        setup = setups.setdefault(game.setup, game.setup)
        return Table(session, number, game_id, setup, game.seats, game.played)

    return [
        table(session, number, game_id, games[game_id])
        for session in sessions
        for number, game_id in enumerate(session.games, start=1)
        if game_id in games  # it may have been deleted since the session was listed
    ]


def _matches(db: sa.Connection, sessions: Sequence[Session]) -> list[tuple[Session, Sheet]]:
    matches = replay_games(db, MATCH_RULES, _game_ids(sessions))
    return [(s, matches[game].sheet) for s in sessions for game in s.games if game in matches]


def _participants(
    db: sa.Connection, sessions: Sequence[Session]
) -> dict[SessionId, dict[PlayerId, Participant]]:
    link = session_players.c
    query = (
        sa.select(link.session_id, players.c.id, players.c.name, players.c.group_id, link.team_id)
        .join(players, players.c.id == link.player_id)
        .where(link.session_id.in_([session.id for session in sessions]))
        .order_by(players.c.id)
    )
    found: dict[SessionId, dict[PlayerId, Participant]] = defaultdict(dict)
    for session_id, player, name, group, team in db.execute(query):
        found[session_id][player] = Participant(name, group, team)
    return found
