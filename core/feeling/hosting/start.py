"""Begin a session. Each function runs inside the caller's transaction."""

from collections import Counter
from collections.abc import Sequence, Set
from itertools import chain
from statistics import fmean

import sqlalchemy as sa
from msgspec.structs import replace

from core.engine.refusal import Refusal
from core.engine.rules import PlayerId, this_moment
from core.feeling.commands import Start
from core.feeling.hosting.due import (
    cards_of_this_pass,
    earlier_turns,
    familiar_cards,
    turns_of_group,
)
from core.feeling.hosting.plan import Plan, last_plan
from core.feeling.hosting.seating import MAX_TABLES, make_tables, table_counts
from core.feeling.roles import NOBODY
from core.feeling.rules import RULES
from core.feeling.state import MAX_SEATS, MOST, PAIR, Ending, Game, Marks, Members, Setup, turns_had
from core.language import ENGLISH, Language, translate
from core.packs.deck import CardId
from core.packs.dial import DEFAULT_DIAL
from core.packs.library import all_dials, allowed_cards, playable_deck
from core.store.card_numbers import keep_cards
from core.store.groups import kind_of, pairs_kept_apart, pupils_ever
from core.store.log import add_game, replay_games
from core.store.players import MARKS, add_teams, marked
from core.store.rooms import erased_among, move_room, set_room
from core.store.sessions import (
    Preset,
    Session,
    SessionId,
    add_session,
    enrol,
    enrolled,
    get_session,
    update_session,
)


def start_session(
    db: sa.Connection,
    plan: Plan,
    tables: Sequence[Sequence[PlayerId]],
    *,
    group_id: int | None = None,
    first: PlayerId | None = None,
    table_names: Sequence[str] = (),
    cards: Sequence[CardId] = (),
    in_order: bool = False,
    language: Language = ENGLISH,
) -> SessionId:
    """Store a new session with a game at each table.

    `tables` are the teams when playing in teams. Without `first`, whoever is due starts.
    `cards` are today's, if the host chose some. Where guests gather, the game begins paused.
    """
    if len(tables) > MAX_TABLES:
        raise Refusal("lesson.too_many_tables", most=MAX_TABLES, pupils=MAX_TABLES * MAX_SEATS)
    moment = this_moment()
    earlier = turns_of_group(db, group_id)
    had_turns = turns_had(earlier)
    pupils = [player for table in tables for player in table]
    session_id = add_session(
        db, RULES.kind, pupils, moment.now, group_id=group_id, preset=plan.preset, way=plan.way
    )
    update_session(db, session_id, dial_input=plan.dial_input)
    members: Members = {}
    if plan.way == "teams":
        members = _form_teams(db, session_id, tables, table_names, language)
        tables = [list(members)]
    elif plan.way == "whole_class":
        tables = [sorted(moment.random.sample(pupils, len(pupils)), key=had_turns.__getitem__)]
    dials = all_dials(db)
    setup = plan.setup(dials.get(plan.dial) or dials[DEFAULT_DIAL])
    setup = replace(setup, chosen_cards=tuple(cards), in_order=in_order and bool(cards))
    deck = () if plan.physical_cards else our_cards(db, setup)
    familiar = () if setup.in_order else familiar_cards(deck, earlier)
    if plan.preset == "game_night" and len(tables) == 1:
        familiar = tuple(sorted(cards_of_this_pass(db, get_session(db, session_id).group_id)))

    def turns_each(seat: PlayerId) -> float:
        return fmean(had_turns[person] for person in members.get(seat) or (seat,))

    gathering = plan.lets_guests_gather and group_id is None
    named = table_names if plan.way == "tables" else ()
    for seats, name in zip(tables, named or [""] * len(tables), strict=True):
        due = min(marks_of(db, group_id).may_be_called(seats), key=turns_each, default=NOBODY)
        starter = first if first and first in seats else due
        start = Start(setup, tuple(seats), starter, deck, members=members, familiar=familiar)
        _add_table(db, session_id, replace(start, gathering=gathering), had_turns, name)
    if plan.lets_devices_join:
        set_room(db, session_id, open=True)
    if gathering:
        set_room(db, session_id, guests=True)
    last_plan(group_id).set(db, plan)
    return session_id


def play_again(db: sa.Connection, session: Session) -> SessionId:
    """Start the same people again, with the next protagonist. Their devices and pace follow."""
    erased = erased_among(db, enrolled(db, session.id))
    games = [_without(game, erased) for game in replay_games(db, RULES, session.games).values()]
    had_turns = earlier_turns(db, session.group_id if session.way == "whole_class" else None)
    tables = _tables_again(db, session, games, had_turns)
    like, seated = games[0], [seat for seats in tables.values() for seat in seats]
    preset, setup, from_paper = session.preset, like.setup, _is_from_paper(like)
    if from_paper:
        preset, setup = _setup_after_paper(like)
    members = {team: like.members[team] for team in seated if team in like.members}
    everyone, now = [*seated, *chain(*members.values())], this_moment().now
    session_id = add_session(
        db, RULES.kind, everyone, now, group_id=session.group_id, preset=preset, way=session.way
    )
    update_session(db, session_id, dial_input=session.dial_input)
    keep_cards(db, session.id, session_id)
    as_they_sat = [*map(set, tables.values())] == [set(game.present) for game in games]
    same_tables = as_they_sat and len(games) == len(session.games)
    names = session.table_names if same_tables else [""] * len(tables)
    for (first, seats), name in zip(tables.items(), names, strict=True):
        was = next((game for game in games if first in game.present), like)
        cards = our_cards(db, setup) if was.deck or from_paper else ()
        start = Start(
            setup,
            seats,
            first,
            cards,
            was.straight_to_dials,
            members,
            familiar=tuple(sorted(was.seen)),
            gathering=was.gathering,
        )
        _add_table(db, session_id, start, had_turns, name)
    move_room(db, session.id, session_id, same_tables=same_tables)
    return session_id


def marks_of(db: sa.Connection, group: int | None) -> Marks:
    members = set(pupils_ever(db, group) if group and kind_of(db, group) == "class" else ())
    return Marks(*(tuple(sorted(marked(db, mark) & members)) for mark in MARKS))


def deck_for(db: sa.Connection, setup: Setup) -> tuple[CardId, ...]:
    """List a game's cards as the Library now stands: those chosen for it, or else all in use."""
    return allowed_cards(db, setup.chosen_cards) or playable_deck(db)


def our_cards(db: sa.Connection, setup: Setup) -> tuple[CardId, ...]:
    deck = deck_for(db, setup)
    if not deck:
        raise Refusal("lesson.no_cards")
    return deck


def _without(game: Game, erased: Set[PlayerId]) -> Game:
    """Leave out of a finished game whoever has been erased since, and teams of only those."""
    members = {team: tuple(p for p in was if p not in erased) for team, was in game.members.items()}
    present = tuple(seat for seat in game.present if seat not in erased and members.get(seat, True))
    return replace(game, members=members, present=present)


def _tables_again(
    db: sa.Connection, session: Session, games: Sequence[Game], had_turns: Counter[PlayerId]
) -> dict[PlayerId, tuple[PlayerId, ...]]:
    """Seat those who stayed to the end. Each table stands under its first protagonist."""
    if games[0].gathering:  # it was never started, so people may still join
        return {next(iter(games[0].present), NOBODY): games[0].present}
    tables = {game.next_protagonist(): game.present for game in games if game.present}
    seated = [player for table in tables.values() for player in table]
    least = games[0].setup.min_seats
    if len(seated) < least:
        raise Refusal("game.too_few", count=len(seated), least=least)
    if session.way == "whole_class":
        in_order = sorted(games[0].due_first(), key=had_turns.__getitem__)
        return {in_order[0]: tuple(in_order)}
    if min(map(len, tables.values())) >= least:
        return tables
    count = min(len(tables), table_counts(len(seated))[-1])
    apart = [] if session.group_id is None else pairs_kept_apart(db, session.group_id)
    afresh = make_tables(seated, count, apart, this_moment().random)
    return {table[0]: tuple(table) for table in afresh}


def _is_from_paper(game: Game) -> bool:
    """Whether all of a game happened at the instant of its start, as a sheet's or totals' does."""
    was_played = game.turn.closed or any(game.totals.values())
    return not game.deck and was_played and game.turn.at == game.rolls[0].at


def _setup_after_paper(sheet: Game) -> tuple[Preset, Setup]:
    """A sheet has no ending, so its players get a game night's, or a pair as many turns again."""
    if not sheet.setup.pair:
        return Plan().preset, Plan().setup(sheet.setup.dial)
    turns_each = min(-(-len(sheet.played) // PAIR), MOST["turns_each"])
    return "pair", replace(sheet.setup, ending=Ending(turns_each=turns_each))


def _form_teams(
    db: sa.Connection,
    session_id: SessionId,
    tables: Sequence[Sequence[PlayerId]],
    own_names: Sequence[str],
    language: Language,
) -> Members:
    numbered = enumerate(own_names or [""] * len(tables), start=1)
    names = [name or translate("lesson.team", language, number=n) for n, name in numbered]
    teams = add_teams(db, names)
    enrol(db, session_id, teams)
    return {team: tuple(sorted(table)) for team, table in zip(teams, tables, strict=True)}


def _add_table(
    db: sa.Connection, session_id: SessionId, start: Start, had_turns: Counter[PlayerId], name: str
) -> None:
    start = replace(start, marks=marks_of(db, get_session(db, session_id).group_id))
    if start.setup.whole_class:  # at a table the role goes round by seat
        start = replace(start, earlier_turns=dict(had_turns))
    _, log = RULES.play(RULES.initial, start, this_moment())
    add_game(db, session_id, log, over=False, name=name)
