"""The two questions from which the rest of a plan follows."""

from typing import get_args

import streamlit as st

from core.feeling.hosting.plan import Gear, gear_for
from core.store.sessions import Preset
from dashboard.shell.picture_choice import picture_choice
from dashboard.shell.text import label

# What was tapped on the first screen holds for a group that is opened, or imported, from there.
_WHO, _GEAR = "answered_who", "answered_gear"


def ask_who_and_what(preset: Preset, gear: Gear | None, key: str) -> tuple[Preset, Gear]:
    state = st.session_state
    who, what = st.columns(2, gap="medium")
    with who:
        preset = picture_choice(
            label("setup.who"),
            get_args(Preset),
            state.get(_WHO, preset),
            f"{key}_who",
            text=lambda each: label(f"setup.who_{each}"),
            pictures="who-",
            on_change=answer_who,
        )
    offered, gear = gear_for(preset), state.get(_GEAR, gear)
    with what:
        return preset, picture_choice(
            label("setup.gear"),
            offered,
            gear if gear in offered else "nothing",
            f"{key}_gear_{len(offered)}",
            text=lambda each: label(f"setup.gear_{each}"),
            pictures="gear-",
            on_change=lambda answer: state.update({_GEAR: answer}),
        )


def answer_who(preset: Preset) -> None:
    st.session_state[_WHO] = preset


def forget_answers() -> None:
    for key in (_WHO, _GEAR):
        st.session_state.pop(key, None)
