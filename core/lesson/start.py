"""Begin a session. Each function runs inside the caller's transaction."""

from collections import Counter
from collections.abc import Sequence

import sqlalchemy as sa

from core.feeling.commands import Start
from core.feeling.deck import CardId
from core.feeling.dial import DEFAULT_DIAL
from core.feeling.rules import RULES
from core.feeling.state import MAX_SEATS, MIN_SEATS, Setup
from core.language import ENGLISH, Language, translate
from core.lesson.pace import STRAIGHT_TO_DIALS
from core.lesson.plan import Plan, last_plan
from core.lesson.seating import MAX_TABLES, make_tables, table_counts
from core.library import all_dials, playable_deck
from core.refusal import Refusal
from core.rules import PlayerId, this_moment
from core.store.groups import pairs_kept_apart
from core.store.log import add_game, replay_games
from core.store.players import add_players, full_name
from core.store.rooms import move_room
from core.store.sessions import Session, SessionId, add_session, enrol, enrolled, list_sessions

LESSONS_REMEMBERED = 60  # for who is due: more than a school year of weekly lessons


def start_session(
    db: sa.Connection,
    plan: Plan,
    tables: Sequence[Sequence[PlayerId]],
    *,
    group_id: int | None = None,
    first: PlayerId | None = None,
    language: Language = ENGLISH,
) -> SessionId:
    """Store a new session with a game at each table.

    `tables` are the teams when playing in teams. Without `first`, whoever is due starts.
    """
    if len(tables) > MAX_TABLES:
        raise Refusal("lesson.too_many_tables", most=MAX_TABLES, pupils=MAX_TABLES * MAX_SEATS)
    moment = this_moment()
    had_turns = turns_as_protagonist(db, None if plan.way == "teams" else group_id)
    pupils = [player for table in tables for player in table]
    session_id = add_session(
        db, RULES.kind, pupils, moment.now, group_id=group_id, preset=plan.preset, way=plan.way
    )
    if plan.way == "teams":
        tables = [_form_teams(db, session_id, tables, language)]
    elif plan.way == "whole_class":
        tables = [sorted(moment.random.sample(pupils, len(pupils)), key=had_turns.__getitem__)]
    dials = all_dials(db)
    setup = plan.setup(dials.get(plan.dial) or dials[DEFAULT_DIAL])
    deck = () if plan.physical_cards else our_cards(db)
    for seats in tables:
        starter = first if first in seats else min(seats, key=had_turns.__getitem__, default=0)
        _add_table(db, session_id, setup, seats, starter or 0, deck)
    last_plan(group_id).set(db, plan)
    return session_id


def play_again(db: sa.Connection, session: Session) -> SessionId:
    """Start the same people again, with the next protagonist. Their devices and pace follow."""
    moment = this_moment()
    games = list(replay_games(db, RULES, session.games).values())
    tables = [list(game.present) for game in games if game.present]
    starters = [game.next_protagonist() for game in games if game.present]
    seated = [player for table in tables for player in table]
    if len(seated) < MIN_SEATS:
        raise Refusal("game.too_few", count=len(seated), least=MIN_SEATS)
    if session.way == "whole_class":
        had_turns = turns_as_protagonist(db, session.group_id)
        tables = [sorted(seated, key=had_turns.__getitem__)]
        starters = [tables[0][0]]
    elif min(map(len, tables)) < MIN_SEATS:
        counts = table_counts(len(seated))
        apart = [] if session.group_id is None else pairs_kept_apart(db, session.group_id)
        tables = make_tables(seated, min(len(tables), counts[-1]), apart, moment.random)
        starters = [table[0] for table in tables]
    session_id = add_session(
        db,
        RULES.kind,
        seated,
        moment.now,
        group_id=session.group_id,
        preset=session.preset,
        way=session.way,
    )
    team_of = enrolled(db, session.id)
    enrol(db, session_id, {p: t for p, t in team_of.items() if t in seated and full_name(db, p)})
    for seats, first in zip(tables, starters, strict=True):
        played = next(game for game in games if first in game.present)
        _add_table(db, session_id, played.setup, seats, first, played.deck and our_cards(db))
    if STRAIGHT_TO_DIALS.get(db) == session.id:
        STRAIGHT_TO_DIALS.set(db, session_id)
    move_room(db, session.id, session_id)
    return session_id


def our_cards(db: sa.Connection) -> tuple[CardId, ...]:
    deck = playable_deck(db)
    if not deck:
        raise Refusal("lesson.no_cards")
    return deck


def turns_as_protagonist(db: sa.Connection, group_id: int | None) -> Counter[PlayerId]:
    if group_id is None:
        return Counter()
    lessons = list_sessions(db, RULES.kind, group_id=group_id, limit=LESSONS_REMEMBERED)
    games = replay_games(db, RULES, [game for lesson in lessons for game in lesson.games])
    return sum((game.turns_offered() for game in games.values()), Counter())


def _form_teams(
    db: sa.Connection,
    session_id: SessionId,
    tables: Sequence[Sequence[PlayerId]],
    language: Language,
) -> list[PlayerId]:
    names = [translate("lesson.team", language, number=n + 1) for n in range(len(tables))]
    teams = add_players(db, names)
    enrol(db, session_id, dict.fromkeys(teams))
    enrol(
        db, session_id, {p: team for team, table in zip(teams, tables, strict=True) for p in table}
    )
    return teams


def _add_table(
    db: sa.Connection,
    session_id: SessionId,
    setup: Setup,
    seats: Sequence[PlayerId],
    first: PlayerId,
    deck: tuple[CardId, ...],
) -> None:
    _, log = RULES.play(RULES.initial, Start(setup, tuple(seats), first, deck), this_moment())
    add_game(db, session_id, log, over=False)
