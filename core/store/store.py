"""A data folder, opened: the one way to read and change what is kept."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from core.engine.refusal import Refusal
from core.engine.rules import Command, Event, Rules, State
from core.store.copies import Copies
from core.store.database import Database, rows_written
from core.store.erasure import DueErasures, erased_so_far
from core.store.file import plain
from core.store.folder_lock import FolderLock
from core.store.holdings import count_commit
from core.store.log import GameId, Replayed, replay_game
from core.store.scrubbing import scrub_copies
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import Request, UnitOfWork

GAMES_IN_MEMORY = 512

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Change:
    """What a commit changed."""

    games: frozenset[GameId]  # whose logs grew
    shared_rows: bool  # whether any screen may have to read its names or settings again
    restored: bool = False  # the file was replaced, so any game may be another


class Store:
    """The database, with the games in play kept in memory. A process opens one a folder.

    A server passes the `lock` that it holds on the folder.
    """

    def __init__(self, folder: Path, lock: FolderLock | None = None) -> None:
        self._database = Database(folder, lock)
        self.folder = folder
        self.path = self._database.path
        self.revision = 0  # goes up with every change
        self.rows_revision = 0  # and this with every one that does more than add events
        self.subscribers: list[Callable[[Change], None]] = []  # called in the committing thread
        self.copies = Copies(folder)
        self.damaged: frozenset[GameId] = frozenset()  # the games known to be so
        self._games: OrderedDict[GameId, Replayed] = OrderedDict()
        self._lock = threading.RLock()
        self._writing = False
        self._due = DueErasures(folder)
        if self._database.was_updated:  # earlier versions left erased names in some copies
            with self.read() as db:
                self._due.note(erased_so_far(db))

    def read(self) -> AbstractContextManager[sa.Connection]:
        """Open one consistent snapshot of what is committed."""
        return self._database.transaction("BEGIN")

    def game(self, rules: Rules[State, Command, Event], game_id: GameId) -> State:
        """Get a game as last committed. One that is in memory waits for no commit."""
        replayed = self._games.get(game_id) or self._load(rules, game_id)
        state: State = replayed.state
        return state

    @contextmanager
    def unit_of_work(self, *, shared_rows: bool = True) -> Iterator[UnitOfWork]:
        """Open a transaction. It is durable once the block is left; an exception undoes it all.

        `shared_rows=False` promises that the rooms need not read their rows again because of it.
        """
        with self._lock:
            if self._writing:
                raise RuntimeError("an action is one unit of work: pass the open one on")
            self._writing = True
            try:
                with ExitStack() as noted, self._database.transaction("BEGIN IMMEDIATE") as db:
                    work, rows_before = UnitOfWork(db, self._games), rows_written(db)
                    yield work
                    if wrote := rows_written(db) - rows_before:
                        count_commit(plain(db))
                    noted.enter_context(self._due.noted_unless_refused(work.erasures))
            finally:
                self._writing = False
            if wrote:
                self._remember(work)
                self.rows_revision += wrote != work.events_added
                self._publish(Change(frozenset(work.changed), shared_rows))
        if work.erasures:
            self.scrub_if_due()

    def run(
        self,
        action: Callable[Concatenate[UnitOfWork, _Arguments], _Result],
        /,
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """Do an action in a unit of work of its own."""
        with self.unit_of_work() as work:
            return action(work, *args, **kwargs)

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """Open a unit of work that changes rows alone."""
        with self.unit_of_work() as work:
            yield work.db

    def send(self, rules: Rules[State, Command, Event], game_id: GameId, command: Command) -> State:
        """Commit one command, and return the game after it."""
        with self.unit_of_work(shared_rows=False) as work:
            return work.send(rules, game_id, command)

    def send_each(self, commands: Iterable[Request]) -> list[Refusal | None]:
        """Commit unrelated commands and actions at once, and return each one's refusal, if any.

        Whoever changes a room's rows this way has that room read again.
        """
        with self.unit_of_work(shared_rows=False) as work:
            return work.send_each(commands)

    def scrub_if_due(self) -> None:
        """Take what was erased out of the file's bytes, and out of every copy."""
        try:
            with self.copies.lock:
                with self._lock:
                    if not (due := self._due.read()):
                        return
                    self._database.scrub()
                scrub_copies(self.folder, self.read, list(due.values()))  # play goes on meanwhile
                self._due.forget(due)
        except Refusal as refusal:  # its own words would say that nothing was saved
            raise Refusal("store.not_scrubbed") from refusal

    @contextmanager
    def file_released(self) -> Iterator[None]:
        """Hold all changes back and let go of the file, so that the block may replace it."""
        with self.copies.lock, self._lock:
            self.close()
            self._games.clear()
            yield
            self.rows_revision += 1
            self._publish(Change(frozenset(), shared_rows=True, restored=True))

    def close(self) -> None:
        """Let go of the file. The next transaction opens it again."""
        self._database.close()

    def _load(self, rules: Rules[State, Command, Event], game_id: GameId) -> Replayed:
        """Replay a game into memory, unless another thread did so while this one waited."""
        with self._lock:
            if game_id not in self._games:
                try:
                    with self.read() as db:
                        self._games[game_id] = replay_game(db, rules, game_id)
                except DamagedGame:
                    self.damaged |= {game_id}
                    raise
                if len(self._games) > GAMES_IN_MEMORY:
                    self._games.popitem(last=False)
            return self._games[game_id]

    def _remember(self, work: UnitOfWork) -> None:
        """Bring the games in memory up to date. Old ones that an action touched stay out."""
        for game_id in work.changed.keys() & self._games.keys():
            self._games[game_id] = work.changed[game_id]
            self._games[game_id].command_ids.update(work.command_ids[game_id])
            self._games.move_to_end(game_id)
        for game_id in work.deleted | work.reworded:
            self._games.pop(game_id, None)
        self.damaged -= work.deleted

    def _publish(self, change: Change) -> None:
        self.revision += 1
        for subscriber in tuple(self.subscribers):
            subscriber(change)
