"""The turns most worth talking about. They carry no player, so no name can slip out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from core.feeling.deck import CardId
from core.feeling.dial import Dial
from core.feeling.state import Game, Turn
from core.review.history import History
from core.review.moods import guesses, spread

DEBRIEF_TURNS = 3


@dataclass(frozen=True)
class DebriefTurn:
    table: int
    number: int
    at: float
    card: CardId | None
    dial: Dial
    mood: int  # the protagonist's
    guesses: tuple[tuple[int, int], ...]  # each mood with its count, the commonest first
    spread: float

    @property
    def guess_count(self) -> int:
        return sum(count for _, count in self.guesses)

    @property
    def other_view(self) -> int | None:
        """The commonest guess that differs from the protagonist's mood; of equals, the furthest."""
        others = (each for each in self.guesses if each[0] != self.mood)
        ranked = sorted(others, key=lambda each: (-each[1], -self.dial.steps(self.mood, each[0])))
        return ranked[0][0] if ranked else None


def debrief_turns(games: Iterable[Game]) -> list[DebriefTurn]:
    """Choose up to three turns of a session. Give its games in table order."""
    return _most_spread(
        (table, game.setup.dial, turn)
        for table, game in enumerate(games, start=1)
        for turn in game.played
    )


def widest_turns(history: History, limit: int = DEBRIEF_TURNS) -> list[DebriefTurn]:
    """Choose a history's turns whose dials lie furthest apart."""
    return _most_spread(
        ((each.table.number, each.dial, each.turn) for each in history.turns), limit
    )


def _most_spread(
    turns: Iterable[tuple[int, Dial, Turn]], limit: int = DEBRIEF_TURNS
) -> list[DebriefTurn]:
    """Choose the (table, dial, turn) whose dials lie furthest apart, each card only once."""
    candidates = [
        DebriefTurn(
            table,
            turn.number,
            turn.at,
            turn.card,
            dial,
            turn.mood,
            tuple(Counter(sorted(guessed)).most_common()),
            spread(turn, dial),
        )
        for table, dial, turn in turns
        if turn.mood is not None and (guessed := guesses(turn))
    ]
    chosen: list[DebriefTurn] = []
    for candidate in sorted(candidates, key=_worth, reverse=True):
        if len(chosen) == limit:
            break
        if candidate.card is None or all(each.card != candidate.card for each in chosen):
            chosen.append(candidate)
    return chosen


def _worth(turn: DebriefTurn) -> tuple[bool, bool, float, int, float]:
    # A lone guess reaches the widest spread too easily, and showing it points at one child.
    around = turn.spread / len(turn.dial)  # as a part of the ring, or large dials would always win
    return turn.spread > 0, turn.guess_count > 1, around, turn.guess_count, turn.at
