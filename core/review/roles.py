"""Who has held which role."""

from collections import Counter, defaultdict
from typing import Literal, get_args

from core.feeling.state import Turn
from core.language import Language
from core.review.history import History, Participant, PlayedTable
from core.rules import PlayerId

Role = Literal["protagonist", "caster", "namer", "storyteller"]
ROLES: tuple[Role, ...] = get_args(Role)


def holders(turn: Turn) -> dict[Role, PlayerId]:
    """Say who held each role in a turn.

    A turn that was offered counts for its protagonist, even if it was called off.
    """
    if turn.voided:
        return {"protagonist": turn.protagonist}
    roles = turn.roles
    return {role: getattr(roles, role) for role in ROLES}


def roles_held(history: History, language: Language) -> dict[str, Counter[Role]]:
    """Count each pupil's roles, by name and never as a ranking. A team's count for each member."""
    seated = {table.game_id: _people_by_seat(history, table) for table in history.tables}
    held: dict[PlayerId, Counter[Role]] = defaultdict(Counter)
    for each in history.turns:
        for role, seat in holders(each.turn).items():
            for player in seated[each.table.game_id][seat]:
                held[player][role] += 1
    people = {
        player: person
        for seats in seated.values()
        for sitting_there in seats.values()
        for player, person in sitting_there.items()
    }
    names = history.names_of(people, language)
    return {names[p]: held[p] for p in sorted(names, key=lambda p: names[p].casefold())}


def _people_by_seat(
    history: History, table: PlayedTable
) -> dict[PlayerId, dict[PlayerId, Participant]]:
    by_seat: dict[PlayerId, dict[PlayerId, Participant]] = {seat: {} for seat in table.seats}
    for player, person in history.participants[table.session.id].items():
        seat = person.team if table.session.way == "teams" else player
        if person.name is not None and seat is not None and seat in by_seat:
            by_seat[seat][player] = person
    return by_seat
