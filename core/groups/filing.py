"""Keep a game that was played away from the screen: once, on its day, and under its players."""

import re
import time
from collections.abc import Mapping, Sequence
from datetime import date, datetime

import msgspec
import sqlalchemy as sa

from core.engine.calling import forms_of
from core.engine.names import MAX_LENGTH, clean_name, tidy
from core.engine.refusal import Refusal
from core.engine.rules import GameKind, PlayerId
from core.files.words import words_of
from core.game_list import GAMES
from core.game_type import Filing, PaperGame
from core.groups.matching import match_names
from core.lessons.taught import note_lesson
from core.packs.lesson import Lesson
from core.store.groups import (
    GroupId,
    get_group,
    pupils_ever,
    pupils_on_screen,
)
from core.store.log import add_game, read_log
from core.store.people import sessions_of
from core.store.recognising import Sitter, players_named, sit_down
from core.store.session_edits import check_day, today
from core.store.sessions import (
    Session,
    SessionId,
    add_session,
    enrolled,
    get_session,
    list_sessions,
)
from core.store.set_aside import DamagedGame

_NOON = 12  # all of a day's sheets get this hour, by which Review knows them as one sitting
_NAME_AND_TOTAL = re.compile(r"(.+?)(?: [-–] |[ :=]+|(?<=[가-힣]))(\d{1,9}) ?(?:points?|점)?")
_MOST_POINTS = 9999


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
    lesson: Lesson | None = None,
) -> SessionId:
    """Keep a sheet as a group's session. `chosen` has each seat's pupil, or None for a guest."""
    group_name, known = get_group(db, group).name, pupils_ever(db, group)
    for player in filter(None, chosen):
        if player not in known:
            raise Refusal("groups.changed")
        if chosen.count(player) > 1:
            raise Refusal("filing.pupil_twice", name=known[player])
    others = [name for name, player in zip(paper.names, chosen, strict=True) if player is None]
    guests = iter(players_named(db, others, beside=[*filter(None, chosen)]))
    seats = tuple(player or next(guests) for player in chosen)
    session_id = paper.save(db, Filing(group, _noon(day), seats))
    if lesson:
        note_lesson(db, session_id, lesson)
    if _twin_of(db, session_id, day):
        raise Refusal("filing.saved_before", group=group_name, day=day)
    return session_id


def keep_sheet(
    db: sa.Connection, paper: PaperGame, sitters: Sequence[Sitter]
) -> tuple[SessionId, bool]:
    """Keep a sheet that has no day as today's. Return its session, and whether that is new."""
    with db.begin_nested() as trial:
        session_id = paper.save(db, Filing(None, time.time(), sit_down(db, sitters)))
        if twin := _twin_of(db, session_id, None):
            trial.rollback()
    return twin or session_id, twin is None


def keep_totals(
    db: sa.Connection, kind: GameKind, totals: Mapping[PlayerId, int], day: date
) -> SessionId:
    """Keep a finished game of which only the totals are known."""
    at = time.time() if day == today() else _noon(day)  # so that it is the latest on the list
    log = GAMES[kind].log_of_totals(totals, at)
    session_id = add_session(db, kind, totals, at)
    add_game(db, session_id, log, over=True)
    if _twin_of(db, session_id, day):
        raise Refusal("filing.totals_before", day=day)
    return session_id


def typed_totals(text: str) -> list[tuple[str, int]]:
    """Read a name and then its total, one a line or between commas."""
    found = []
    for entry in filter(None, map(tidy, re.split(r"[\n,;，、]", text))):
        if not (parts := _NAME_AND_TOTAL.fullmatch(entry)):
            raise Refusal("filing.no_total", text=entry[:MAX_LENGTH])
        if (total := int(parts[2])) > _MOST_POINTS:
            raise Refusal("app.out_of_range", number=total, least=0, most=_MOST_POINTS)
        found.append((clean_name(parts[1]), total))
    return found


def _noon(day: date) -> float:
    check_day(day)
    return datetime.combine(day, datetime.min.time()).replace(hour=_NOON).timestamp()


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


def _twin_of(db: sa.Connection, session_id: SessionId, day: date | None) -> SessionId | None:
    """Find the very same game of the same players in another session, on this day or on any."""
    new = get_session(db, session_id)
    theirs = set.intersection(*(sessions_of(db, [each]) for each in enrolled(db, session_id)))
    others = [
        each
        for each in list_sessions(db, new.kind)
        if each.id in theirs - {new.id} and day in (None, each.first_day) and len(each.games) == 1
    ]
    played = _what_happened(db, new)
    return next((each.id for each in others if _what_happened(db, each) == played), None)


def _what_happened(db: sa.Connection, session: Session) -> list[dict[str, object]] | None:
    """Read a game's events without their times, as noon is another moment in another place."""
    try:
        log = read_log(db, GAMES[session.kind].rules, session.games[0])
    except DamagedGame:  # its sheet may well be saved again
        return None
    return [msgspec.to_builtins(event) | {"at": None} for _, event in log]
