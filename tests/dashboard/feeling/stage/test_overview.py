"""Several tables on one stage."""

import time

import pytest

from core.feeling.hosting.plan import preset_plan
from core.feeling.rules import RULES
from tests.support.games import host_session, play_turn
from tests.support.stage_play import CLASS, STRAIGHT, reveal, use

TABLES = [CLASS[:4], CLASS[4:8], CLASS[8:12]]


@pytest.fixture
def overview(stage, store):
    host_session(store, TABLES, preset_plan("classroom"), "4B")
    return stage(1)


def tiles_with(stage, words):
    return sum(words in tile for tile in stage.texts(".tile"))


def test_each_tile_says_where_its_table_is_and_none_shows_a_feeling(overview, store):
    play_turn(store, 2, [5, 5, 3, 3])
    assert overview.texts(".tile .progress") == [
        f"Turn 1 · {step}" for step in ("Who is who", "Reveal", "Who is who")
    ]
    assert overview.texts(".tile .now")[0] == "Bolo"
    assert not [word for word in ("sad", "scared") if word in overview.texts(".tiles")[0]]


def test_a_table_is_opened_in_one_window_alone_and_going_back_leaves_it(overview, stage):
    other = stage(1, own=True)
    overview.type(2)
    assert overview.texts(".stage-head b") == ["Table 2 · Turn 1"]
    assert other.screen == "overview"
    overview.back()
    assert overview.screen == "overview"


def test_a_table_that_has_waited_says_how_long(stage, store):
    earlier = time.time() - 125
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(time, "time", lambda: earlier)
        host_session(store, TABLES[:2], preset_plan("classroom"))
    play_turn(store, 2, [0] * 4)
    assert stage(1).texts(".tile-head") == ["Table 1 2 min", "Table 2"]


def test_all_tables_are_paused_and_a_latecomer_is_seated(overview, store):
    def paused():
        return [store.game(RULES, id_).clock.paused_at is not None for id_ in (1, 2, 3)]

    use(overview, "Game", "Pause all")
    assert (overview.heading, paused()) == ("The game is paused.", [True] * 3)
    overview.press("Go on")
    assert paused() == [False] * 3
    overview.tools("Players").submit("New player’s name", name="Latecomer")
    assert tiles_with(overview, "Latecomer") == 1


def test_the_last_turn_ends_every_table_and_the_debrief_names_nobody(overview):
    overview.press("Make this the last turn")
    [clock] = overview.find("time")
    assert (float(clock.get("data-ends")), clock.get("data-zero")) == (0, "Last turn")
    for number in (1, 2, 3):
        overview.type(number)
        if number == 1:
            use(overview, "Turn", STRAIGHT)
        reveal(overview, *range(4))
        overview.on()
        overview.press("Finish the game")
        assert overview.find(".ending")
        overview.press("All tables")
    assert overview.heading.startswith("Together you caught")
    assert overview.texts(".figures li")[0] == "3 stories told"
    assert "3 of us were the protagonist" in overview.texts(".figures li")
    overview.press("Stories to talk about")
    for _ in range(3):
        assert "Why might one person feel" in overview.text
        assert not [name for name in CLASS if name in overview.text]
        overview.on()
    overview.press("Play again")
    assert tiles_with(overview, "Turn 1") == 3


def test_going_on_asks_before_it_ends_every_table(overview, store):
    overview.on(2)
    assert overview.question.startswith("This ends the game at 3 tables")
    overview.back()
    assert not any(store.game(RULES, game).ended for game in (1, 2, 3))
    overview.on(2)
    assert all(store.game(RULES, game).ended for game in (1, 2, 3))


def test_the_drawer_asks_before_it_ends_every_table_and_one_is_opened_again(overview, store):
    assert "End the game now" not in overview.tools("Game").buttons
    assert "This ends the game at 3 tables" in overview.texts(".section details")[0]
    overview.press("Yes, end at every table")
    assert all(store.game(RULES, game).ended for game in (1, 2, 3))
    use(overview, "Game", "Open Table 2")
    overview.back()
    assert [bool(store.game(RULES, game).ended) for game in (1, 2, 3)] == [True, False, True]
