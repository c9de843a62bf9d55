"""Going on with a session on another day."""

import time
from collections.abc import Collection

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling import commands as c
from core.feeling.hosting.actions import seat, unseat
from core.feeling.hosting.due import earlier_turns
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import deck_for
from core.feeling.rules import RULES
from core.feeling.state import MIN_SEATS
from core.store.groups import former_pupils, pupils
from core.store.sessions import SessionId, note_resumed
from core.store.unit_of_work import UnitOfWork

_ANOTHER_SITTING_SECONDS = 3 * 3600


def has_rested(hosted: HostedSession, now: float) -> bool:
    """Whether it has lain so long that going on is another sitting."""
    last_active = max((game.active_at for game in hosted.in_play().values()), default=now)
    return now - last_active > _ANOTHER_SITTING_SECONDS


def expected(hosted: HostedSession) -> set[PlayerId]:
    """Guess who is here: last time's players still in the group, and its others if all fit."""
    group = hosted.session.group_id
    if group is None:
        return hosted.here()
    with hosted.reader.read() as db:
        stayed = hosted.here() - former_pupils(db, group).keys()
        everyone = stayed | pupils(db, group).keys()
    return stayed if _seats_lacking(hosted, everyone) else everyone


def resume(work: UnitOfWork, session_id: SessionId, here: Collection[PlayerId]) -> None:
    """Go on another day: with those who are here, today's deck and no leftover timer."""
    hosted = HostedSession(work, session_id)
    if lacking := _seats_lacking(hosted, set(here)):
        raise Refusal("lesson.no_room", count=lacking)
    before = hosted.here()
    for player in sorted(before - set(here)):
        unseat(work, session_id, player, absent=True)
    for player in sorted(set(here) - before):
        seat(work, session_id, player)
    if hosted.session.way == "teams":
        _fill_empty_teams(work, hosted)
    else:
        _fill_short_tables(work, hosted)
        _merge_short_tables(work, hosted)
    _go_on(work, hosted)
    renew_decks(work, hosted)
    note_resumed(work.db, session_id, work.moment.now)


def renew_decks(work: UnitOfWork, hosted: HostedSession, *, keep_card: bool = False) -> None:
    """Deal as the Library now stands. A card on a table that it leaves out is swapped."""
    for table, game in hosted.in_play().items():
        if game.deck:
            work.send(RULES, table, c.UseDeck(deck_for(work.db, game.setup), keep_card))


def _go_on(work: UnitOfWork, hosted: HostedSession) -> None:
    session = hosted.session
    group = session.group_id if session.way == "whole_class" else None  # tables go round by seat
    elsewhere = dict(earlier_turns(work.db, group, besides=session.id))
    for table, game in hosted.in_play().items():
        work.send(RULES, table, c.Resume(elsewhere), c.Pause(game.gathering), c.CallLastTurn(False))
        if game.clock.seconds_left(time.time()) == 0:
            work.send(RULES, table, c.SetTimer(None))


def _seats_lacking(hosted: HostedSession, here: set[PlayerId]) -> int:
    if hosted.session.way == "teams":  # a team takes any number
        return 0
    games = hosted.in_play().values()
    free = sum(game.setup.max_seats - len(here.intersection(game.present)) for game in games)
    return max(0, len(here - hosted.here()) - free)


def _fill_short_tables(work: UnitOfWork, hosted: HostedSession) -> None:
    for short in hosted.in_play():
        while 0 < len((tables := hosted.in_play())[short].present) < MIN_SEATS:
            spare = [
                player
                for game in sorted(tables.values(), key=lambda game: -len(game.present))
                if len(game.present) > MIN_SEATS
                for player in reversed(game.present)
                if player != game.turn.protagonist
                and not hosted.clashes_with(player, tables[short].present)
            ]
            if not spare:
                break
            seat(work, hosted.session.id, spare[0], short)


def _merge_short_tables(work: UnitOfWork, hosted: HostedSession) -> None:
    for short in hosted.in_play():
        others = hosted.in_play()
        few = others.pop(short).present
        if not 0 < len(few) < MIN_SEATS:
            continue
        sizes = {
            table: len(game.present)
            for table, game in others.items()
            if 0 < len(game.present) <= game.setup.max_seats - len(few)
            and not any(hosted.clashes_with(player, game.present) for player in few)
        }
        for player in few if sizes else ():
            seat(work, hosted.session.id, player, min(sizes, key=sizes.__getitem__))


def _fill_empty_teams(work: UnitOfWork, hosted: HostedSession) -> None:
    for team, members in hosted.teams().items():
        largest = max(hosted.teams().values(), key=len)
        if not members and len(hosted.seated()) < MIN_SEATS and len(largest) > 1:
            seat(work, hosted.session.id, largest[-1], team)
