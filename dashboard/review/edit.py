"""Rename, redate or delete a session."""

import streamlit as st

from core.store.session_edits import (
    MAX_TITLE_LENGTH,
    delete_session,
    redate_session,
    rename_session,
)
from core.store.sessions import Session
from dashboard.shell.context import store
from dashboard.shell.day import day_field
from dashboard.shell.feedback import refusals_noted, toast
from dashboard.shell.navigation import go
from dashboard.shell.text import label


def edit_button(session: Session) -> None:
    """Offer to edit a session. Keys name it, so a second click cannot hit the next."""
    with st.popover(label("review.edit"), key=f"review_edit_{session.id}"):
        _rename(session)
        if session.over:
            _redate(session)
        _delete(session)


def _rename(session: Session) -> None:
    key = f"review_title_{session.id}"

    def rename() -> None:
        with refusals_noted():
            with store().write() as db:
                rename_session(db, session.id, st.session_state[key])
            toast(label("review.renamed"))

    with st.form(f"review_rename_{session.id}", border=False):
        st.text_input(
            label("review.title"), session.title, MAX_TITLE_LENGTH, key=key, autocomplete="off"
        )
        st.form_submit_button(label("review.rename"), key=f"{key}_save", on_click=rename)


def _redate(session: Session) -> None:
    key = f"review_day_{session.id}_{session.first_day}"

    def redate() -> None:
        with refusals_noted():
            with store().write() as db:
                redate_session(db, session.id, st.session_state[key])
            go(
                **st.query_params.to_dict() | {"session": session.id}
            )  # it may not be the latest now
            toast(label("review.redated"))

    with st.form(f"review_redate_{session.id}", border=False):
        day_field(label("filing.day"), key, session.first_day)
        st.form_submit_button(label("review.redate"), key=f"{key}_save", on_click=redate)


def _delete(session: Session) -> None:
    def delete() -> None:
        go()
        with refusals_noted():
            store().run(delete_session, session.id)
            toast(label("review.deleted"))

    with st.expander(label("review.delete"), key=f"review_delete_question_{session.id}"):
        st.write(label("review.delete_question", time=session.when()))
        if not session.over:
            st.warning(label("review.delete_unfinished"))
        st.button(
            label("review.delete_yes"),
            key=f"review_delete_{session.id}",
            type="primary",
            on_click=delete,
        )
