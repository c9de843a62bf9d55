"""What all games have in common: the shape of their rules, and ranking."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from random import Random, SystemRandom
from typing import Any, Generic, TypeVar

import msgspec

PlayerId = int
GameKind = str  # as sessions store it; `core.game_list` lists them

State = TypeVar("State")
Command = TypeVar("Command")
Event = TypeVar("Event")


class Tagged(msgspec.Struct, frozen=True, tag=True, omit_defaults=True):
    """A command or an event. An event's class name, fields and defaults are its stored format."""


@dataclass(frozen=True)
class Moment:
    """Time and chance, handed to the rules so that they stay pure."""

    now: float
    random: Random


def this_moment() -> Moment:
    return Moment(time.time(), SystemRandom())


@dataclass(frozen=True)
class Rules(Generic[State, Command, Event]):
    """A game as the store sees it.

    `decide` raises a `Refusal` or returns events. `evolve` never refuses and uses neither
    time nor chance, so a log replays to the same game for ever.
    """

    kind: GameKind
    event_type: Any
    initial: State
    decide: Callable[[State, Command, Moment], Sequence[Event]]
    evolve: Callable[[State, Event], State]
    is_over: Callable[[State], bool]

    def replay(self, events: Iterable[Event]) -> State:
        return reduce(self.evolve, events, self.initial)

    def play(self, state: State, command: Command, moment: Moment) -> tuple[State, list[Event]]:
        events = list(self.decide(state, command, moment))
        return reduce(self.evolve, events, state), events


def ranks(sort_keys: Mapping[PlayerId, tuple[float, ...]]) -> dict[PlayerId, int]:
    """Rank players by their keys. The lowest is first, and ties run 1, 1, 3."""
    ordered = sorted(sort_keys.values())
    return {player: ordered.index(key) + 1 for player, key in sort_keys.items()}
