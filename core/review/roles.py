"""Who has held which role."""

from collections import Counter, defaultdict
from typing import Literal, get_args

from core.feeling.state import Turn
from core.language import Language
from core.review.history import History
from core.rules import PlayerId

Role = Literal["protagonist", "caster", "namer", "storyteller"]
ROLES: tuple[Role, ...] = get_args(Role)
PAIR_ROLES: tuple[Role, ...] = ("protagonist", "storyteller")  # who also does the other two steps


def holders(turn: Turn) -> dict[Role, PlayerId]:
    """Say who held each role in a turn.

    A turn that was offered counts for its protagonist, even if it was called off.
    """
    if turn.voided:
        return {"protagonist": turn.protagonist}
    roles = turn.roles
    return {role: getattr(roles, role) for role in ROLES}


def roles_held(history: History, language: Language) -> dict[str, Counter[Role]]:
    """Count each pupil's roles, by name and never as a ranking.

    A team's role counts for those who were in the team then.
    """
    held: dict[PlayerId, Counter[Role]] = defaultdict(Counter)
    for each in history.turns:
        for role, seat in holders(each.turn).items():
            for player in each.turn.people(seat):
                held[player][role] += 1
    people = {
        player: person
        for table in history.tables
        for player, person in history.participants[table.session.id].items()
        if person.name is not None and not person.is_team
        if table.session.way == "teams" or player in table.seats
    }
    names = history.names_of(people, language)
    return {names[p]: held[p] for p in sorted(names, key=lambda p: names[p].casefold())}
