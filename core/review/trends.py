"""Session by session, for a whole group. No figure here is about one child."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple, dataclass
from datetime import date
from math import comb
from statistics import fmean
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

Closeness = Literal["exact", "near", "far", "other"]  # without points, "other" is near or far
CLOSENESS: tuple[Closeness, ...] = ("exact", "near", "far")

_Item = TypeVar("_Item")


@dataclass(frozen=True)
class Sitting:
    """A session's turns of one day that have a guess. They share a dial."""

    day: date
    played: tuple[PlayedTurn, ...]

    @property
    def dial(self) -> Dial:
        return self.played[0].dial

    @property
    def turns(self) -> list[Turn]:
        return [each.turn for each in self.played]

    @property
    def dial_count(self) -> int:
        return sum(len(set_dials(turn)) for turn in self.turns)


def sittings(turns: Iterable[PlayedTurn]) -> list[Sitting]:
    """Gather turns into sittings. A group's paper sheets of one date share a start, and are one."""
    found: dict[tuple[date, float, tuple[str, ...]], list[PlayedTurn]] = defaultdict(list)
    for each in turns:
        if guesses(each.turn):
            found[each.day, each.table.session.started_at, each.dial.identity].append(each)
    return [Sitting(day, tuple(theirs)) for (day, *_), theirs in sorted(found.items())]


def halves(items: Sequence[_Item]) -> tuple[Sequence[_Item], Sequence[_Item]]:
    """The earlier and the later half. One in the very middle belongs to neither."""
    half = len(items) // 2
    return items[:half], items[len(items) - half :]


def kinds_of_guess(*, with_points: bool) -> tuple[Closeness, ...]:
    return CLOSENESS if with_points else ("exact", "other")


def closeness(steps: int, *, with_points: bool = True) -> Closeness:
    """Call a guess exact, near or far. Near is whatever still scores, so it needs points."""
    if steps and not with_points:
        return "other"
    return "exact" if steps == 0 else "near" if points_for(steps) else "far"


def closeness_counts(turns: Iterable[Turn], *, with_points: bool = True) -> Counter[Closeness]:
    steps = (score.steps for turn in turns for score in turn.scores if score.steps is not None)
    return Counter(closeness(each, with_points=with_points) for each in steps)


def chance(dial: Dial) -> dict[Closeness, float]:
    """The shares that blind guessing would get."""
    counts = Counter(closeness(dial.steps(0, position)) for position in range(len(dial)))
    return {kind: counts[kind] / len(dial) for kind in CLOSENESS}


def exact_share(turns: Iterable[Turn]) -> Estimate:
    counts = (closeness_counts([turn]) for turn in turns)
    return intervals.share([(each["exact"], each.total()) for each in counts])


def exact_by_chance(some: Sequence[Sitting]) -> float:
    """The share of these guesses that blind guessing would get exactly, each on its own dial."""
    weights = [closeness_counts(each.turns).total() for each in some]
    return fmean([chance(each.dial)["exact"] for each in some], weights)


def beyond_chance(some: Sequence[Sitting]) -> Estimate:
    """The share of exact guesses on a scale from chance, 0, to all, 1. It compares across dials."""
    found, luck = exact_share(turn for each in some for turn in each.turns), exact_by_chance(some)
    return Estimate(*((share - luck) / (1 - luck) for share in astuple(found)))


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
