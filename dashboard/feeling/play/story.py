"""The steps before the dials: who is who, and the story."""

import streamlit as st

from core.feeling.commands import FinishStep
from core.feeling.roles import Step
from core.feeling.wording import starters
from dashboard.feeling.play.card import show_card, straight_switch
from dashboard.feeling.play.note import note_field
from dashboard.feeling.play.table import HostedTable
from dashboard.shell.buttons import move_on
from dashboard.shell.context import language
from dashboard.shell.text import html, label, literal


def show_story(table: HostedTable) -> None:
    view, card = table.view, table.card
    picture, prompt = st.columns([10, 11], gap="medium")
    with picture:
        show_card(table, "story")
    with prompt:
        html("feeling/prompt.html", table=table, starters=starters(view, card, language()))
        key = f"{table.position}_{view.step}"
        with st.container(horizontal=True, key="step_buttons"):
            if view.step is Step.CHARACTER and card is not None:
                for side, person in enumerate(card.people):
                    choose = table.sends(FinishStep(view.deal, view.step, side))
                    move_on(literal(person[language()]), f"{key}_{side}", choose)
            else:
                text = label("play.to_dials" if view.step is Step.STORY else "play.next")
                move_on(text, key, table.sends(FinishStep(view.deal, view.step)))
        if view.setup.pair:
            note_field(table)
        else:
            straight_switch(table)
    html("feeling/seats.html", table=table)
