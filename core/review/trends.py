"""Session by session, for a whole group. No figure here is about one child."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cached_property, lru_cache
from itertools import chain
from math import comb
from statistics import harmonic_mean
from typing import Literal, TypeVar

from core.feeling.scoring import points_for
from core.feeling.state import Turn
from core.packs.dial import Dial
from core.review import intervals
from core.review.chance import CHANCE_TURNS, Guessed, lead_over_chance, pairs_by_chance
from core.review.history import PlayedTurn
from core.review.intervals import Estimate
from core.store.sessions import SessionId

MIN_SESSIONS = 3
MIN_TURNS = 5  # in the earlier sessions together, and in the later ones
SAMPLE_TURNS = 3  # a session needs these and `SAMPLE_DIALS` for an estimate of its vocabulary
SAMPLE_DIALS = 20
_MOST_LENGTH_RATIO = 1.25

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

    @cached_property
    def dial_count(self) -> int:
        return sum(len(each.dials) for each in self.played)

    @property
    def guess_count(self) -> int:
        return sum(len(each.guesses) for each in self.played)

    @cached_property
    def guessed(self) -> list[Guessed]:
        return [
            (mood, each.guesses) for each in self.played if (mood := each.turn.mood) is not None
        ]

    @cached_property
    def by_chance(self) -> dict[Closeness, float]:
        """How many of its guesses luck would make of each kind."""
        counts = dict.fromkeys(CLOSENESS, 0.0)
        for (mood, guess), count in pairs_by_chance(self.guessed).items():
            counts[closeness(self.dial.steps(mood, guess))] += count
        return counts

    @cached_property
    def variety(self) -> Estimate | None:
        """Its `vocabulary`, if it is long enough for one."""
        if len(self.played) < SAMPLE_TURNS or self.dial_count < SAMPLE_DIALS:
            return None
        return vocabulary([each.dials for each in self.played])

    @cached_property
    def exact(self) -> list[tuple[int, int]]:
        """Each turn's exact guesses, with all its guesses."""
        return [(guesses.count(mood), len(guesses)) for mood, guesses in self.guessed]


def sittings(turns: Iterable[PlayedTurn]) -> list[Sitting]:
    """Gather turns into sittings. A group's paper sheets of one date share a start, and are one."""
    found: dict[tuple[date, datetime, tuple[str, ...]], list[PlayedTurn]] = defaultdict(list)
    starts: dict[SessionId, datetime] = {}
    for each in turns:
        session = each.table.session
        if session.id not in starts:
            starts[session.id] = session.local_time(session.started_at).replace(tzinfo=None)
        if each.guesses:
            found[each.day, starts[session.id], each.table.dial_identity].append(each)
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
    by_steps = Counter([score.steps for turn in turns for score in turn.scores])
    counts: Counter[Closeness] = Counter()
    for steps, count in by_steps.items():
        if steps is not None:
            counts[closeness(steps, with_points=with_points)] += count
    return counts


def exact_share(some: Iterable[Sitting]) -> Estimate:
    return intervals.share([turn for each in some for turn in each.exact])


def with_chance(some: Iterable[Sitting]) -> list[Sitting]:
    """Keep the sittings that are long enough to have a chance level."""
    return [each for each in some if len(each.played) >= CHANCE_TURNS]


def by_chance(some: Iterable[Sitting], kinds: Sequence[Closeness] = ("exact",)) -> float | None:
    """The share of guesses that luck would make of these kinds, in the sittings `with_chance`."""
    if not (long_enough := with_chance(some)):
        return None
    hits = sum(each.by_chance[kind] for each in long_enough for kind in kinds)
    return hits / sum(each.guess_count for each in long_enough)


def beyond_chance(some: Iterable[Sitting]) -> Estimate:
    """The share of exact guesses less that of chance. Give only sittings `with_chance`."""
    return lead_over_chance([each.guessed for each in some])


def alike_in_length(one: Sequence[Sitting], other: Sequence[Sitting]) -> bool:
    """Whether two sets of sittings have about as many turns each, so that vocabulary compares.

    A turn's dials resemble each other, so few turns show few moods, however many dials they have.
    """
    lengths = [harmonic_mean([len(each.played) for each in some]) for some in (one, other)]
    return round(max(lengths) / min(lengths), 6) <= _MOST_LENGTH_RATIO


def vocabulary(turns: Sequence[Sequence[int]]) -> Estimate:
    """How many different moods to expect among `SAMPLE_DIALS` dials. Give each turn's dials.

    A longer session shows more moods by its length alone, so sessions are compared at one size.
    """
    counts = Counter(chain.from_iterable(turns))
    total = counts.total()

    def without(dials: Sequence[int]) -> float:
        left = total - len(dials)
        return sum([_drawn(count - dials.count(mood), left) for mood, count in counts.items()])

    found = intervals.jackknife(without(()), [without(dials) for dials in turns])
    return found.within(1, SAMPLE_DIALS)


@lru_cache(maxsize=8192)
def _drawn(count: int, total: int) -> float:
    """The chance that a sample has a mood which `count` of `total` dials show."""
    sample = min(SAMPLE_DIALS, total)
    return 1 - comb(total - count, sample) / comb(total, sample)
