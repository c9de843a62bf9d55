"""Session by session, for a whole group and on one dial. No figure here is about one child."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from math import comb
from typing import Literal, TypeVar

from core.feeling.dial import Dial
from core.feeling.scoring import points_for
from core.feeling.state import Turn
from core.review import intervals
from core.review.history import PlayedTurn
from core.review.intervals import Estimate
from core.review.moods import guesses, set_dials

MIN_SESSIONS = 3
MIN_TURNS = 5  # in a session
SAMPLE_DIALS = 20

Closeness = Literal["exact", "near", "far"]
CLOSENESS: tuple[Closeness, ...] = ("exact", "near", "far")

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Sitting:
    """A session's turns of one day that have a guess."""

    day: date
    turns: tuple[Turn, ...]

    @property
    def dial_count(self) -> int:
        return sum(len(set_dials(turn)) for turn in self.turns)


def sittings(turns: Iterable[PlayedTurn]) -> list[Sitting]:
    found: dict[tuple[date, float, int], list[Turn]] = defaultdict(list)
    for each in turns:
        if guesses(each.turn):
            session = each.table.session
            found[each.day, session.started_at, session.id].append(each.turn)
    return [Sitting(day, tuple(theirs)) for (day, *_), theirs in sorted(found.items())]


def halves(items: Sequence[_Item]) -> tuple[Sequence[_Item], Sequence[_Item]]:
    """The earlier and the later half. One in the very middle belongs to neither."""
    half = len(items) // 2
    return items[:half], items[len(items) - half :]


def closeness(steps: int) -> Closeness:
    """Call a guess exact, near or far. Near is whatever still scores."""
    return "exact" if steps == 0 else "near" if points_for(steps) else "far"


def closeness_counts(turns: Iterable[Turn]) -> Counter[Closeness]:
    return Counter(
        closeness(score.steps) for turn in turns for score in turn.scores if score.steps is not None
    )


def chance(dial: Dial) -> dict[Closeness, float]:
    """The shares that blind guessing would get."""
    counts = Counter(closeness(dial.steps(0, position)) for position in range(len(dial)))
    return {kind: counts[kind] / len(dial) for kind in CLOSENESS}


def exact_share(turns: Iterable[Turn]) -> Estimate:
    counts = (closeness_counts([turn]) for turn in turns)
    return intervals.share([(each["exact"], each.total()) for each in counts])


def vocabulary(turns: Sequence[Turn]) -> Estimate:
    """How many different moods to expect among `SAMPLE_DIALS` of these turns' dials.

    A longer session shows more moods by its length alone, so sessions are compared at one size.
    """
    by_turn = [Counter(set_dials(turn)) for turn in turns]
    counts = sum(by_turn, Counter())
    found = intervals.jackknife(_rarefied(counts), [_rarefied(counts - each) for each in by_turn])
    return Estimate(found.value, max(1, found.low), found.high)


def _rarefied(counts: Counter[int]) -> float:
    total = counts.total()
    drawn = min(SAMPLE_DIALS, total)
    return sum(1 - comb(total - count, drawn) / comb(total, drawn) for count in counts.values())
