"""Points for one turn, each with its reason."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec

from core.feeling.dial import Dial
from core.feeling.roles import Roles
from core.rules import PlayerId

POINTS_BY_STEPS = (5, 3, 1)

Dials = Mapping[PlayerId, int | None]  # None is a pass
Reason = Literal["exact", "near", "far", "passed", "protagonist", "too_easy"]


class Score(msgspec.Struct, frozen=True):
    player: PlayerId
    mood: int | None
    steps: int | None  # None for a pass and for the protagonist
    points: int
    reason: Reason


def points_for(steps: int) -> int:
    return POINTS_BY_STEPS[steps] if steps < len(POINTS_BY_STEPS) else 0


def score_turn(
    dial: Dial, players: Sequence[PlayerId], roles: Roles, dials: Dials
) -> tuple[Score, ...]:
    """Score each player, in seat order. There are no scores if the protagonist passed."""
    felt = dials.get(roles.protagonist)
    if felt is None:
        return ()
    distances = {
        player: dial.steps(felt, guess)
        for player in players
        if player != roles.protagonist and (guess := dials.get(player)) is not None
    }
    all_alike = len(distances) >= 2 and not any(distances.values())

    def score(player: PlayerId) -> Score:
        if player == roles.protagonist:
            best = max(map(points_for, distances.values()), default=0)
            return Score(player, felt, None, best, "protagonist")
        if player not in distances:
            return Score(player, None, None, 0, "passed")
        if all_alike and player == roles.storyteller:
            return Score(player, felt, 0, 0, "too_easy")
        steps = distances[player]
        points = points_for(steps)
        reason: Reason = "exact" if steps == 0 else "near" if points else "far"
        return Score(player, dials[player], steps, points, reason)

    return tuple(map(score, players))
