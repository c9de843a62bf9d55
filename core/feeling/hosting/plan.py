"""What the host chooses before a session, and what follows from who plays and with what."""

from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from core.feeling.state import DEFAULT_TARGET, MAX_SEATS, Ending, Scoring, Setup
from core.packs.dial import DEFAULT_DIAL, Dial
from core.store.sessions import DialInput, Preset, Way
from core.store.settings import Setting

Gear = Literal["nothing", "camera", "tablet", "devices"]  # what there is today


class Plan(msgspec.Struct, frozen=True):
    preset: Preset = "game_night"
    way: Way = "tables"
    dial: str = DEFAULT_DIAL
    ending: Ending = Ending(target=DEFAULT_TARGET)
    scoring: Scoring = "each"
    physical_cards: bool = False
    # Which the dials step opens with. Saved plans have it under this other name.
    dial_input: DialInput = msgspec.field(default="form", name="entry")
    gear: Gear | None = None  # None if the host was never asked

    @property
    def lets_devices_join(self) -> bool:
        return self.gear in ("tablet", "devices")

    @property
    def lets_guests_gather(self) -> bool:
        """Whether a game with no saved group begins with people joining under their own names."""
        return (
            self.gear == "devices" and self.preset in ("game_night", "pair") and self.way != "teams"
        )

    def with_dial_input(self, dial_input: DialInput) -> "Plan":
        """Change how dials come in. To or from the camera, that also answers what there is."""
        gear: Gear = "camera" if dial_input == "camera" else "nothing"
        return replace(
            self, dial_input=dial_input, gear=self.gear if self.lets_devices_join else gear
        )

    def setup(self, dial: Dial) -> Setup:
        return Setup(
            dial,
            self.ending,
            self.scoring,
            classroom=self.preset != "game_night",
            whole_class=self.way == "whole_class",
            pair=self.preset == "pair",
        )


def gear_for(preset: Preset) -> tuple[Gear, ...]:
    return ("nothing", "devices") if preset == "pair" else get_args(Gear)


def ways(preset: Preset) -> tuple[Way, ...]:
    return ("tables",) if preset == "pair" else get_args(Way)


def scorings(preset: Preset, way: Way) -> tuple[Scoring, ...]:
    """The choices that fit, the usual one first. A whole class is ranked only at a game night."""
    if preset in ("circle", "pair"):
        return ("none", "shared")
    if preset == "classroom":
        return ("shared", "none") if way == "whole_class" else ("shared", "none", "each")
    return ("each", "shared", "none")


def dial_inputs(way: Way) -> tuple[DialInput, ...]:
    """The ways to collect dials that fit. A show of hands has no names, so it needs a class."""
    return ("form", "hands", "camera") if way == "whole_class" else ("form", "camera")


def usual_ending(preset: Preset, way: Way, scoring: Scoring) -> Ending:
    if way == "whole_class" or preset == "pair":
        return Ending()
    if preset == "game_night" and scoring == "each":
        return Ending(target=DEFAULT_TARGET)
    return Ending(turns_each=1)


def preset_plan(preset: Preset, way: Way = "tables") -> Plan:
    scoring = scorings(preset, way)[0]
    return Plan(preset, way, ending=usual_ending(preset, way, scoring), scoring=scoring)


def usual_plan(preset: Preset, gear: Gear, people: int) -> Plan:
    """Choose the rest of a plan from the two answers. Without devices, many play as one class."""
    as_one = gear in ("nothing", "camera") and preset != "pair" and people > MAX_SEATS
    plan = preset_plan(preset, "whole_class" if as_one else "tables")
    nameless = as_one and plan.scoring != "each"
    dial_input: DialInput = "camera" if gear == "camera" else "hands" if nameless else "form"
    return replace(plan, dial_input=dial_input, gear=gear)


def plan_for_today(last: Plan, preset: Preset, gear: Gear, people: int) -> Plan:
    """Go on as last time if the answers are the same. The dial and the cards stay either way."""
    if (preset, gear) == (last.preset, last.gear):
        return last
    usual = usual_plan(preset, gear, people)
    return replace(usual, dial=last.dial, physical_cards=last.physical_cards)


def last_plan(group_id: int | None) -> Setting[Plan]:
    """The setting that remembers a group's set-up, from which next week's starts."""
    usual = preset_plan("game_night" if group_id is None else "classroom")
    return Setting(f"last_plan_{group_id or 0}", Plan, usual)
