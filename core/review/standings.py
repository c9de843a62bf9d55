"""Who has won, over a group's evenings."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from itertools import permutations

from core.engine.rules import GameKind, PlayerId, ranks
from core.game_list import FEELING
from core.review.outcomes import GameOutcome, Placing
from core.store.sessions import Session

Outcomes = Iterable[tuple[Session, GameOutcome]]


@dataclass
class WinRecord:
    """One person's finished games. A shared win is a win, and a game that they left is lost."""

    games: Counter[GameKind] = field(default_factory=Counter)
    wins: Counter[GameKind] = field(default_factory=Counter)
    best: dict[GameKind, Placing] = field(default_factory=dict)
    wins_on: Counter[date] = field(default_factory=Counter)


@dataclass(frozen=True)
class Standings:
    tallies: dict[PlayerId, WinRecord]
    ahead: Counter[tuple[PlayerId, PlayerId]]  # how often the first finished ahead of the second
    days: list[date]  # in order
    games: int

    def ranks(self, among: Collection[PlayerId]) -> dict[PlayerId, int]:
        """Rank by wins, best first. Of equals, whoever needed fewer games is listed first."""
        places = ranks({player: (-self.tallies[player].wins.total(),) for player in among})
        in_order = sorted(among, key=lambda p: (places[p], self.tallies[p].games.total(), p))
        return {player: places[player] for player in in_order}


def standings(played: Outcomes, person: Mapping[PlayerId, PlayerId]) -> Standings:
    """Add up the finished games. Each merged player counts for their `person`."""
    tallies: defaultdict[PlayerId, WinRecord] = defaultdict(WinRecord)
    orders: Counter[tuple[tuple[PlayerId, int], ...]] = Counter()  # the same few come again
    days = set()
    for session, outcome in played:
        if not outcome.placings:
            continue
        kind, day = session.kind, session.last_day
        days.add(day)
        orders[tuple((person.get(p.player, p.player), p.rank) for p in outcome.placings)] += 1
        for each in outcome.placings:
            tally = tallies[person.get(each.player, each.player)]
            tally.games[kind] += 1
            if each.won:
                tally.wins[kind] += 1
                tally.wins_on[day] += 1
            best = tally.best.get(kind)
            if each.is_whole and (best is None or _is_better(each, best, kind)):
                tally.best[kind] = each
    ahead: Counter[tuple[PlayerId, PlayerId]] = Counter()
    for order, times in orders.items():
        for (one, own), (other, theirs) in permutations(order, 2):
            ahead[one, other] += times * (own < theirs)
    return Standings(dict(tallies), ahead, sorted(days), orders.total())


def one_time_guests(
    played: Outcomes, person: Mapping[PlayerId, PlayerId], members: Collection[PlayerId]
) -> set[PlayerId]:
    """Find those who are not of the group, and came on a single day."""
    days: defaultdict[PlayerId, set[date]] = defaultdict(set)
    for session, outcome in played:
        seen = {each.player for each in outcome.placings} or {
            player for each in outcome.guesses for player in (each.guesser, each.protagonist)
        }
        for player in seen.difference(members):
            days[person.get(player, player)].add(session.first_day)
    return {player for player, came in days.items() if len(came) == 1 and player not in members}


def _is_better(one: Placing, other: Placing, kind: GameKind) -> bool:
    """Matches differ in length, so they go by the round, and before those of unknown length."""
    if kind == FEELING:
        return one.points > other.points
    if one.rounds and other.rounds:
        return one.points * other.rounds < other.points * one.rounds
    return bool(one.rounds) or (not other.rounds and one.points < other.points)
