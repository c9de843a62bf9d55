import shutil
from contextlib import closing

from core.feeling import commands as c
from core.feeling.hosting import actions, guests
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.start import play_again, start_session
from core.groups.erasing import erase_players
from core.store import groups
from core.store.card_numbers import cards_held, cards_of_group, lend_card
from core.store.file import FILE_NAME
from core.store.players import people_among
from core.store.sessions import enrolled, list_sessions
from core.store.store import Store
from tests.support.games import FIVE, host_session
from tests.support.server import SAMPLES

WHOLE_CLASS = preset_plan("classroom", "whole_class")


def test_a_pupil_keeps_their_number_however_the_list_changes(store):
    with store.write() as db:
        group = groups.create_group(db, "4B", FIVE)
        listed = [("Aaron", None), ("하람", 5), ("Dev", 4), ("Ana", 1), ("Zoe", None)]
        groups.import_again(db, group, listed, drop_others=True)
        assert cards_of_group(db, group) == {1: 1, 4: 4, 5: 5, 6: 2, 7: 3}
        groups.set_list(db, group, [2, 1, 4, 5, 6, 7])
        assert cards_of_group(db, group) == {1: 1, 4: 4, 5: 5, 6: 2, 7: 3, 2: 6}


def test_a_guest_gets_a_spare_and_an_absent_pupils_card_waits_for_them(store):
    with store.write() as db:
        group = groups.create_group(db, "4B", FIVE)
        session = start_session(db, WHOLE_CLASS, [[1, 3, 4]], group_id=group)
    guest = store.run(guests.seat_new, session, "Ida")
    store.run(actions.seat, session, 2)
    store.run(erase_players, [3])
    with store.read() as db:
        assert cards_held(db, session) == {1: 1, 2: 2, 4: 4, guest: 6}


def test_pupils_beyond_the_last_card_borrow_those_of_the_absent(store):
    with store.write() as db:
        group = groups.create_group(db, "Year 4", [f"Pupil {n}" for n in range(70)])
        session = start_session(db, WHOLE_CLASS, [[1, 61, 62, 70]], group_id=group)
        assert cards_held(db, session) == {1: 1, 61: 61, 62: 2, 70: 3}


def test_a_lent_card_is_kept_for_playing_again_but_not_for_next_week(store):
    session = host_session(store, [FIVE[:3]], group="4B").session
    store.run(actions.tell_all, session.id, c.End())
    with store.write() as db:
        lend_card(db, session.id, 1, 30)
        lend_card(db, session.id, 2, 3)
        assert cards_held(db, play_again(db, session)) == {1: 30, 2: 3, 3: 2}
        next_week = start_session(db, WHOLE_CLASS, [[1, 2, 3]], group_id=session.group_id)
        assert cards_held(db, next_week) == {1: 1, 2: 2, 3: 3}


def test_the_pupils_and_players_of_format_0001_get_numbers(tmp_path):
    shutil.copy(SAMPLES / "formats" / "0001.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store, store.read() as db:
        group = groups.list_groups(db)[0].id
        by_list = {pupil: n for n, pupil in enumerate(groups.pupils(db, group), start=1)}
        assert cards_of_group(db, group) == by_list != {}
        for session in list_sessions(db):
            held = cards_held(db, session.id)
            assert sorted(held) == people_among(db, enrolled(db, session.id))
            assert len(set(held.values())) == len(held)
            assert all(by_list.get(player, card) == card for player, card in held.items())
