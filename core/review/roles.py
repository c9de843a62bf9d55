"""Who has held which role."""

from collections import Counter, defaultdict
from typing import Literal, get_args

from core.engine.rules import PlayerId
from core.feeling.state import Turn
from core.language import Language
from core.review.history import History, Participant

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

    A team's role counts for those who were in the team then. A row for one who only guesses would
    give the mark away, so they have none.
    """
    held: dict[PlayerId, Counter[Role]] = defaultdict(Counter)
    for each in history.turns:
        for role, seat in holders(each.turn).items():
            for player in each.turn.people(seat):
                held[player][role] += 1
    names = history.names_of(_everyone(history), language)
    pupils = names.keys() - history.adults - history.guesses_only
    return {names[p]: held[p] for p in sorted(pupils, key=lambda p: (names[p].casefold(), p))}


def _everyone(history: History) -> dict[PlayerId, Participant]:
    """Find whom a turn is due to: a group's list as it is today, and its latest session's guests.

    Of one table, or of a pair, it is only those who sat there.
    """
    lists, in_view = history.class_lists, {table.game_id for table in history.tables}
    in_view |= history.damaged
    latest = {table.session.group_id: table.session.id for table in history.tables}
    people: dict[PlayerId, Participant] = {}
    whole_groups = set()
    for table in history.tables:
        session, group = table.session, table.session.group_id
        if group and in_view.issuperset(session.games) and not table.setup.pair:
            whole_groups.add(group)
        guests_count = group is None or latest[group] == session.id
        people |= {
            player: person
            for player, person in history.participants[session.id].items()
            if person.name is not None and not person.is_team
            if session.way == "teams" or player in table.seats
            if (player in lists[person.group] if person.group else guests_count)
        }
    for group in whole_groups:
        people |= {p: Participant(name, group, is_team=False) for p, name in lists[group].items()}
    return people
