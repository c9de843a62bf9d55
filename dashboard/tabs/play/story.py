"""Steps 1 to 4: the card, who is who, and the story."""

import streamlit as st

from core.feeling.commands import FinishStep, SetPace, SwapCard
from core.feeling.roles import Step
from dashboard.tabs.play.menus.clock import tell_all
from dashboard.tabs.play.menus.turn import pick_protagonist
from dashboard.tabs.play.table import HostedTable
from dashboard.ui.buttons import move_on
from dashboard.ui.context import language
from dashboard.ui.text import html, label, literal


def show_story(table: HostedTable) -> None:
    view, card = table.view, table.card
    picture, prompt = st.columns([11, 10], gap="medium")
    with picture:
        html("play/card.html", table=table)
    with prompt:
        html("play/prompt.html", table=table, starters=view.step is Step.STORY)
        key = f"{table.position}_{view.step}"
        with st.container(horizontal=True, key="step_buttons"):
            if view.step is Step.CHARACTER and card is not None:
                for side, person in enumerate(card.people):
                    choose = table.sends(FinishStep(view.deal, view.step, side))
                    move_on(literal(person[language()]), f"{key}_{side}", choose)
            else:
                text = label("play.to_dials" if view.step is Step.STORY else "play.next")
                move_on(text, key, table.sends(FinishStep(view.deal, view.step)))
            if view.step is Step.CARD and card is not None:
                swap = table.sends(SwapCard(view.deal, view.step))
                move_on(label("play.swap_card"), f"{key}_swap", swap, primary=False)
        if view.step is Step.CARD and table.view.setup.whole_class:
            pick_protagonist(table, "story")
        straight_switch(table)
    html("play/seats.html", table=table)


def straight_switch(table: HostedTable) -> None:
    wanted = not table.view.straight_to_dials
    st.button(
        label("play.straight" if wanted else "play.with_steps"),
        key=f"straight_{wanted}",
        icon=":material/fast_forward:" if wanted else ":material/format_list_numbered:",
        type="tertiary",
        on_click=tell_all(table.lesson, SetPace(wanted)),
    )
