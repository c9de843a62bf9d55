"""Going on with a lesson after its pupils or the deck have changed."""

import time
from collections.abc import Collection

from core.feeling import commands as c
from core.feeling.rules import RULES
from core.feeling.state import MIN_SEATS
from core.lesson.lesson import Lesson
from core.refusal import Refusal
from core.rules import PlayerId
from core.store.door import Order
from core.store.groups import former_pupils, pupils
from core.store.library import playable_deck
from core.store.sessions import list_sessions
from core.store.store import Store

_ANOTHER_LESSON_SECONDS = 3 * 3600


def has_rested(lesson: Lesson, now: float) -> bool:
    """Whether it has lain so long that going on is another lesson."""
    last_active = max((game.active_at for game in lesson.in_play().values()), default=now)
    return now - last_active > _ANOTHER_LESSON_SECONDS


def expected(lesson: Lesson) -> set[PlayerId]:
    """Last time's players, less those who have left the group. Its others too, if all fit."""
    group = lesson.session.group_id
    if group is None:
        return lesson.here()
    with lesson.store.read() as db:
        stayed = lesson.here() - former_pupils(db, group).keys()
        everyone = stayed | pupils(db, group).keys()
    return stayed if _seats_lacking(lesson, everyone) else everyone


def resume(lesson: Lesson, here: Collection[PlayerId]) -> None:
    """Go on another day: with those who are here, today's deck and no leftover timer."""
    with lesson.store.write_lock:
        if lacking := _seats_lacking(lesson, set(here)):
            raise Refusal("lesson.no_room", count=lacking)
        before = lesson.here()
        for player in sorted(before - set(here)):
            lesson.unseat(player)
        for player in sorted(set(here) - before):
            lesson.seat(player)
        if lesson.session.way == "teams":
            _fill_empty_teams(lesson)
        else:
            _fill_short_tables(lesson)
            _merge_short_tables(lesson)
        _restart_clocks(lesson)
        _use_todays_deck(lesson)


def follow_library(store: Store) -> None:
    """For the lessons going on now. The others follow when they are resumed."""
    with store.write_lock:
        with store.read() as db:
            unfinished = list_sessions(db, RULES.kind, unfinished=True) if playable_deck(db) else []
        for session in unfinished:
            if not has_rested(lesson := Lesson(store, session.id), time.time()):
                _use_todays_deck(lesson)


def _use_todays_deck(lesson: Lesson) -> None:
    """A card that has been left out is dealt no more, and is swapped if it is on the table."""
    with lesson.store.read() as db:
        deck = playable_deck(db)
    ours = [table for table, game in lesson.in_play().items() if game.deck]
    lesson.store.door.send_together([Order(RULES, table, c.UseDeck(deck)) for table in ours])


def _restart_clocks(lesson: Lesson) -> None:
    orders = []
    for table, game in lesson.in_play().items():
        commands: list[c.Command] = [c.Pause(True), c.Pause(False), c.CallLastTurn(False)]
        if game.clock.seconds_left(time.time()) == 0:
            commands.append(c.SetTimer(None))
        orders += [Order(RULES, table, command) for command in commands]
    lesson.store.door.send_together(orders)


def _seats_lacking(lesson: Lesson, here: set[PlayerId]) -> int:
    if lesson.session.way == "teams":  # a team takes any number
        return 0
    games = lesson.in_play().values()
    free = sum(game.setup.max_seats - len(here.intersection(game.present)) for game in games)
    return max(0, len(here - lesson.here()) - free)


def _fill_short_tables(lesson: Lesson) -> None:
    for short in lesson.in_play():
        while 0 < len((tables := lesson.in_play())[short].present) < MIN_SEATS:
            spare = [
                player
                for game in sorted(tables.values(), key=lambda game: -len(game.present))
                if len(game.present) > MIN_SEATS
                for player in reversed(game.present)
                if player != game.turn.protagonist
                and not lesson.clashes_with(player, tables[short].present)
            ]
            if not spare:
                break
            lesson.seat(spare[0], short)


def _merge_short_tables(lesson: Lesson) -> None:
    for short in lesson.in_play():
        others = lesson.in_play()
        few = others.pop(short).present
        if not 0 < len(few) < MIN_SEATS:
            continue
        sizes = {
            table: len(game.present)
            for table, game in others.items()
            if 0 < len(game.present) <= game.setup.max_seats - len(few)
            and not any(lesson.clashes_with(player, game.present) for player in few)
        }
        for player in few if sizes else ():
            lesson.seat(player, min(sizes, key=sizes.__getitem__))


def _fill_empty_teams(lesson: Lesson) -> None:
    for team, members in lesson.teams().items():
        largest = max(lesson.teams().values(), key=len)
        if not members and len(lesson.seated()) < MIN_SEATS and len(largest) > 1:
            lesson.seat(largest[-1], team)
