"""Short ways to play Catch My Feeling on a `Stage`, and to read it."""

import json

from msgspec.structs import replace

from core.feeling import commands as c
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.plan import preset_plan
from dashboard.directors import DIRECTORS
from dashboard.stage.theatre import Theatre
from tests.support.games import FIVE, forget_games, host_session
from tests.support.stage import Stage

CLASS = [f"{letter}{ending}" for letter in "BDFGHJK" for ending in ("ina", "olo", "ura", "eni")]
STRAIGHT = "Go straight to the dials, every turn"


def class_at_the_dials(store, dial_input, tables=(FIVE,), way="whole_class", **plan):
    """Start a session of the group 4B whose turns have no story steps, and give its id."""
    chosen = replace(preset_plan("classroom", way), dial_input=dial_input, **plan)
    session = host_session(store, tables, chosen, group="4B").session.id
    store.run(tell_all, session, c.SetPace(True))
    return session


def restarted(hub, session=1):
    """Open the stage with nothing of it, or of the games, left in memory."""
    forget_games(hub.store)
    return Stage(Theatre(hub, DIRECTORS), session)


def use(stage, section, *presses):
    """Press buttons in a section of the drawer, and close it."""
    stage.tools(section)
    for words in presses:
        stage.press(words)
    if stage.window.drawer is not None:
        stage.key("escape")


def to_the_dials(stage):
    while stage.screen in ("story", "asking"):
        stage.on()


def reveal(stage, *moods):
    """Type the dials, from the protagonist round to the left, and reveal. None is a pass."""
    to_the_dials(stage)
    stage.type(*(0 if mood is None else mood + 1 for mood in moods))
    stage.on()
    assert stage.screen == "reveal"


def count(stage, **hands):
    """Count hands, as in `count(stage, happy=3)`."""
    for feeling, many in hands.items():
        stage.press(feeling)
        stage.press(str(many))


def hold_up(stage, cards):
    """Send what the camera or photos would: for each card, the side on top or else a doubt."""
    [reader] = stage.find(".preview") or _photo_fields(stage)
    read = [
        [card, None, shown] if isinstance(shown, str) else [card, shown, None]
        for card, shown in cards.items()
    ]
    stage.send(json.dumps(json.loads(reader.get("data-read")) | {"cards": read}), by_hand=False)


def _photo_fields(stage):
    return [each for each in stage.tools("Dials").find("label") if each.get("data-read")]


def totals(stage):
    """Read a reveal's totals by name."""
    names = (name.removeprefix("★ ") for name in stage.texts(".results th"))
    return dict(zip(names, map(int, stage.texts(".results .total")), strict=True))


def ticked(stage):
    """List whose dials the form shows as in."""
    return [name.removesuffix(" in") for name in stage.texts(".names .in")]
