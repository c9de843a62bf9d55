"""What the host chooses before a session, and the presets."""

import msgspec

from core.feeling.dial import DEFAULT_DIAL, Dial
from core.feeling.state import DEFAULT_TARGET, Ending, Scoring, Setup
from core.store.sessions import Entry, Preset, Way
from core.store.settings import Setting


class Plan(msgspec.Struct, frozen=True):
    preset: Preset = "game_night"
    way: Way = "tables"
    dial: str = DEFAULT_DIAL
    ending: Ending = Ending(target=DEFAULT_TARGET)
    scoring: Scoring = "each"
    physical_cards: bool = False
    entry: Entry = "form"  # which the dials step opens with

    def setup(self, dial: Dial) -> Setup:
        return Setup(
            dial, self.ending, self.scoring, self.preset != "game_night", self.way == "whole_class"
        )


def scorings(preset: Preset, way: Way) -> tuple[Scoring, ...]:
    """The choices that fit, the usual one first. A lesson never ranks a whole class."""
    if preset == "circle":
        return ("none",)
    if preset == "classroom" and way == "whole_class":
        return ("shared", "none")
    return ("each", "shared", "none")


def entries(way: Way) -> tuple[Entry, ...]:
    """The ways to collect dials that fit. A show of hands has no names, so it needs a class."""
    return ("form", "hands", "camera") if way == "whole_class" else ("form", "camera")


def usual_ending(preset: Preset, way: Way, scoring: Scoring) -> Ending:
    if way == "whole_class":
        return Ending()
    if preset == "game_night" and scoring == "each":
        return Ending(target=DEFAULT_TARGET)
    return Ending(turns_each=1)


def preset_plan(preset: Preset, way: Way = "tables") -> Plan:
    scoring = scorings(preset, way)[0]
    return Plan(preset, way, ending=usual_ending(preset, way, scoring), scoring=scoring)


def last_plan(group_id: int | None) -> Setting[Plan]:
    """The setting that remembers a group's set-up, from which next week's starts."""
    usual = preset_plan("game_night" if group_id is None else "classroom")
    return Setting(f"last_plan_{group_id or 0}", Plan, usual)
