"""The choices that have defaults: preset, dial, points, ending and cards."""

from typing import Literal, get_args

import streamlit as st

from core.feeling.dial import DEFAULT_DIAL, Dial
from core.feeling.state import DEFAULT_TARGET, Ending, Scoring
from core.feeling.wording import dial_names
from core.lesson.plan import Plan, preset_plan, scorings, usual_ending
from core.library import all_dials
from core.store.sessions import Preset, Way
from dashboard.ui.context import language, store
from dashboard.ui.number import number_field
from dashboard.ui.select import select
from dashboard.ui.text import label, t

_EndingKind = Literal["target", "turns_each", "minutes", "host"]
_USUAL = {"target": DEFAULT_TARGET, "turns_each": 1, "minutes": 25}


def choose_preset(last: Plan, key: str) -> Preset:
    preset: Preset = st.segmented_control(
        label("setup.preset"),
        get_args(Preset),
        default=last.preset,
        required=True,
        format_func=lambda preset: label(f"setup.preset_{preset}"),
        key=f"{key}_preset",
    )
    st.caption(label(f"setup.about_{preset}"))
    return preset


def choose_dial(usual: str, key: str) -> Dial:
    with store().read() as db:
        dials = all_dials(db)
    usual = usual if usual in dials else DEFAULT_DIAL
    return dials[select(label("setup.dial"), dial_names(dials, language()), usual, f"{key}_dial")]


def choose_options(last: Plan, preset: Preset, way: Way, key: str) -> Plan:
    """Ask for the rest of a plan. Another preset or way brings its own points and ending."""
    usual = last if (preset, way) == (last.preset, last.way) else preset_plan(preset, way)
    left, right = st.columns(2)
    with left:
        dial = choose_dial(last.dial, key)
    choices = {each: t(f"setup.scoring_{each}") for each in scorings(preset, way)}
    with right:
        scoring = select(
            label("setup.scoring"), choices, usual.scoring, f"{key}_{preset}_{way}_scoring"
        )
    ending = usual.ending if scoring == usual.scoring else usual_ending(preset, way, scoring)
    ending = _choose_ending(ending, way, scoring, f"{key}_{preset}_{way}_{scoring}")
    physical = st.toggle(label("play.physical"), last.physical_cards, key=f"{key}_physical")
    return Plan(preset, way, dial.key, ending, scoring, physical, last.entry)


def _choose_ending(usual: Ending, way: Way, scoring: Scoring, key: str) -> Ending:
    kinds: list[_EndingKind] = ["minutes", "host"]
    if way != "whole_class":
        kinds = ["target", "turns_each", *kinds] if scoring == "each" else ["turns_each", *kinds]
    left, right = st.columns(2)
    texts = {kind: t(f"setup.ending_{kind}") for kind in kinds}
    usual_kind = next((kind for kind in kinds if getattr(usual, kind, None)), kinds[-1])
    with left:
        kind = select(label("setup.ending"), texts, usual_kind, f"{key}_ending")
    if kind == "host":
        return Ending()
    with right:
        default = getattr(usual, kind) or _USUAL[kind]
        amount = number_field(label(f"setup.amount_{kind}"), default, f"{key}_{kind}")
    return Ending(**{kind: amount})


def show_summary(plan: Plan) -> None:
    """Say how the game will be scored and ended, since those choices are folded away."""
    amounts = {kind: n for kind in _USUAL if (n := getattr(plan.ending, kind)) is not None}
    ending = label(f"setup.until_{next(iter(amounts), 'host')}", **amounts)
    st.caption(f"{label(f'setup.scoring_{plan.scoring}')} · {ending}")
