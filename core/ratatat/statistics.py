"""Each player's statistics over past matches."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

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
            for player, points in line.points.items():
                of(player).hands += 1
                of(player).points += points
            knocker = line.entry.knocker
            if knocker is not None and knocker in line.points and not line.missing:
                of(knocker).knocks += 1
                of(knocker).knocks_won += knocker in line.winners
    return dict(records)
