"""Who does what in a turn."""

from collections.abc import Collection, Sequence
from enum import IntEnum

import msgspec

from core.engine.rules import PlayerId

NOBODY: PlayerId = 0  # holds the roles at a table that is still empty


class Step(IntEnum):
    """The steps that wait for someone. Showing, scoring and moving on share the last."""

    CARD = 1
    CHARACTER = 2
    PARTNER = 3
    STORY = 4
    DIALS = 5
    REVEAL = 6


class Roles(msgspec.Struct, frozen=True):
    """Who holds which role in one turn. Events store it."""

    protagonist: PlayerId
    caster: PlayerId  # says which character the protagonist is
    namer: PlayerId  # says who the other character is
    storyteller: PlayerId

    def holder(self, step: Step) -> PlayerId | None:
        """Whose step it is; the dials are everyone's."""
        return {
            Step.CARD: self.protagonist,
            Step.CHARACTER: self.caster,
            Step.PARTNER: self.namer,
            Step.STORY: self.storyteller,
            Step.REVEAL: self.protagonist,
        }.get(step)


def roles_for(protagonist: PlayerId, players: Sequence[PlayerId]) -> Roles:
    seat = players.index(protagonist) if players else 0
    left = [*players[seat + 1 :], *players[:seat]][:3] or [protagonist]
    if len(left) == 3:
        return Roles(protagonist, *left)
    return Roles(protagonist, left[0], left[0], left[-1])


def recast(roles: Roles, players: Sequence[PlayerId], step: Step) -> Roles:
    """Give the roles from `step` on to whoever now sits in those places. Earlier ones are done."""
    now = roles_for(roles.protagonist, players)
    return Roles(
        roles.protagonist,
        (roles if step > Step.CHARACTER else now).caster,
        (roles if step > Step.PARTNER else now).namer,
        (roles if step > Step.STORY else now).storyteller,
    )


def left_of(player: PlayerId, seats: Sequence[PlayerId], among: Collection[PlayerId]) -> PlayerId:
    """Find the next seat of those given. If `player` has left, their seat marks the place."""
    seat = seats.index(player)
    return next((p for p in (*seats[seat + 1 :], *seats[:seat]) if p in among), player)
