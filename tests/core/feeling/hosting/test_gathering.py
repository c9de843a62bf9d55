"""A game on phones begins with people joining, and starts with all of them."""

import time

import pytest
from msgspec.structs import replace

from core.backup.backing_up import back_up
from core.backup.restoring import restore_while_open
from core.engine.audience import HOST, OVERVIEW, FromDevice, Seat, SharedTablet
from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions, decks, guests
from core.feeling.hosting.plan import usual_plan
from core.feeling.hosting.resuming import expected, resume
from core.feeling.hosting.session import HostedSession
from core.feeling.hosting.start import play_again
from core.feeling.roles import roles_for
from core.feeling.rules import RULES
from core.feeling.state import Ending
from core.feeling.views import view
from core.feeling.wording import instruction
from core.game_list import GAMES
from core.groups.erasing import erase_players
from core.review.exports import export, export_rows
from core.review.meetings import meetings_of
from core.room import seats
from core.store.players import session_names
from core.store.rooms import find_room
from core.store.session_edits import delete_session
from tests.support.games import FIVE, forget_games, host_session, play_turn
from tests.support.review import NOON, history_of

NIGHT, PAIR = usual_plan("game_night", "devices", 8), usual_plan("pair", "devices", 2)


def game(store, table=1):
    return store.game(RULES, table)


def join(store, *names):
    with store.read() as db:
        room = find_room(db, 1).id
    for name in names:
        store.run(seats.sit_as_guest, room, f"{name}'s phone", name)


def start(store):
    return store.send(RULES, 1, c.Pause(False))


def said(store):
    """What each kind of audience is told."""
    with store.read() as db:
        names = session_names(db, 1, "en")
    audiences = HOST, OVERVIEW, SharedTablet(())
    return {instruction(view(game(store), each), names, "en") for each in audiences}


@pytest.mark.parametrize("typed", range(6))
def test_a_game_night_starts_with_all_who_were_typed_or_joined(store, typed):
    host_session(store, [FIVE[:typed]], NIGHT)
    join(store, *FIVE[typed:])
    seen = view(game(store), HOST)
    assert (seen.gathering, seen.status) == (True, "paused")
    assert said(store) == {"People are still joining. The game starts when everyone is here."}

    turn = start(store).turn
    assert (turn.players, turn.roles) == ((1, 2, 3, 4, 5), roles_for(1, turn.players))
    seen = view(game(store), HOST)
    assert (seen.gathering, seen.status, seen.undoes) == (False, "playing", None)
    played = play_turn(store, 1, [0] * 5)
    forget_games(store)
    assert game(store) == played


@pytest.mark.parametrize("typed", range(3))
def test_a_pair_joins_likewise_and_has_no_room_for_a_third(store, typed):
    host_session(store, [FIVE[:typed]], PAIR)
    join(store, *FIVE[typed:2])
    with pytest.raises(Refusal, match="full"):
        join(store, "Third")
    assert start(store).turn.roles == roles_for(1, (1, 2))


@pytest.mark.parametrize(
    ("plan", "group"),
    [(replace(NIGHT, gear="tablet"), None), (replace(NIGHT, preset="circle"), None), (NIGHT, "4B")],
)
def test_a_game_that_needs_its_names_does_not_gather(store, plan, group):
    with pytest.raises(Refusal, match="at least 3"):
        host_session(store, [[]], plan, group)
    [table] = host_session(store, [FIVE], plan, group).tables().values()
    assert view(table, HOST).status == "playing"


def test_too_few_cannot_start(store):
    host_session(store, [FIVE[:2]], NIGHT)
    with pytest.raises(Refusal, match="waits until 3"):
        start(store)
    assert view(game(store), HOST).gathering


def test_a_later_pause_is_a_pause(store):
    host_session(store, [FIVE], NIGHT)
    start(store)
    store.send(RULES, 1, c.Pause(True))
    assert said(store) == {"The game is paused."}


def test_the_clock_waits_while_people_join(store, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: NOON)
    host_session(store, [[]], replace(NIGHT, ending=Ending(minutes=10)))
    monkeypatch.setattr(time, "time", lambda: NOON + 3600)
    join(store, *FIVE)
    assert start(store).clock.seconds_left(NOON + 3600) == 600


def test_straight_to_the_dials_takes_no_dial_and_keeps_no_role_before_the_start(store):
    host_session(store, [FIVE[:3]], NIGHT)
    store.send(RULES, 1, c.SetPace(True))
    with pytest.raises(Refusal):
        store.send(RULES, 1, FromDevice(Seat(1), c.SetDials(1, {1: 0})))
    join(store, FIVE[3])
    assert start(store).turn.roles == roles_for(1, (1, 2, 3, 4))


def test_a_first_guest_who_thinks_again_leaves_no_seat_behind(store):
    host_session(store, [[]], NIGHT)
    join(store, "Evq")
    store.run(guests.unseat_guest, 1, 1)
    assert game(store).seats == ()
    join(store, *FIVE)
    assert len(start(store).seats) == 5


def test_people_go_on_joining_after_an_undo_and_on_another_day(store):
    host_session(store, [[]], NIGHT)
    join(store, "Ana")
    store.run(actions.undo, 1, 1, game(store).version)
    store.run(resume, 1, expected(HostedSession(store, 1)))
    assert view(game(store), HOST).gathering
    join(store, *FIVE)
    assert len(start(store).turn.players) == 5


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("names", [[], ["Ana"]])
@pytest.mark.parametrize("plan", [NIGHT, PAIR], ids=["night", "pair"])
def test_a_game_that_never_started_breaks_nothing(store, tmp_path_factory, plan, names, ended):
    session = host_session(store, [names], plan).session
    store.run(decks.set_card_used, game(store).turn.card, False)
    if ended:
        store.run(actions.tell_all, 1, c.End())
    assert (len(said(store)), view(game(store), HOST).gathering) == (1, not ended)

    history = history_of(store)
    assert (len(history.tables), history.turns, meetings_of(history)) == (1, (), [])
    for kind in ("json", "xlsx"):
        assert export(export_rows(history, GAMES, "en", anonymous=False), kind)
    backup = tmp_path_factory.mktemp("backup") / "data.sqlite3"
    assert back_up(store.folder, backup) is None
    restore_while_open(store, backup)

    store.run(erase_players, game(store).seats)
    assert len(said(store)) == 1
    with store.write() as db:
        again = play_again(db, session)
    assert view(game(store, again), HOST).gathering
    store.run(delete_session, 1)
    assert len(history_of(store).tables) == 1


def test_those_who_have_played_play_again_at_once(store):
    session = host_session(store, [FIVE], NIGHT).session
    start(store)
    store.run(actions.tell_all, 1, c.End())
    with store.write() as db:
        again = play_again(db, session)
    assert view(game(store, again), HOST).status == "playing"
