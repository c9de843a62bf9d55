"""Cards that were printed for one dial, held up in a game with another."""

import pytest

from core.feeling.hosting.camera_cards import NUMBERS, cards_show, on_todays_dial, printed_dial
from core.feeling.hosting.plan import last_plan
from core.groups.erasing import erase_group
from core.packs import library
from core.packs.built_in import built_in_dials
from core.store.groups import add_group
from tests.support.games import host_session

DIALS = built_in_dials()


@pytest.mark.parametrize("today", DIALS.values(), ids=DIALS)
@pytest.mark.parametrize("printed", DIALS.values(), ids=DIALS)
def test_a_card_means_the_feeling_on_top_or_nothing(printed, today):
    for position, mood in enumerate(printed.moods):
        found = on_todays_dial(position, printed, today)
        assert mood not in today.moods if found is None else today.moods[found] == mood
    assert on_todays_dial(len(printed), printed, today) is None


def test_a_number_means_todays_feeling_of_that_number():
    assert [on_todays_dial(position, None, DIALS["16"]) for position in range(16)] == [*range(16)]


def test_only_a_dial_that_is_there_is_a_printed_one(store):
    with store.write() as db:
        assert (cards_show(1).get(db), printed_dial(db, 1)) == (None, None)
        own = library.save_dial(db, "Ours", DIALS["8"].moods)
        for answer, dial in ((NUMBERS, None), ("12", DIALS["12"]), (own.key, own)):
            cards_show(1).set(db, answer)
            assert [printed_dial(db, group) for group in (1, 2, None)] == [dial, None, None]
        library.OWN_DIALS.set(db, [])
        assert printed_dial(db, 1) is None


def test_no_group_inherits_the_answers_of_an_erased_one(store):
    group = host_session(store, group="4B").session.group_id
    with store.write() as db:
        cards_show(group).set(db, "8")
    store.run(erase_group, group)
    with store.write() as db:
        new = add_group(db, "4B")
        for setting in (cards_show(new), last_plan(new)):
            assert setting.get(db) == setting.default
