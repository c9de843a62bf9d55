"""What stands under "More": the way to play, the dial, points, ending and cards."""

from collections.abc import Collection
from typing import Literal

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.feeling.hosting.plan import Plan, dial_inputs, preset_plan, scorings, usual_ending, ways
from core.feeling.state import DEFAULT_TARGET, Ending, Scoring
from core.feeling.wording import dial_names
from core.packs.deck import CardId
from core.packs.dial import DEFAULT_DIAL, Dial
from core.packs.library import all_dials
from core.store.sessions import Way
from dashboard.feeling.setup.cards import dial_for
from dashboard.shell.context import language, store
from dashboard.shell.number import number_field
from dashboard.shell.select import select
from dashboard.shell.text import label, t

_EndingKind = Literal["target", "turns_each", "minutes", "host"]
_USUAL = {"target": DEFAULT_TARGET, "turns_each": 1, "minutes": 25}


def choose_dial(usual: str, key: str) -> Dial:
    with store().read() as db:
        dials = all_dials(db)
    usual = usual if usual in dials else DEFAULT_DIAL
    return dials[select(label("setup.dial"), dial_names(dials, language()), usual, f"{key}_dial")]


def choose_options(usual: Plan, cards: Collection[CardId], key: str, *, with_ways: bool) -> Plan:
    """Offer to change a plan. Other answers, or another way, bring their own points and ending."""
    preset, way, answers = usual.preset, usual.way, f"{key}_{usual.preset}_{usual.gear}_{usual.way}"
    if with_ways and len(ways(preset)) > 1:
        texts = {each: t(f"setup.way_{each}") for each in ways(preset)}
        way = select(label("setup.way"), texts, way, f"{answers}_way")
    fitting = usual if way == usual.way else preset_plan(preset, way)
    left, right = st.columns(2)
    with left:
        of_cards = dial_for(cards)
        dial = choose_dial(of_cards or usual.dial, f"{key}_{of_cards}" if of_cards else key)
    choices = {each: t(f"setup.scoring_{each}") for each in scorings(preset, way)}
    with right:
        scoring = select(
            label("setup.scoring"), choices, fitting.scoring, f"{answers}_{way}_points"
        )
    ending = fitting.ending if scoring == fitting.scoring else usual_ending(preset, way, scoring)
    ending = _choose_ending(ending, way, scoring, f"{answers}_{way}_{scoring}")
    physical = st.toggle(label("play.physical"), usual.physical_cards, key=f"{key}_physical")
    dial_input = usual.dial_input if usual.dial_input in dial_inputs(way) else "form"
    return Plan(preset, way, dial.key, ending, scoring, physical, dial_input, usual.gear)


def more_menu(key: str) -> DeltaGenerator:
    menu = st.popover(label("setup.more"), key=f"{key}_more", icon=":material/tune:")
    return menu.container(width=520, key=f"{key}_options")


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


def summary(plan: Plan, cards: Collection[CardId], *, with_way: bool) -> str:
    """Say what follows from the answers, since those choices are folded away."""
    amounts = {kind: n for kind in _USUAL if (n := getattr(plan.ending, kind)) is not None}
    collected_by = plan.gear if plan.lets_devices_join else plan.dial_input
    parts = [
        label(f"setup.about_{plan.way}") if with_way else "",
        label(f"setup.by_{collected_by}"),
        label(f"setup.scoring_{plan.scoring}"),
        label(f"setup.until_{next(iter(amounts), 'host')}", **amounts),
        label("setup.cards_chosen", count=len(cards)) if cards else "",
    ]
    return " · ".join(filter(None, parts))
