"""Made-up sessions, played through the real rules, for the demo, the notebook and the benchmark."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from datetime import time as time_of_day
from random import Random

import sqlalchemy as sa
from msgspec import structs

from core.engine.rules import Moment, PlayerId
from core.feeling import commands as c
from core.feeling.events import Event
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.seating import make_tables, table_counts, usual_count
from core.feeling.rules import RULES
from core.feeling.state import Game
from core.groups.comments import set_comment
from core.language import ENGLISH, Language, translate
from core.lessons.mornings import go_to, open_morning
from core.lessons.taught import note_lesson
from core.packs.built_in import YEAR, built_in_course, built_in_dials, usual_deck
from core.packs.dial import DEFAULT_DIAL
from core.packs.lesson import Lesson
from core.ratatat import commands as ratatat
from core.ratatat.cards import DECK, HAND_SIZE, Hand
from core.ratatat.match import RULES as MATCH_RULES
from core.ratatat.sheet import Ending, Entry
from core.store.groups import GroupId, add_group, add_pupils
from core.store.log import add_game
from core.store.players import add_players
from core.store.sessions import Preset, SessionId, add_session

_YEAR_WEEKS = 32  # between the first lesson and the last, with one every other week
_MORNINGS_A_WEEK = 3
_WEEK = 7 * 24 * 3600
_TURN_SECONDS = 300
_ABSENT, _PASSING, _CALLED_OFF = 0.05, 0.03, 0.02
_LARGEST_DIAL = "16"
_FIRST_WORDS = ("happy", "angry", "sad")  # which beginners keep to
_MATCH_ROUNDS = 5
_EVENINGS, _GUEST_CAME = 13, 4  # every other week for half a year
_GROUPS = ("class", "other_class", "friends")


@dataclass(frozen=True)
class MadeUpGroup:
    id: GroupId
    players: tuple[PlayerId, ...]


def fill_demo(db: sa.Connection, language: Language = ENGLISH, now: float | None = None) -> None:
    """Add a class that has had a year, an unfinished game, and friends with their evenings."""
    random = Random(1)
    today = datetime.fromtimestamp(time.time() if now is None else now, UTC).astimezone().date()

    def days_ago(days: int, hour: int) -> float:
        return datetime.combine(today - timedelta(days), time_of_day(hour)).timestamp()

    pupils, others, friends = (add_made_up_group(db, language, kind) for kind in _GROUPS)
    add_year(db, pupils, days_ago(1, 10), random)
    set_comment(db, pupils.id, translate("demo.comment", language))
    add_played_session(db, others, days_ago(2, 11), random, stop_after=2)
    [guest] = add_players(db, [translate("demo.guest", language)])
    for fortnights in reversed(range(_EVENINGS)):
        here = replace(friends, players=(*friends.players, *[guest] * (fortnights == _GUEST_CAME)))
        add_evening(db, here, days_ago(5 + 14 * fortnights, 19), random)


def add_evening(db: sa.Connection, friends: MadeUpGroup, at: float, random: Random) -> None:
    """Add two games and a match."""
    for hours in (0, 0.75):
        add_played_session(db, friends, at + 3600 * hours, random, preset="game_night")
    add_match(db, friends, at + 3600 * 1.5, random)


def add_made_up_group(db: sa.Connection, language: Language, kind: str = "class") -> MadeUpGroup:
    """Add a class of 28, another of 12, or five friends."""
    name = translate(f"demo.group_{kind}", language)
    group = add_group(db, name, "friends" if kind == "friends" else "class")
    names = translate(f"demo.names_{kind}", language).split(", ")
    return MadeUpGroup(group, tuple(add_pupils(db, group, names)))


def add_year(db: sa.Connection, group: MadeUpGroup, last_at: float, random: Random) -> None:
    """Add the year's lessons, and some mornings each week."""
    for lesson in built_in_course(YEAR).values():
        at, practice = (
            last_at - 2 * _WEEK * (lesson.count - lesson.number),
            lesson.number / lesson.count,
        )
        add_played_session(
            db, group, at, random, dial=lesson.dial, lesson=lesson, practice=practice
        )
    last = datetime.fromtimestamp(last_at, UTC).astimezone().date()
    days = (last - timedelta(ago) for ago in reversed(range(7 * _YEAR_WEEKS)))
    for day in (each for each in days if each.weekday() < _MORNINGS_A_WEEK):
        go_to(db, open_morning(db, group.id, day), "question")


def add_term(
    db: sa.Connection, group: MadeUpGroup, weeks: int, last_at: float, random: Random
) -> list[SessionId]:
    """Add a session a week: the lessons, then games on the largest dial. The class improves."""
    sessions, unit = [], iter(built_in_course().values())
    for week in range(weeks):
        at, lesson = last_at - (weeks - 1 - week) * _WEEK, next(unit, None)
        dial, practice = lesson.dial if lesson else _LARGEST_DIAL, week / weeks
        sessions.append(
            add_played_session(db, group, at, random, dial=dial, lesson=lesson, practice=practice)
        )
    return sessions


def add_played_session(
    db: sa.Connection,
    group: MadeUpGroup,
    at: float,
    random: Random,
    *,
    preset: Preset = "classroom",
    dial: str = DEFAULT_DIAL,
    lesson: Lesson | None = None,
    practice: float = 0.5,
    stop_after: int | None = None,
) -> SessionId:
    """Play and store one session.

    `practice` runs from 0 to 1. With `stop_after`, the tables stop after that many turns.
    """
    here = [p for p in group.players if preset != "classroom" or random.random() > _ABSENT]
    deck = tuple(lesson.dealt if lesson else usual_deck())
    session_id = add_session(db, RULES.kind, here, at, group_id=group.id, preset=preset)
    if lesson:
        note_lesson(db, session_id, lesson)
    setup = preset_plan(preset).setup(built_in_dials()[dial])
    setup = structs.replace(setup, in_order=lesson is not None)
    for seats in make_tables(here, usual_count(len(here), table_counts(len(here))), (), random):
        start = c.Start(setup, tuple(seats), seats[0], deck)
        game, log = _play(start, at, random, practice, stop_after)
        add_game(db, session_id, log, over=RULES.is_over(game))
    return session_id


def add_match(db: sa.Connection, group: MadeUpGroup, at: float, random: Random) -> SessionId:
    entries = tuple(_round(group.players, random) for _ in range(_MATCH_ROUNDS))
    start = ratatat.Start(group.players, Ending("rounds", _MATCH_ROUNDS), entries=entries)
    _, log = MATCH_RULES.play(MATCH_RULES.initial, start, Moment(at, random))
    session_id = add_session(db, MATCH_RULES.kind, group.players, at, group_id=group.id)
    add_game(db, session_id, log, over=True)
    return session_id


def _play(
    start: c.Start, at: float, random: Random, practice: float, stop_after: int | None
) -> tuple[Game, list[Event]]:
    game, log = RULES.play(RULES.initial, start, Moment(at, random))
    while not game.ended and (game.turn.closed or len(game.played) != stop_after):
        moment = Moment(at + game.turn.number * _TURN_SECONDS, random)
        command: c.Command
        if game.turn.closed:
            command = c.NextTurn(game.turn.deal, game.is_finished(moment.now))
        elif random.random() < _CALLED_OFF:
            command = c.VoidTurn(game.turn.deal, game.turn.step)
        else:
            command = c.Reveal(game.turn.deal, _dials(game, random, practice))
        game, events = RULES.play(game, command, moment)
        log += events
    return game, log


def _dials(game: Game, random: Random, practice: float) -> dict[PlayerId, int | None]:
    moods, count = game.setup.dial.moods, len(game.setup.dial)
    weights = [1 if mood.key in _FIRST_WORDS else 0.04 + 0.7 * practice for mood in moods]
    couple = tuple(sorted(game.seats)[:2])  # of friends, one reads another well
    felt, rival = random.choices(range(count), weights, k=2)

    def guess(player: PlayerId) -> int | None:
        are_close = not game.setup.classroom and (player, game.turn.protagonist) == couple
        if random.random() < _PASSING:
            return None
        if random.random() < (0.92 if are_close else 0.2 + 0.35 * practice):
            return felt
        beside = (felt + random.choice((-1, 1))) % count
        return random.choice((beside, beside, rival, *random.choices(range(count), weights)))

    turn = game.turn
    return {
        player: felt if player == turn.protagonist else guess(player) for player in turn.players
    }


def _round(players: Sequence[PlayerId], random: Random) -> Entry:
    """Make up a round, in which each keeps the four lowest of six cards."""
    numbers = [card for card in DECK if isinstance(card, int)]
    random.shuffle(numbers)
    hands: dict[PlayerId, Hand] = {
        player: tuple(sorted(numbers[6 * seat : 6 * seat + 6])[:HAND_SIZE])
        for seat, player in enumerate(players)
    }
    return Entry(hands, random.choice(players))
