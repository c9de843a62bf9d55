"""The one way to change a game: decide, commit, and only then answer."""

import time
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import SystemRandom
from typing import Any

from core.refusal import Refusal
from core.rules import Command, Event, Moment, Rules, State
from core.store.database import Database
from core.store.log import GameId, event_row, read_log
from core.store.schema import events, games

CACHED_GAMES = 512


def this_moment() -> Moment:
    return Moment(time.time(), SystemRandom())


@dataclass(frozen=True)
class Order:
    """A command for one game. Sent again with the same `id`, it counts once."""

    rules: Rules[Any, Any, Any]
    game: GameId
    command: object
    id: str | None = None


@dataclass
class _Live:
    state: Any
    length: int
    command_ids: set[str] = field(default_factory=set)


class Door:
    """Games in play are kept in memory, so a command costs the same however full the file is."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._live: OrderedDict[GameId, _Live] = OrderedDict()

    def state(self, rules: Rules[State, Command, Event], game: GameId) -> State:
        """As last committed. A game in memory is read without waiting for any commit."""
        live = self._live.get(game)
        if live is None:
            with self._database.write_lock:
                live = self._load(rules, game)
        state: State = live.state
        return state

    def send(
        self,
        rules: Rules[State, Command, Event],
        game: GameId,
        command: Command,
        command_id: str | None = None,
    ) -> State:
        self.send_together([Order(rules, game, command, command_id)])
        return self.state(rules, game)

    def send_together(self, orders: Sequence[Order]) -> None:
        """All or none: the first refusal is raised."""
        self._commit(orders, all_or_none=True)

    def send_each(self, orders: Sequence[Order]) -> list[Refusal | None]:
        """Unrelated orders that share one commit; each has its own answer."""
        return self._commit(orders, all_or_none=False)

    def forget(self) -> None:
        """Drop what is in memory, after games were deleted or the file was replaced."""
        with self._database.write_lock:
            self._live.clear()

    def _commit(self, orders: Sequence[Order], *, all_or_none: bool) -> list[Refusal | None]:
        moment = this_moment()
        answers: list[Refusal | None] = []
        drafts: dict[GameId, _Live] = {}  # `command_ids` holds only the new ones
        rows: list[dict[str, Any]] = []
        with self._database.write_lock:
            for order in orders:
                try:
                    rows += self._draft(order, drafts, moment)
                    answers.append(None)
                except Refusal as refusal:
                    if all_or_none:
                        raise
                    answers.append(refusal)
            if rows:
                self._write(rows, drafts, {order.game: order.rules for order in orders})
        if rows:
            self._database.announce(drafts.keys())
        return answers

    def _draft(
        self, order: Order, drafts: dict[GameId, _Live], moment: Moment
    ) -> list[dict[str, Any]]:
        live = self._load(order.rules, order.game)
        draft = drafts.get(order.game) or _Live(live.state, live.length)
        if order.id in live.command_ids or order.id in draft.command_ids:
            return []
        state, happened = order.rules.play(draft.state, order.command, moment)
        rows = [
            event_row(order.game, number, order.id, event)
            for number, event in enumerate(happened, start=draft.length + 1)
        ]
        if rows:
            draft.state, draft.length = state, draft.length + len(rows)
            draft.command_ids.update([order.id] if order.id else [])
            drafts[order.game] = draft
        return rows

    def _write(
        self,
        rows: list[dict[str, Any]],
        drafts: dict[GameId, _Live],
        rules: dict[GameId, Rules[Any, Any, Any]],
    ) -> None:
        before = {game: self._load(rules[game], game) for game in drafts}
        with self._database.write_unannounced() as db:
            db.execute(events.insert(), rows)
            for game, draft in drafts.items():
                over = rules[game].is_over(draft.state)
                if over != rules[game].is_over(before[game].state):
                    db.execute(games.update().where(games.c.id == game).values(over=over))
        for game, draft in drafts.items():
            live = before[game]
            live.state, live.length = draft.state, draft.length
            live.command_ids |= draft.command_ids

    def _load(self, rules: Rules[Any, Any, Any], game: GameId) -> _Live:
        if game not in self._live:
            with self._database.read() as db:
                log = read_log(db, rules, game)
            command_ids = {command_id for command_id, _ in log if command_id}
            self._live[game] = _Live(rules.replay(event for _, event in log), len(log), command_ids)
            if len(self._live) > CACHED_GAMES:
                self._live.popitem(last=False)
        self._live.move_to_end(game)
        return self._live[game]
