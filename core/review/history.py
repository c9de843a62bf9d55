"""Some sessions, read back. Only closed turns get in, so no dial shows before its reveal.

Players who were merged stand under their person's id and name.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property

import msgspec

from core.engine.names import short_names
from core.engine.rules import PlayerId
from core.feeling.moods import guesses, set_dials, without_guesses_of
from core.feeling.state import Setup, Turn
from core.language import Language, Text
from core.packs.deck import Card, CardId
from core.packs.dial import Dial
from core.ratatat.sheet import ScoreSheet
from core.review.outcomes import Placing
from core.store.groups import GroupId
from core.store.log import GameId
from core.store.notes import Notes, note_among
from core.store.players import screen_names
from core.store.sessions import Session, SessionId


class PlayedTable(msgspec.Struct, frozen=True):
    session: Session
    number: int
    game_id: GameId
    setup: Setup
    seats: tuple[PlayerId, ...]
    played: tuple[Turn, ...]
    seated: Mapping[PlayerId, PlayerId]  # each person who is there now, with their seat
    dial_identity: tuple[str, ...]
    # The same, for each day on which they sat there and no turn was entered.
    idle: Mapping[date, Mapping[PlayerId, PlayerId]] = msgspec.field(default_factory=dict)
    placings: tuple[Placing, ...] = ()

    @property
    def people(self) -> set[PlayerId]:
        """Everyone who had a seat, or was in a team."""
        in_teams = (
            person for turn in self.played for team in turn.members.values() for person in team
        )
        return {*self.seats, *self.seated, *in_teams}


class PlayedTurn(msgspec.Struct, frozen=True):
    """A closed turn, with what every question asks of it worked out once."""

    table: PlayedTable
    turn: Turn
    day: date  # on which its sitting began
    # No adult's dial is in what follows.
    counted: Turn  # but an adult protagonist's, by which the guesses are judged
    felt: int | None
    guesses: tuple[int, ...]
    dials: tuple[int, ...]  # the guesses and the protagonist's; none in a void turn

    @classmethod
    def of(cls, table: PlayedTable, turn: Turn, adults: Collection[PlayerId] = ()) -> "PlayedTurn":
        day, counted = table.session.day_of(turn.at), without_guesses_of(turn, adults)
        guessed = tuple(guesses(counted))
        if turn.protagonist in adults:
            return cls(table, turn, day, counted, None, guessed, guessed)
        return cls(table, turn, day, counted, turn.mood, guessed, tuple(set_dials(counted)))

    @property
    def dial(self) -> Dial:
        return self.table.setup.dial


class PlayedMatch(msgspec.Struct, frozen=True):
    """A Rat-a-Tat Cat match, as it stands."""

    session: Session
    sheet: ScoreSheet


class Participant(msgspec.Struct, frozen=True):
    """A player or a team in one session."""

    name: str | None  # None once erased
    group: GroupId | None
    is_team: bool


@dataclass(frozen=True)
class History:
    sessions: tuple[Session, ...] = ()  # oldest first, like everything here
    tables: tuple[PlayedTable, ...] = ()
    turns: tuple[PlayedTurn, ...] = ()  # void ones too
    matches: tuple[PlayedMatch, ...] = ()
    participants: Mapping[SessionId, Mapping[PlayerId, Participant]] = field(default_factory=dict)
    given_words: Mapping[PlayerId, int] = field(default_factory=dict)
    notes: Notes = field(default_factory=dict)
    cards: Mapping[CardId, Card] = field(default_factory=dict)
    groups: Mapping[GroupId, str] = field(default_factory=dict)
    class_lists: Mapping[GroupId, Mapping[PlayerId, str]] = field(default_factory=dict)
    all_names: frozenset[str] = frozenset()  # of everyone in the data, with their former ones
    adults: frozenset[PlayerId] = frozenset()
    guesses_only: frozenset[PlayerId] = frozenset()
    some_turns_only: bool = False  # narrowed to a theme or a dial
    damaged: frozenset[GameId] = frozenset()  # left out in reading
    set_aside: Text | None = None  # which names them

    @cached_property
    def scored(self) -> list[PlayedTurn]:
        return [each for each in self.turns if each.turn.scores]

    @property
    def with_points(self) -> bool:
        """Whether every scored turn had points. Only then is a guess called near or far."""
        return all(each.table.setup.scoring != "none" for each in self.scored)

    @property
    def of_a_pair(self) -> bool:
        return bool(self.tables) and all(table.setup.pair for table in self.tables)

    def card(self, turn: Turn) -> Card | None:
        return self.cards.get(turn.card or "")

    def note(self, played: PlayedTurn) -> str | None:
        return note_among(self.notes, played.table.game_id, played.turn.deals)

    def dials(self) -> list[Dial]:
        """List the dials with a scored turn, the most played first, each in its latest wording."""
        return [*self._dials]

    @cached_property
    def _dials(self) -> list[Dial]:
        turns: Counter[tuple[str, ...]] = Counter()
        by_table = Counter(each.table.game_id for each in self.scored)
        for table in reversed(self.tables):
            turns[table.dial_identity] += by_table[table.game_id]
        latest = {table.dial_identity: table.setup.dial for table in self.tables}
        return [latest[identity] for identity, count in turns.most_common() if count]

    def screen_names(self, session: SessionId, language: Language) -> dict[PlayerId, str]:
        return self.names_of(self.participants[session], language)

    def names_of(
        self, people: Mapping[PlayerId, Participant], language: Language
    ) -> dict[PlayerId, str]:
        """Name people as the game did: told apart from their whole group, absent or not."""
        in_groups = {p: each.name for p, each in people.items() if each.name and each.group}
        for group in {each.group for each in people.values() if each.group}:
            in_groups |= self.class_lists[group]
        names = {player: each.name for player, each in people.items()} | in_groups
        short = short_names(dict(sorted(in_groups.items())), self.given_words)
        labels = screen_names(dict(sorted(names.items())), short, language)
        return {player: labels[player] for player in people}

    def of_sessions(self, sessions: Iterable[Session]) -> "History":
        ids = {session.id for session in sessions}
        return replace(
            self,
            sessions=tuple(each for each in self.sessions if each.id in ids),
            tables=tuple(each for each in self.tables if each.session.id in ids),
            turns=tuple(each for each in self.turns if each.table.session.id in ids),
            matches=tuple(each for each in self.matches if each.session.id in ids),
        )

    def with_player(self, player: PlayerId) -> "History":
        """Keep the games in which someone had a seat."""
        tables = {t.game_id: t for t in self.tables if player in t.people}
        matches = tuple(each for each in self.matches if player in each.sheet.players)
        theirs = {each.session.id for each in tables.values()} | {m.session.id for m in matches}
        return replace(
            self.of_sessions(each for each in self.sessions if each.id in theirs),
            tables=tuple(tables.values()),
            turns=tuple(each for each in self.turns if each.table.game_id in tables),
        )

    def between(self, since: date | None, until: date | None) -> "History":
        """Keep the turns of these days, and the sessions that began or went on in them."""
        days = since or date.min, until or date.max
        if days[0] <= self._days[0] and self._days[1] <= days[1]:
            return self
        turns = tuple(each for each in self.turns if days[0] <= each.day <= days[1])
        went_on = {each.table.session.id for each in turns}
        sessions = [
            s for s in self.sessions if s.id in went_on or days[0] <= s.first_day <= days[1]
        ]
        return replace(self.of_sessions(sessions), turns=turns)

    @cached_property
    def _days(self) -> tuple[date, date]:
        days = {*(each.day for each in self.turns), *(each.first_day for each in self.sessions)}
        return min(days, default=date.max), max(days, default=date.min)

    def narrowed(
        self, *, table: int | None = None, theme: str | None = None, dial: Dial | None = None
    ) -> "History":
        if table is None and theme is None and dial is None:
            return self
        tables = {
            each.game_id: each
            for each in self.tables
            if table in (None, each.number)
            and (dial is None or dial.identity == each.dial_identity)
        }
        turns = (
            each
            for each in self.turns
            if each.table.game_id in tables
            and (theme is None or ((card := self.card(each.turn)) and card.theme == theme))
        )
        some = self.some_turns_only or theme is not None or dial is not None
        return replace(
            self, tables=tuple(tables.values()), turns=tuple(turns), some_turns_only=some
        )
