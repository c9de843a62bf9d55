"""Whom a typed name means."""

import pytest

from core.feeling.hosting.plan import Plan
from core.feeling.hosting.start import start_session
from core.store.recognising import Sitter, players_named, recognise
from tests.support.evenings import FAMILY, add_family, game_night
from tests.support.matches import store_match


def meant(store, *names):
    with store.read() as db:
        return [each.might_be or each.player for each in recognise(db, names)]


def test_letter_case_makes_no_other_person(store):
    store_match(store, ["ana", "BEN"])
    assert meant(store, "Ben", "Ana", "Cy") == [2, 1, None]


def test_members_are_known_by_their_short_and_their_full_names(store):
    add_family(store, ["Ana Silva", "Ben Ode", "Cy"])
    assert meant(store, "ana", "Ben Ode", "Guest") == [1, 2, None]


def test_their_company_tells_two_mums_apart(store):
    add_family(store)
    add_family(store, ["Mum", "Kai", "Noé"], "Neighbours")
    assert meant(store, "Mum", "Eva", "Guest") == [1, 3, None]
    assert meant(store, "Noé", "Mum", "Kai") == [7, 5, 6]
    assert meant(store, "Mum", "Eva", "Kai")[0] == (1, 5)


def test_a_member_among_strangers_is_asked_about_until_they_have_played_together(store):
    add_family(store)
    assert meant(store, "Eva", "Ida", "Jo") == [(3,), None, None]
    with store.write() as db:
        start_session(db, Plan(), [[3, *players_named(db, ["Ida", "Jo"])]])
    assert meant(store, "Eva", "Ida", "Jo") == [3, 5, 6]


@pytest.mark.parametrize(("names", "found"), [(["Sam", "Ana"], (1, 2)), (["Sam", "Sam"], 1)])
def test_namesakes_who_have_met_are_asked_about_unless_both_are_here(store, names, found):
    game_night(store, ["Sam", "Sam", "Ana"])
    assert meant(store, *names)[0] == found


def test_whoever_cannot_be_asked_about_is_new(store):
    add_family(store)
    with store.write() as db:
        assert recognise(db, ["Eva", "Ida"])[0] == Sitter("Eva", None, (3,))
        assert players_named(db, ["Eva", "Ida"]) == [len(FAMILY) + 1, len(FAMILY) + 2]


def test_another_familys_mum_and_dad_are_asked_about(store):
    add_family(store)
    assert meant(store, "Mum", "Dad", "Zoe", "Yan") == [(1,), (2,), None, None]
    assert meant(store, "Mum", "Dad", "Eva", "Zoe", "Yan") == [1, 2, 3, None, None]
