"""95% intervals. The dials of one turn share a story, so each is taken over turns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean

_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def change_since(self, earlier: "Estimate") -> int:
        """1 or -1 if the interval of the difference leaves out zero (Newcombe's method), else 0."""
        rise = self.value - earlier.value
        if rise > math.hypot(self.value - self.low, earlier.high - earlier.value) + 1e-9:
            return 1
        if -rise > math.hypot(self.high - self.value, earlier.value - earlier.low) + 1e-9:
            return -1
        return 0


def share(turns: Sequence[tuple[int, int]]) -> Estimate:
    """Estimate a share from each turn's (hits, tries).

    The interval is Wilson's, at an effective number of tries that follows from how much the turns
    differ. That lies between the number of turns, when a table guesses as one, and that of tries.
    """
    count, tries = len(turns), sum(tried for _, tried in turns)
    value = sum(hits for hits, _ in turns) / tries
    if count < 2:
        return Estimate(value, 0, 1)
    squares = sum((hits - value * tried) ** 2 for hits, tried in turns)
    variance = count / (count - 1) * squares / tries**2
    effective = value * (1 - value) / variance if variance > 1e-12 else count
    weight = _student_t(count - 1) ** 2 / min(tries, max(count, effective))
    centre = (value + weight / 2) / (1 + weight)
    margin = math.sqrt(weight * value * (1 - value) + weight**2 / 4) / (1 + weight)
    return Estimate(value, max(0, centre - margin), min(1, centre + margin))


def jackknife(value: float, without_each: Sequence[float]) -> Estimate:
    """Estimate an interval from a figure and what it becomes without each turn."""
    degrees, centre = len(without_each) - 1, fmean(without_each)
    variance = fmean([(each - centre) ** 2 for each in without_each])
    margin = _student_t(degrees) * math.sqrt(degrees * variance)
    return Estimate(value, value - margin, value + margin)


def mean(estimates: Sequence[Estimate]) -> Estimate:
    """Average independent estimates."""
    count = len(estimates)
    value = sum(each.value for each in estimates) / count
    below = math.hypot(*(each.value - each.low for each in estimates)) / count
    above = math.hypot(*(each.high - each.value for each in estimates)) / count
    return Estimate(value, value - below, value + above)


def _student_t(degrees: int) -> float:
    """Find t's 97.5% point by Fisher's expansion: within 0.04 from two degrees up."""
    z = _Z
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / float(degrees) ** power for power, term in enumerate(terms))
