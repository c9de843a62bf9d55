"""Points for one turn, each with its reason."""

from collections.abc import Mapping, Sequence
from typing import Literal

import msgspec

from core.engine.rules import PlayerId
from core.feeling.roles import Roles
from core.packs.dial import Dial

POINTS_BY_STEPS = (5, 3, 1)

Dials = Mapping[PlayerId, int | None]  # None is a pass
Reason = Literal["exact", "near", "far", "passed", "protagonist", "too_easy"]


class Score(msgspec.Struct, frozen=True):
    player: PlayerId | None  # None in a show of hands
    mood: int | None
    steps: int | None  # None for a pass and for the protagonist
    points: int
    reason: Reason


def points_for(steps: int) -> int:
    return POINTS_BY_STEPS[steps] if steps < len(POINTS_BY_STEPS) else 0


def points_by_player(scores: Sequence[Score]) -> dict[PlayerId, int]:
    return {score.player: score.points for score in scores if score.player is not None}


def score_turn(
    dial: Dial, players: Sequence[PlayerId], roles: Roles, dials: Dials, hands: Sequence[int] = ()
) -> tuple[Score, ...]:
    """Score each player, in seat order. There are no scores if the protagonist passed.

    With a show of `hands`, those who have no dial come last and nameless.
    """
    felt = dials.get(roles.protagonist)
    if felt is None:
        return ()
    moods: list[tuple[PlayerId | None, int | None]] = [
        (player, dials.get(player)) for player in players if player in dials or not hands
    ]
    moods += [(None, mood) for mood, count in enumerate(hands) for _ in range(count)]
    moods += [(None, None)] * (len(players) - len(moods))
    guesses = [mood for player, mood in moods if player != roles.protagonist and mood is not None]
    all_alike = len(guesses) >= 2 and set(guesses) == {felt} and not hands

    def score(player: PlayerId | None, mood: int | None) -> Score:
        if player == roles.protagonist:
            best = max((points_for(dial.steps(felt, guess)) for guess in guesses), default=0)
            return Score(player, felt, None, best, "protagonist")
        if mood is None:
            return Score(player, None, None, 0, "passed")
        if all_alike and player == roles.storyteller:
            return Score(player, felt, 0, 0, "too_easy")
        steps = dial.steps(felt, mood)
        points = points_for(steps)
        reason: Reason = "exact" if steps == 0 else "near" if points else "far"
        return Score(player, mood, steps, points, reason)

    return tuple(score(player, mood) for player, mood in moods)
