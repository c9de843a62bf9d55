"""The open turn of a session that goes on another day."""

import pytest

from core.engine.refusal import Refusal
from core.feeling import commands as c
from core.feeling.hosting import actions
from core.feeling.hosting.plan import preset_plan
from core.feeling.hosting.resuming import resume
from core.feeling.rules import RULES
from core.store.groups import add_pupils
from tests.support.games import forget_games, host_session, reach_the_dials


def at_the_dials(store, way, count):
    """A group of whom two more were away, as far as the dials."""
    names = [f"Pupil {number}" for number in range(count)]
    hosted = host_session(store, [names], preset_plan("classroom", way), group="4B")
    with store.write() as db:
        away = add_pupils(db, 1, ["Ida", "Jo"])
    reach_the_dials(store, 1)
    return hosted, away, store.game(RULES, 1).turn


def test_two_pupils_who_are_back_are_counted_in_the_show_of_hands(store):
    hosted, back, before = at_the_dials(store, "whole_class", 24)
    store.send(RULES, 1, c.CountHands(before.deal, 0, 10))
    store.run(resume, 1, [*hosted.here(), *back])
    turn = store.send(RULES, 1, c.CountHands(before.deal, 1, 15)).turn
    assert (len(turn.players), sum(turn.hands), turn.roles) == (26, 25, before.roles)
    game = store.game(RULES, 1)
    forget_games(store)
    assert store.game(RULES, 1) == game


def test_at_a_table_they_set_dials_beside_those_that_were_set(store):
    hosted, (ida, jo), before = at_the_dials(store, "tables", 4)
    store.send(RULES, 1, c.SetDials(before.deal, {1: 0}))
    store.run(actions.seat, 1, ida)  # came just before the bell
    store.run(resume, 1, [*hosted.here(), jo])
    turn = store.send(RULES, 1, c.SetDials(before.deal, {ida: 1, jo: 2})).turn
    assert (turn.dials, turn.roles) == ({1: 0, ida: 1, jo: 2}, before.roles)


def test_a_count_of_more_hands_than_are_here_today_can_be_brought_down(store):
    hosted, _, turn = at_the_dials(store, "whole_class", 10)
    store.send(RULES, 1, c.CountHands(turn.deal, 0, 9))
    absent = sorted(hosted.here() - {turn.protagonist})[:3]
    store.run(resume, 1, hosted.here().difference(absent))
    store.send(RULES, 1, c.CountHands(turn.deal, 0, 8))
    for count in (9, -1):
        with pytest.raises(Refusal):
            store.send(RULES, 1, c.CountHands(turn.deal, 0, count))
