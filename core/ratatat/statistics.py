"""Each player's statistics over past matches, and what stood out in one."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.engine.rules import PlayerId
from core.ratatat.sheet import ScoreSheet


@dataclass
class PlayerStatistics:
    matches: int = 0  # finished ones
    wins: int = 0  # shared wins too
    hands: int = 0
    points: int = 0
    knocks: int = 0
    knocks_won: int = 0  # the knocker had the lowest hand, alone or not

    @property
    def average_hand(self) -> float | None:
        return self.points / self.hands if self.hands else None


def player_records(
    sheets: Iterable[ScoreSheet], merged: Mapping[PlayerId, PlayerId] | None = None
) -> dict[PlayerId, PlayerStatistics]:
    """Sum up each player's matches. A player that is `merged` counts for the one that it maps to.

    Hands and knocks count from every round played; wins only from finished matches.
    """
    records: defaultdict[PlayerId, PlayerStatistics] = defaultdict(PlayerStatistics)

    def of(player: PlayerId) -> PlayerStatistics:
        return records[(merged or {}).get(player, player)]

    for sheet in sheets:
        if winners := sheet.winners:
            for player in sheet.players:
                of(player).matches += 1
                of(player).wins += player in winners
        for line in sheet.lines:
            for player, points in line.held.items():
                of(player).hands += 1
                of(player).points += points
            knocker = line.entry.knocker
            if knocker is not None and knocker in line.held and not line.missing:
                of(knocker).knocks += 1
                of(knocker).knocks_won += knocker in line.winners
    return dict(records)


class Feat(NamedTuple):
    kind: Literal["lowest_hand", "most_rounds", "best_knocker"]
    players: tuple[PlayerId, ...]
    figure: int


def feats(sheet: ScoreSheet) -> list[Feat]:
    """List who had the lowest hand, won the most rounds, and knocked rightly most often."""
    hands = [each for line in sheet.lines for each in line.held.items()]
    if not hands:
        return []
    lowest = min(hand for _, hand in hands)
    found = [Feat("lowest_hand", tuple({p: 0 for p, hand in hands if hand == lowest}), lowest)]
    wins = [(player, line) for line in sheet.lines for player in line.winners]
    rounds = Counter(player for player, _ in wins)
    knocks = Counter(player for player, line in wins if player == line.entry.knocker)
    if (most := max(rounds.values(), default=0)) > 1:
        found.append(Feat("most_rounds", tuple(p for p in rounds if rounds[p] == most), most))
    if most := max(knocks.values(), default=0):
        found.append(Feat("best_knocker", tuple(p for p in knocks if knocks[p] == most), most))
    return found
