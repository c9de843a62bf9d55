"""Which moods were chosen and guessed. A pass is no mood, and a void turn has none."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import combinations

from msgspec.structs import replace

from core.engine.rules import PlayerId
from core.feeling.state import Turn
from core.packs.dial import Dial


def guesses(turn: Turn) -> list[int]:
    """The revealed guesses, in seat order."""
    return [s.mood for s in turn.scores if s.mood is not None and s.player != turn.protagonist]


def set_dials(turn: Turn) -> list[int]:
    """The revealed dials, the protagonist's too."""
    return [score.mood for score in turn.scores if score.mood is not None]


def without_guesses_of(turn: Turn, adults: Collection[PlayerId]) -> Turn:
    theirs = (
        each for each in turn.scores if each.player in adults and each.reason != "protagonist"
    )
    left_out = [*theirs] if adults else []
    return (
        replace(turn, scores=tuple(s for s in turn.scores if s not in left_out))
        if left_out
        else turn
    )


def mood_counts(
    turns: Iterable[Turn], adults: Collection[PlayerId] = ()
) -> tuple[Counter[int], Counter[int]]:
    """How often each mood was a protagonist's, and how often a guess, of anyone but `adults`."""
    chosen: Counter[int] = Counter()
    guessed: Counter[int] = Counter()
    for turn in turns:
        if turn.mood is not None:
            chosen[turn.mood] += turn.protagonist not in adults
            guessed.update(guesses(without_guesses_of(turn, adults)))
    return chosen, guessed


def spread(dials: Iterable[int], dial: Dial) -> float:
    """The mean number of steps between any two of a turn's dials."""
    return _spread(tuple(sorted(dials)), len(dial))


@lru_cache(maxsize=4096)  # a small table's dials fall the same way again and again
def _spread(dials: tuple[int, ...], size: int) -> float:
    steps = [min(b - a, size - b + a) for a, b in combinations(dials, 2)]
    return sum(steps) / len(steps) if steps else 0.0
