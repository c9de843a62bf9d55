"""Who reads whom: how often one person guessed another's very feeling."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from math import exp, lgamma

from core.engine.rules import PlayerId
from core.review.outcomes import Guesses

Guessing = tuple[PlayerId, PlayerId]  # a guesser and a protagonist

ENOUGH_GUESSES = 10
_BY_CHANCE = 0.05  # of all pairs together


@dataclass(frozen=True)
class Readers:
    guesses: Counter[Guessing]
    exact: Counter[Guessing]

    def share(self, pair: Guessing) -> float | None:
        """Give the share of exact guesses, unless there are only a handful."""
        count = self.guesses[pair]
        return self.exact[pair] / count if count >= ENOUGH_GUESSES else None

    def standing_out(self) -> Guessing | None:
        """Find the pair with the highest share, if luck would seldom lift any pair that far."""
        shares = {pair: share for pair in self.guesses if (share := self.share(pair)) is not None}
        if not shares:
            return None
        best = max(shares, key=shares.__getitem__)
        luck = _at_least(
            self.exact[best], self.guesses[best], self.exact.total(), self.guesses.total()
        )
        return best if luck * len(shares) < _BY_CHANCE else None


def readers(
    guessed: Iterable[Guesses], person: Mapping[PlayerId, PlayerId], among: Collection[PlayerId]
) -> Readers:
    found = Readers(Counter(), Counter())
    for each in guessed:
        pair = (
            person.get(each.guesser, each.guesser),
            person.get(each.protagonist, each.protagonist),
        )
        if pair[0] in among and pair[1] in among:
            found.guesses[pair] += each.count
            found.exact[pair] += each.exact
    return found


def _at_least(hits: int, drawn: int, all_hits: int, of: int) -> float:
    """Find the chance of so many hits among guesses drawn at random from all (Fisher's test)."""

    def ways(chosen: int, among: int) -> float:
        return lgamma(among + 1) - lgamma(chosen + 1) - lgamma(among - chosen + 1)

    return sum(
        exp(ways(count, all_hits) + ways(drawn - count, of - all_hits) - ways(drawn, of))
        for count in range(hits, min(drawn, all_hits) + 1)
    )
