from collections import Counter

import pytest
from msgspec.structs import replace

from core.feeling import commands as c
from core.feeling.hosting.plan import Plan, plan_for_today, preset_plan, usual_plan
from core.feeling.hosting.start import start_session
from core.feeling.rules import RULES
from tests.support.games import host_session, play_turn


@pytest.mark.parametrize(
    ("answers", "way", "scoring", "dial_input"),
    [
        (("classroom", "nothing", 26), "whole_class", "shared", "hands"),
        (("classroom", "camera", 26), "whole_class", "shared", "camera"),
        (("classroom", "tablet", 26), "tables", "shared", "form"),
        (("circle", "nothing", 6), "tables", "none", "form"),
        (("pair", "nothing", 26), "tables", "none", "form"),
        (("game_night", "devices", 5), "tables", "each", "form"),
    ],
)
def test_the_two_answers_choose_the_rest(answers, way, scoring, dial_input):
    plan = usual_plan(*answers)
    assert (plan.way, plan.scoring, plan.dial_input) == (way, scoring, dial_input)


def test_the_same_answers_keep_last_weeks_choices_and_others_only_the_dial():
    last = replace(preset_plan("classroom", "teams"), gear="nothing", dial="16")
    assert plan_for_today(last, "classroom", "nothing", 26) == last
    today = plan_for_today(last, "classroom", "camera", 26)
    assert (today.way, today.dial) == ("whole_class", "16")


def test_a_small_class_that_chose_to_play_as_one_goes_on_so():
    last = replace(preset_plan("classroom", "whole_class"), gear="nothing", dial_input="hands")
    assert plan_for_today(last, "classroom", "nothing", 7) == last


def test_a_group_meets_no_card_again_while_enough_are_new(store):
    plan, seen = Plan(scoring="none", ending=preset_plan("pair").ending), Counter()
    group = host_session(store, plan=plan, group="4B").session.group_id
    for table in range(1, 6):
        for _ in range(10):
            seen[play_turn(store, table, [0] * 5).turn.card] += 1
        store.send(RULES, table, c.End())
        with store.write() as db:
            start_session(db, plan, [range(1, 6)], group_id=group)
    assert len(seen) == 50
