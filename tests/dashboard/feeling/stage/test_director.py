"""Whatever is pressed, the stage has a screen to show, and that screen has a way on."""

import json
import random

import pytest
from msgspec.structs import replace

from core.feeling.hosting.plan import dial_inputs, preset_plan, usual_plan, ways
from core.feeling.hosting.session import HostedSession
from core.feeling.rules import RULES
from core.language import LANGUAGES, translate
from core.lessons.teaching import begin_lesson
from core.packs.built_in import built_in_course
from tests.support import markup
from tests.support.games import FIVE, host_session
from tests.support.stage_play import CLASS

PRESSES = 80
FAULTS = [
    translate(key, each) for key in ("app.fault", "stage.not_understood") for each in LANGUAGES
]
PRESETS = ("game_night", "classroom", "circle", "pair")
SESSIONS = [
    *((preset, way, False) for preset in PRESETS for way in ways(preset)),
    *(("classroom", way, True) for way in ways("classroom")),
]


def test_a_game_night_that_nobody_has_joined_shows_the_code_and_waits(stage, store):
    host_session(store, [[]], usual_plan("game_night", "devices", 8))
    shown = stage(1)
    assert shown.screen == "invitation"
    for section in shown.tools().texts(".sections button"):
        assert shown.tools(section).screen == "invitation"
    shown.on()
    assert ("until 3 players" in shown.news, shown.screen) == (True, "invitation")
    for name in FIVE[:3]:
        shown.tools("Players").submit("New player’s name", name=name)
    shown.on()
    assert (shown.screen, store.game(RULES, 1).turn.players) == ("story", (1, 2, 3))


def test_a_game_night_that_nobody_has_joined_is_ended_and_played_again(stage, store):
    host_session(store, [[]], usual_plan("game_night", "devices", 8))
    shown = stage(1).tools("Game")
    shown.press("End the game now")
    assert shown.heading == "Thank you for sharing your stories!"
    shown.on()
    shown.press("Play again")
    assert (shown.drawing.session, shown.screen) == (2, "invitation")


@pytest.mark.parametrize(("preset", "way", "is_lesson"), SESSIONS)
def test_random_presses_meet_no_fault_and_no_dead_end(stage, store, preset, way, is_lesson):
    chance = random.Random(f"{preset} {way} {is_lesson}")
    plan = replace(preset_plan(preset, way), dial_input=chance.choice(dial_inputs(way)))
    host_session(store, _seating(preset, way), plan, None if preset == "game_night" else "4B")
    if is_lesson:
        store.run(begin_lesson, 1, built_in_course()["naming"])
    shown, trail = stage(1), []
    for _ in range(PRESSES):
        page = markup.parse(shown.drawing.markup)
        said = f"{markup.text_of(page)} {shown.news}"
        assert not [words for words in FAULTS if words in said], trail[-8:]
        keys = {key: each for each in page.iter() for key in each.get("data-key", "").split()}
        assert "on" in keys or shown.screen == "last", trail[-8:]

        control = _choose(page, keys, chance)
        trail.append(_order_of(control, chance))
        session = shown.window.session
        entered = _entered(store, session) if control is keys.get("back") else None
        shown.send(trail[-1])
        if control in (keys.get("on"), keys.get("back")):
            assert shown.news is None or _lacks_players(store, session), trail[-8:]
        if entered:
            assert _entered(store, session) == entered, trail[-8:]


def _seating(preset, way):
    if preset == "pair":
        return [FIVE[:2]]
    if way == "tables":
        return [CLASS[:4], CLASS[4:7]] if preset == "classroom" else [FIVE[:4]]
    return [CLASS[:2], CLASS[2:4], CLASS[4:5]] if way == "teams" else [CLASS[:10]]


def _choose(page, keys, chance):
    """Choose a part of the stage first, so that a long list of names does not take every press."""
    parts = [[keys[key]] for key in ("on", "on", "on", "back", "tools") if key in keys]
    for selector in (".stage-screen", ".stage-screen", ".sections", ".section", ".stage-frame"):
        parts += [[*part.iter()] for part in markup.select(page, selector)]
    usable = [
        [each for each in part if each.get("data-do") or each.tag == "form"] for part in parts
    ]
    return chance.choice(chance.choice([part for part in usable if part]))


def _order_of(control, chance):
    """Read a button's order, or fill in a form as a browser would let it be sent."""
    if control.tag != "form":
        return control.get(chance.choice(["data-do", "data-typed"])) or control.get("data-do")
    fields = {}
    for field in control.iter("input"):
        texts = ["0", "3", "99"] if field.get("type") == "number" else ["Ana", "Bolo", "<b>", " "]
        fields[field.get("name")] = chance.choice(texts)
    for field in control.iter("select"):
        options = [each.get("value") for each in field.iter("option") if each.get("value")]
        fields[field.get("name")] = chance.choice(options)
    return json.dumps(json.loads(control.get("data-order")) | fields)


def _entered(store, session):
    """Every dial, count and reveal so far."""
    games = HostedSession(store, session).tables().values()
    turns = [turn for game in games for turn in (*game.past, game.turn)]
    return [(t.dials, t.hands, bool(t.scores)) for t in turns if t.dials or any(t.hands)]


def _lacks_players(store, session):
    return len(HostedSession(store, session).here()) < 3
