"""The running chart."""

import pytest

from core.feeling.hosting.plan import Plan, preset_plan
from core.feeling.rules import RULES
from core.packs.dial import Dial, Mood
from core.packs.library import save_dial
from dashboard.drawing.pictures import face_url
from tests.support.games import host_session, play_turn
from tests.support.review import HAPPY, SAD, eventful_game
from tests.support.stage_play import CLASS, to_the_dials, use


def bars(stage):
    return [row for row in stage.texts(".mood-chart li") if "★" in row or not row.endswith(" 0")]


@pytest.mark.parametrize("key", ["on", "back"])
def test_it_counts_revealed_dials_alone_and_either_key_puts_it_away(stage, store, key):
    host_session(store)
    shown = stage(1)
    assert "Feelings so far" not in shown.tools("Game").buttons
    play_turn(store, 1, [HAPPY, HAPPY, SAD, SAD, None])
    shown.on(2)
    to_the_dials(shown)
    shown.type(SAD + 1)
    use(shown, "Game", "Feelings so far")
    assert bars(shown) == ["happy ★1 1", "sad 2"]
    assert [row.get("style") for row in shown.find(".mood-chart li")][:2] == [
        "--chosen:50.0%;--all:100.0%",
        "--chosen:0.0%;--all:0.0%",
    ]
    shown.key(key)
    assert shown.screen == "form"


def test_it_adds_up_all_tables_unless_one_is_opened(stage, store):
    host_session(store, [CLASS[:3], CLASS[3:6]], preset_plan("classroom"))
    play_turn(store, 1, [HAPPY] * 3)
    play_turn(store, 2, [SAD] * 3)
    assert bars(stage(1, slide="chart")) == ["happy ★1 2", "sad ★1 2"]
    assert bars(stage(1, table=2)) == ["sad ★1 2"]


def test_a_dial_of_ones_own_stays_text_even_with_one_word_twice(stage, store):
    words = ["<b>odd</b>", 'it\'s "so"', "same", "same", "a.b", "${x}"]
    moods = [Mood(f"own-{n}", "calm", typed_word=word) for n, word in enumerate(words)]
    dial = Dial("own", tuple(moods), "Ours")
    with store.write() as db:
        key = save_dial(db, dial.name, dial.moods).key
    host_session(store, [CLASS[:3]], Plan(dial=key))
    play_turn(store, 1, [0, 2, 3])
    assert bars(stage(1, slide="chart")) == ["<b>odd</b> ★1 0", "same 1", "same 1"]


def test_it_has_every_feeling_with_its_face_through_a_correction_and_a_void_turn(stage, store):
    session = eventful_game(store)
    shown, moods = stage(session.id, slide="chart"), store.game(RULES, 1).setup.dial.moods
    assert shown.texts(".mood-chart b") == ["★1 1", "1", "0", "0", "0", "★1 2", "0", "1"]
    faces = [each.get("src") for each in shown.find(".mood-chart img")]
    assert faces == [face_url(mood.face) for mood in moods]
