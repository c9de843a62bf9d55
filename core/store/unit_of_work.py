"""One transaction over rows and game commands."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import Any, Protocol

import msgspec
import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import Command, Event, Rules, State, this_moment
from core.store.erasure import Erasure
from core.store.log import GameId, Replayed, event_row, replay_game
from core.store.schema import events, games
from core.store.set_aside import DamagedGame


class Reader(Protocol):
    """A `Store`, which gives what is committed, or a `UnitOfWork`, which adds its own changes."""

    def read(self) -> AbstractContextManager[sa.Connection]: ...

    def game(self, rules: Rules[State, Command, Event], game_id: GameId) -> State: ...


def sound_games(
    reader: Reader, rules: Rules[State, Command, Event], game_ids: Iterable[GameId]
) -> dict[GameId, State]:
    """Get a session's games but for the damaged ones. If all are damaged, that is refused."""
    sound: dict[GameId, State] = {}
    damage = None
    for game_id in game_ids:
        try:
            sound[game_id] = reader.game(rules, game_id)
        except DamagedGame as refusal:
            damage = refusal
    if damage and not sound:
        raise damage
    return sound


class GameCommand(msgspec.Struct, frozen=True):
    """A command with the game that it is for. Sent again with the same `id`, it counts once."""

    rules: Rules[Any, Any, Any]
    game_id: GameId
    command: object
    id: str | None = None


Action = Callable[["UnitOfWork"], None]
Request = GameCommand | Action


class UnitOfWork:
    """What one action changes. Nobody else sees any of it until `Store` has committed it all."""

    def __init__(self, db: sa.Connection, in_memory: Mapping[GameId, Replayed]) -> None:
        self.db = db
        self.changed: dict[GameId, Replayed] = {}
        self.command_ids: defaultdict[GameId, set[str]] = defaultdict(set)
        self.deleted: set[GameId] = set()
        self.reworded: set[GameId] = set()  # whose stored events lost a name
        self.erasures: list[Erasure] = []  # which leave the file and its copies after the commit
        self.events_added = 0
        self._in_memory = in_memory
        self._replayed: dict[GameId, Replayed] = {}
        self.moment = this_moment()

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        yield self.db

    def game(self, rules: Rules[State, Command, Event], game_id: GameId) -> State:
        """Get a game as it stands after this unit's commands so far."""
        state: State = self._latest(rules, game_id).state
        return state

    def send(
        self, rules: Rules[State, Command, Event], game_id: GameId, *commands: Command
    ) -> State:
        """Play commands in order, and return the game after them. The first refusal is raised."""
        for command in commands:
            self._append(self._play(GameCommand(rules, game_id, command)))
        return self.game(rules, game_id)

    def send_each(self, commands: Iterable[Request]) -> list[Refusal | None]:
        """Do unrelated commands and actions in order, and return each one's refusal, if any."""
        refusals: list[Refusal | None] = []
        rows: list[dict[str, Any]] = []
        for command in commands:
            try:
                if isinstance(command, GameCommand):
                    rows += self._play(command)
                else:
                    self._append(rows)
                    rows = []
                    self._attempt(command)
                refusals.append(None)
            except Refusal as refusal:
                refusals.append(refusal)
        self._append(rows)
        return refusals

    def _attempt(self, action: Action) -> None:
        """Do an action. If it is refused halfway, what came before it stands."""
        changed = dict(self.changed)
        try:
            with self.db.begin_nested():
                action(self)
        except Refusal:
            self.changed = changed
            raise

    def _play(self, sent: GameCommand) -> list[dict[str, Any]]:
        """Apply a command in memory, and return the rows that its events need."""
        rules, before = sent.rules, self._latest(sent.rules, sent.game_id)
        new_ids = self.command_ids[sent.game_id]
        if sent.id in before.command_ids or sent.id in new_ids:
            return []
        state, happened = rules.play(before.state, sent.command, self.moment)
        if not happened:
            return []
        if sent.id:
            new_ids.add(sent.id)
        length = before.length + len(happened)
        self.changed[sent.game_id] = Replayed(state, length, before.command_ids)
        if (over := rules.is_over(state)) != rules.is_over(before.state):
            self.db.execute(games.update().where(games.c.id == sent.game_id).values(over=over))
        numbered = enumerate(happened, start=before.length + 1)
        return [event_row(sent.game_id, number, sent.id, event) for number, event in numbered]

    def _append(self, rows: Sequence[dict[str, Any]]) -> None:
        if rows:
            self.db.execute(events.insert(), rows)
            self.events_added += len(rows)

    def _latest(self, rules: Rules[Any, Any, Any], game_id: GameId) -> Replayed:
        if game_id in self.deleted:
            raise Refusal("store.no_such_game")
        for known in (self.changed, self._in_memory, self._replayed):
            if game_id in known:
                return known[game_id]
        self._replayed[game_id] = replay_game(self.db, rules, game_id)
        return self._replayed[game_id]
