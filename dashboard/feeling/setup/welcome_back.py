"""Going on another day, with different pupils absent."""

import streamlit as st

from core.feeling.hosting.resuming import expected
from core.feeling.hosting.session import HostedSession
from core.lessons.teaching import resume_in_its_phase
from core.store.groups import pupils
from dashboard.feeling.setup.attendance import choose_present
from dashboard.shell.buttons import home_button
from dashboard.shell.context import names_in, store
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.set_aside import say_what_is_set_aside
from dashboard.shell.text import label


def show_welcome_back(hosted: HostedSession) -> None:
    names = names_in(hosted.session.id)
    say_what_is_set_aside([hosted.session])
    session, last_time = hosted.session, hosted.here()
    with store().read() as db:
        on_the_list = {} if session.group_id is None else pupils(db, session.group_id)
    everyone = {player: names[player] for player in [*on_the_list, *sorted(last_time)]}
    with st.container(horizontal=True, vertical_alignment="center"):
        home_button()
        st.header(label("play.welcome_back"))
    key = f"here_{session.id}"
    choose_present(everyone, expected(hosted), key)
    st.caption(label("play.welcome_back_hint"))

    def go_on() -> None:
        with refusals_noted(names):
            store().run(resume_in_its_phase, session.id, st.session_state[key])

    st.button(label("play.go_on"), key="resume_lesson", type="primary", on_click=go_on)
