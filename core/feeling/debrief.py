"""The turns most worth talking about. They carry no player, so no name can slip out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

from core.feeling.moods import guesses, set_dials, spread
from core.feeling.state import Game, Turn
from core.packs.deck import CardId
from core.packs.dial import Dial
from core.store.sittings import SittingStart

DEBRIEF_TURNS = 3

TurnToWeigh = tuple[int, date, Dial, Turn, Sequence[int]]  # first the table, last the dials set


@dataclass(frozen=True)
class DebriefTurn:
    table: int
    number: int
    day: date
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
    """Choose up to three turns of a session in play. Give its games in table order."""
    return most_spread(
        (table, SittingStart.here(turn.at).day_of(turn.at), game.setup.dial, turn, set_dials(turn))
        for table, game in enumerate(games, start=1)
        for turn in game.played
    )


def most_spread(turns: Iterable[TurnToWeigh], limit: int = DEBRIEF_TURNS) -> list[DebriefTurn]:
    """Choose the guessed turns with the most different feelings, each card only once."""
    guessed = (each for each in turns if len(each[-1]) > 1)
    chosen: list[DebriefTurn] = []
    for table, day, dial, turn, dials in sorted(guessed, key=_worth, reverse=True):
        if len(chosen) == limit:
            break
        is_new = turn.card is None or all(each.card != turn.card for each in chosen)
        if is_new and turn.mood is not None:
            counts, apart = tuple(Counter(sorted(guesses(turn))).most_common()), spread(dials, dial)
            chosen.append(
                DebriefTurn(table, turn.number, day, turn.card, dial, turn.mood, counts, apart)
            )
    return chosen


def _worth(candidate: TurnToWeigh) -> tuple[int, bool, float, int, float]:
    *_, dial, turn, dials = candidate
    around = spread(dials, dial) / len(dial)  # as a part of the ring, or large dials always win
    # A lone guess reaches the widest spread too easily, and showing it points at one child.
    return len(set(dials)), len(dials) > 2, around, len(dials), turn.at
