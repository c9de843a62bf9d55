"""Keep a paper sheet with a group: on the day that it was played, and under its pupils."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, datetime, time

import msgspec
import sqlalchemy as sa

from core.engine.calling import forms_of
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.files.roster.words import words_of
from core.game_list import GAMES
from core.game_type import Filing, PaperGame, Result
from core.groups.matching import match_names
from core.lessons.unit import LessonKey
from core.store.groups import (
    GroupId,
    get_group,
    pupils_ever,
    pupils_on_screen,
)
from core.store.log import read_log
from core.store.people import players_named
from core.store.sessions import Session, SessionId, get_session, list_sessions
from core.store.set_aside import DamagedGame

EARLIEST_DAY = date(2000, 1, 1)

_NOON = time(12)  # all of a day's sheets get this time, by which Review knows them as one sitting


def today() -> date:
    return datetime.now().astimezone().date()


def find_pupils(db: sa.Connection, group: GroupId, names: Sequence[str]) -> list[PlayerId | None]:
    """Find the pupil whom each name on a sheet means. It is None unless exactly one fits."""
    on_screen, everyone = pupils_on_screen(db, group), pupils_ever(db, group)

    def fitting(name: str) -> list[PlayerId]:
        exactly = (_spelt_as(name, known) for known in (on_screen, everyone))
        return next(filter(None, exactly), None) or [
            player for player, full in everyone.items() if _may_be(name, full)
        ]

    found = [fits[0] if len(fits) == 1 else None for fits in map(fitting, names)]
    return [player if found.count(player) == 1 else None for player in found]


def file_sheet(
    db: sa.Connection,
    paper: PaperGame,
    group: GroupId,
    day: date,
    chosen: Sequence[PlayerId | None],
    lesson: LessonKey | None = None,
) -> tuple[SessionId, list[Result]]:
    """Keep a sheet as a group's session. `chosen` has each seat's pupil, or None for a guest."""
    group_name, known = get_group(db, group).name, pupils_ever(db, group)
    if not EARLIEST_DAY <= day <= today():
        raise Refusal("filing.bad_day", day=day, earliest=EARLIEST_DAY)
    for player in filter(None, chosen):
        if player not in known:
            raise Refusal("groups.changed")
        if chosen.count(player) > 1:
            raise Refusal("filing.pupil_twice", name=known[player])
    others = [name for name, player in zip(paper.names, chosen, strict=True) if player is None]
    guests = iter(players_named(db, others, paper.kind))
    seats = tuple(player or next(guests) for player in chosen)
    at = datetime.combine(day, _NOON).timestamp()
    session_id, results = paper.save(db, Filing(group, at, seats, lesson))
    if _has_twin(db, session_id):
        raise Refusal("filing.saved_before", group=group_name, day=day)
    return session_id, results


def _spelt_as(name: str, known: Mapping[PlayerId, str]) -> list[PlayerId]:
    return [player for player, theirs in known.items() if theirs.casefold() == name.casefold()]


def _may_be(name: str, full: str) -> bool:
    """Whether a name is a full one loosely spelt, or a part of it: Chloe, Mia A., 하람."""
    if re.fullmatch("[가-힣]{2,}", name) and name in forms_of(full):
        return True
    # Mia Brook is not the Mia on the list, and Mia B. is not Mia Albrook.
    initials = {word[0] for word in words_of(full)}
    spelt_out = all(word[0] in initials for word in words_of(name))
    return spelt_out and match_names([name], {1: full})[0].player is not None


def _has_twin(db: sa.Connection, session_id: SessionId) -> bool:
    """Whether the group has the very same game on the same day in another session."""
    new = get_session(db, session_id)
    played = _what_happened(db, new)
    return any(
        _what_happened(db, each) == played
        for each in list_sessions(db, new.kind, group_id=new.group_id)
        if each.id != new.id and each.first_day == new.first_day and len(each.games) == 1
    )


def _what_happened(db: sa.Connection, session: Session) -> list[dict[str, object]] | None:
    """Read a game's events without their times, as noon is another moment in another place."""
    try:
        log = read_log(db, GAMES[session.kind].rules, session.games[0])
    except DamagedGame:  # its sheet may well be saved again
        return None
    return [msgspec.to_builtins(event) | {"at": None} for _, event in log]
