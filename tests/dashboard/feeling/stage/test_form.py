"""The form that collects the dials by name."""

import pytest

from core.feeling import commands as c
from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from tests.support.games import FIVE, host_session, reach_the_dials
from tests.support.review import HAPPY, SAD, SCARED
from tests.support.stage_play import class_at_the_dials, restarted, ticked, to_the_dials, use


@pytest.fixture
def table(stage, store):
    host_session(store)
    reach_the_dials(store, 1)
    return stage(1)


@pytest.fixture
def whole_class(stage, store):
    class_at_the_dials(store, "form")
    store.send(RULES, 1, c.PickProtagonist(1, 3))
    return stage(1)


def dials(store):
    return store.game(RULES, 1).turn.dials


def test_a_table_is_asked_round_to_the_left_and_each_dial_is_kept_at_once(table, store):
    assert table.texts(".asking")[0].startswith("Ana:")
    table.press("sad")
    assert (dials(store), ticked(table)) == ({1: SAD}, ["★ Ana"])
    assert table.texts(".asking")[0].startswith("Ben:")
    table.press("Pass")
    table.type(1, 1, 1)
    assert dials(store) == {1: SAD, 2: None, 3: HAPPY, 4: HAPPY, 5: HAPPY}
    assert table.texts(".asking") == ["All the dials are in"]


def test_someone_is_asked_out_of_turn_or_again_by_their_name(table, store):
    table.press("Dev")
    table.type(6, 1)
    table.press("Dev")
    table.type(4)
    assert dials(store) == {4: SCARED, 1: HAPPY}
    assert table.texts(".asking")[0].startswith("Ben:")


@pytest.mark.parametrize("preset", ["pair", "game_night"])
def test_the_next_to_hold_the_device_sees_a_tick_and_nothing_else(stage, store, preset):
    host_session(store, [FIVE[: 2 if preset == "pair" else 5]], preset_plan(preset))
    shown, after = stage(1), set()
    to_the_dials(shown)
    for feeling in ("scared", "happy", "Pass"):
        shown.press(feeling)
        after.add(shown.drawing.markup)
        assert ticked(shown) == ["★ Ana"]
        shown.press("Ana")
    assert len(after) == 1


def test_a_class_goes_by_feeling_and_then_by_names(whole_class, store):
    assert whole_class.texts(".names button")[:-1] == ["★ Chloé", "Ana", "Ben", "Dev", "하람"]
    whole_class.press("sad")
    assert "Who shows “sad”?" in whole_class.text
    whole_class.press("Ana")
    whole_class.press("Dev")
    whole_class.press("Pass")
    whole_class.press("Ben")
    assert dials(store) == {1: SAD, 4: SAD, 2: None}


def test_a_classs_protagonist_types_unseen_or_leaves_no_feeling_lit(whole_class, store):
    whole_class.type(4)
    assert dials(store) == {3: SCARED}
    typed = whole_class.drawing.markup
    whole_class.press("sad")
    whole_class.press("Chloé")
    assert (dials(store), whole_class.drawing.markup) == ({3: SAD}, typed)


def test_names_that_were_tapped_outlast_a_restart(whole_class, store, hub):
    whole_class.press("sad")
    whole_class.press("Ana")
    whole_class.press("Dev")
    assert ticked(restarted(hub)) == ["Ana", "Dev"]
    assert dials(store) == {1: SAD, 4: SAD}


def test_the_device_goes_on_round_the_table_after_a_restart(table, hub):
    table.type(1, 2)
    assert restarted(hub).texts(".asking")[0].startswith("Chloé:")


def test_going_on_asks_before_a_missing_dial_is_passed(table, store):
    table.type(1, 1, 1)
    table.on()
    assert table.question == "No dial yet from Dev, 하람. Reveal without?"
    table.back()
    assert (table.question, table.screen, len(dials(store))) == (None, "form", 3)
    table.on(2)
    assert table.texts(".results .why").count("no dial came in time") == 2


def test_going_on_without_the_protagonist_asks_to_skip_the_turn(table, store):
    table.press("Ben")
    table.type(1)
    table.on()
    assert table.question.startswith("Ana, the protagonist, has not chosen yet")
    assert not store.game(RULES, 1).turn.closed
    table.on()
    assert (table.screen, table.onward) == ("void", "Next protagonist: Ben")


def test_many_missing_dials_are_counted_and_not_named(stage, store):
    shown = stage(class_at_the_dials(store, "form", [[f"Pupil {n}" for n in range(20)]]))
    shown.type(1)
    shown.on()
    assert shown.question == "No dial yet from 19 players. Reveal without?"


def test_a_dial_for_a_card_that_was_swapped_meanwhile_is_refused(table, store):
    behind = table.control("sad").get("data-do")
    use(table, "Turn", "Swap the card")
    table.send(behind)
    assert ("already moved on" in table.news, dials(store)) == (True, {})


def test_the_last_dial_is_undone_from_the_drawer(table, store):
    table.type(1, 2)
    use(table, None, "Undo the last dial")
    assert (dials(store), ticked(table)) == ({1: HAPPY}, ["★ Ana"])
