"""Friends and family: becoming a group, their cards, their phones, and their earlier games."""

import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from functools import partial

import pytest

import catch_my_feeling
from core.backup.backing_up import back_up
from core.engine.refusal import Refusal
from core.feeling.hosting.guests import hand_seat_over
from core.feeling.hosting.plan import usual_plan
from core.feeling.hosting.start import play_again
from core.feeling.rules import RULES
from core.groups.companies import group_in_its_seats, recent_companies
from core.groups.erasing import erase_group, erase_players
from core.groups.filing import typed_totals
from core.groups.friends import create_friends, earlier_games, keep_as_group, take_earlier_games
from core.packs.built_in import usual_deck
from core.ratatat.commands import Join, Substitute, Undo
from core.ratatat.hosting import send
from core.ratatat.match import RULES as MATCH_RULES
from core.room import seats
from core.store.file import FILE_NAME
from core.store.groups import create_group, kind_of, list_groups, pupils, set_kind
from core.store.people import guests_of, respell
from core.store.players import add_players, full_name, session_names
from core.store.rooms import find_room
from core.store.session_edits import delete_session, redate_session, today
from core.store.sessions import get_session, list_sessions
from core.store.store import Store
from tests.support.evenings import FAMILY, add_family, game_night, totals_of
from tests.support.games import host_session, play_turn
from tests.support.matches import store_match
from tests.support.server import SAMPLES


def groups_of_sessions(store):
    with store.read() as db:
        return [each.group_id for each in sorted(list_sessions(db), key=lambda each: each.id)]


def test_one_press_keeps_the_players_in_their_seats_with_the_games_that_were_theirs(store):
    store_match(store, ["eva", "Tom", "Joe"])
    game_night(store, ["Mum", "Ida", "Kai", "Noé"])
    night = game_night(store, ["Dad", "Tom", "Mum", "Eva"])
    for _ in range(2):
        group = store.run(keep_as_group, night.id, "en")
    with store.read() as db:
        assert [(each.name, each.kind) for each in list_groups(db)] == [
            ("Friends and family", "friends")
        ]
        assert [*pupils(db, group).values()] == ["Dad", "Tom", "Mum", "eva"]
    game_night(store, ["Mum", "Dad", "Guest"])
    assert groups_of_sessions(store) == [group, None, group, group]


def test_a_list_saved_as_friends_is_the_people_who_were_typed(store):
    first = game_night(store)
    group = add_family(store)
    again = game_night(store)
    with store.read() as db:
        names = [session_names(db, each.id, "en") for each in (first, again)]
    assert names == [dict(enumerate(FAMILY, start=1))] * 2
    assert groups_of_sessions(store) == [group, group]


def test_a_group_that_was_saved_as_a_class_gets_its_earlier_games_on_request(store):
    night = game_night(store, turns=[(0, 0, 4, 4)])
    with store.write() as db:
        group = create_group(db, "Family", FAMILY)
        set_kind(db, group, "friends")
        assert [*earlier_games(db, group)] == [night.id]
        take_earlier_games(db, group)
        assert not earlier_games(db, group)
        assert [*session_names(db, night.id, "en").values()] == FAMILY
    results = catch_my_feeling.load(store.folder).results
    assert (results.player_id.tolist(), set(results.group)) == ([5, 6, 7, 8], {"Family"})


def test_earlier_players_are_offered_once_in_their_seats_and_never_when_erased(store):
    store_match(store, ["Tom", "Eva"])
    game_night(store)
    game_night(store, FAMILY[::-1])
    assert [[*each] for each in recent_companies(store)] == [FAMILY[::-1], ["Tom", "Eva"]]
    group = add_family(store, [*FAMILY, "Gran"])
    store.run(erase_players, [2])
    assert [*group_in_its_seats(store, group)] == ["Tom", "Dad", "Mum", "Gran"]
    assert [[*each] for each in recent_companies(store)] == [["Tom", "Dad", "Mum"]]


def test_no_card_comes_again_until_the_deck_is_used_up(store):
    cards, size = [], len(usual_deck())
    while len(cards) < 2 * size:
        night = game_night(store, turns=[(0, 2, 4, 6)] * 9)
        cards += [turn.card for turn in store.game(RULES, night.games[0]).played]
        if night.id == 3:
            store.run(keep_as_group, night.id, "en")
    assert len(set(cards[:size])) == len(set(cards[size : 2 * size])) == size


def test_phones_that_type_the_familys_names_are_the_family(store):
    group = add_family(store)
    session = host_session(store, [[]], usual_plan("game_night", "devices", 8)).session
    with store.read() as db:
        room = find_room(db, session.id).id
    for name in ("mum", "Dad", "Evq"):
        store.run(seats.sit_as_guest, room, name, name)
    store.run(seats.rename_guest, room, "Evq", "Eva")
    store.run(seats.rename_guest, room, "Dad", "Joe")
    with store.read() as db:
        names = session_names(db, session.id, "en")
        assert (full_name(db, 2), get_session(db, session.id).group_id) == ("Dad", group)
    assert [names[player] for player in store.game(RULES, 1).present] == ["Mum", "Joe", "Eva"]
    assert set(catch_my_feeling.load(store.folder).attendance.player_id) == {1, 3, 6}


@pytest.mark.parametrize(
    ("turns", "seats"), [([], (1, 5, 3, 4)), ([(0, 0, 1, 4)], (1, 2, 5, 3, 4))]
)
def test_another_person_takes_the_seat_and_not_the_past(store, turns, seats):
    game_night(store, turns=[(0, 0, 4, 4)])
    night = game_night(store, turns=turns, end=False)
    store.run(hand_seat_over, night.id, 2, "Bea")
    game = store.game(RULES, 2)
    assert (game.seats, game.present, game.totals[5]) == (seats, (1, 5, 3, 4), 0)
    assert catch_my_feeling.load(store.folder).results.query("won").player.tolist() == [
        "Mum",
        "Dad",
    ]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("Mum 21\n\n Uncle Joe: 0 \r\n", [("Mum", 21), ("Uncle Joe", 0)]),
        ("Sam 2\t17, Eva - 9 points; Tom=3", [("Sam 2", 17), ("Eva", 9), ("Tom", 3)]),
        ("엄마21점\n아빠 ７", [("엄마", 21), ("아빠", 7)]),
    ],
)
def test_totals_are_read_as_people_type_them(text, found):
    assert typed_totals(text) == found


@pytest.mark.parametrize("text", ["Mum", "Mum -3", "Mum 2.5", "21 Mum", "21", "Mum 10000"])
def test_a_line_without_a_possible_total_is_refused(text):
    with pytest.raises(Refusal, match=r"has no total|0 to 9,?999"):
        typed_totals(f"Dad 3\n{text}")


def test_totals_are_kept_once_and_played_again_with_cards(store):
    first = totals_of(store, Mum=21, Dad=17, Eva=21)
    with pytest.raises(Refusal, match="already kept"):
        totals_of(store, Mum=21, Dad=17, Eva=21)
    with pytest.raises(Refusal, match="at least 3"):
        totals_of(store, Mum=21, Dad=17)
    with store.write() as db:
        again = get_session(db, play_again(db, get_session(db, first)))
    assert store.game(RULES, again.games[0]).turn.card is not None


def test_a_corrected_date_moves_every_moment_and_the_order(store):
    totals_of(store, days_ago=3, Mum=1, Dad=2, Eva=3)
    night = game_night(store, turns=[(0, 0, 4, 4)])
    day = today() - timedelta(9)
    with store.write() as db:
        redate_session(db, night.id, day)
        assert [each.id for each in list_sessions(db)] == [1, night.id]
        with pytest.raises(Refusal, match="can have been played"):
            redate_session(db, night.id, today() + timedelta(1))
    review = catch_my_feeling.load(store.folder)
    assert set(review.dials.time.dt.date) == {day}
    assert review.results.session.unique().tolist() == [night.id, 1]
    assert review.only(until=day).sessions.session.tolist() == [night.id]


def test_a_session_in_play_keeps_its_date(store):
    night = game_night(store, end=False)
    with pytest.raises(Refusal, match="still going on"), store.write() as db:
        redate_session(db, night.id, today())


def test_a_copy_from_before_a_redating_and_a_keeping_still_loses_what_is_erased(store):
    night, other = game_night(store, turns=[(0, 0, 4, 4)]), game_night(store, end=False)
    play_turn(store, other.games[0], [0, 0, 0, 1])
    copy = store.folder / "mine.sqlite3"
    back_up(store.folder, copy)
    group = store.run(keep_as_group, night.id, "en")
    with store.write() as db:
        redate_session(db, night.id, today() - timedelta(9))
    store.run(delete_session, night.id)
    assert catch_my_feeling.load(copy).sessions.session.tolist() == [other.id]
    store.run(erase_group, group)
    assert b"Eva" not in copy.read_bytes()


def test_a_match_follows_its_corrected_players_to_their_group_and_back(store):
    ours = add_family(store)
    session_id = store_match(store, ["Mum", "Dad"], rounds=[(3, 4)])
    with store.write() as db:
        theirs, session = create_friends(db, "Jones", ["Mama", "Papa"]), get_session(db, session_id)
    seen = []
    for command in (
        partial(Substitute, player=1, by=5),
        partial(Substitute, player=2, by=6),
        Undo,
        Undo,
    ):
        store.run(send, session, command(store.game(MATCH_RULES, 1).revision))
        with store.read() as db:
            seen.append(get_session(db, session_id).group_id)
    assert seen == [ours, theirs, theirs, ours]


def test_the_third_of_a_family_to_join_by_phone_is_not_stopped(store):
    add_family(store)
    session = host_session(store, [[]], usual_plan("game_night", "devices", 8)).session
    with store.read() as db:
        room = find_room(db, session.id).id
    for name in ("mum", "dad", "Eva "):
        store.run(seats.sit_as_guest, room, name, name)
    assert list(store.game(RULES, 1).present) == [1, 2, 3]


def test_a_correction_cannot_give_someone_a_siblings_name(store):
    add_family(store)
    with store.write() as db, pytest.raises(Refusal, match="someone else in this group"):
        respell(db, 2, "eva")


def test_a_groups_guests_can_be_found_for_merging(store):
    group = add_family(store)
    totals_of(store, Mum=5, Dad=7, Evva=22)
    with store.read() as db:
        assert guests_of(db, group) == {5: "Evva"}


def test_a_latecomer_is_not_seated_only_to_be_out(store):
    session_id = store_match(store, "ABC", ("out_at", 50), rounds=[(30, 0, 0), (0, 30, 0)])
    with store.write() as db:
        session, [late] = get_session(db, session_id), add_players(db, ["Xi"])
    with pytest.raises(Refusal, match="out at once"):
        store.run(send, session, Join(store.game(MATCH_RULES, 1).revision, late))


@pytest.mark.parametrize(("preset", "kind"), [("game_night", "friends"), ("lesson", "class")])
def test_an_older_group_that_only_had_matches_becomes_friends(tmp_path, preset, kind):
    path = shutil.copy(SAMPLES / "formats" / "0002.sqlite3", tmp_path / FILE_NAME)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("INSERT INTO groups (id, name) VALUES (99, 'Smiths')")
        first = "(SELECT min(id) FROM sessions WHERE kind != 'feeling')"
        db.execute(f"UPDATE sessions SET group_id = 99, preset = ? WHERE id = {first}", [preset])
    with closing(Store(tmp_path)) as store, store.read() as db:
        assert kind_of(db, 99) == kind
