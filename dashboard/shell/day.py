"""Fields for days."""

from datetime import date

import streamlit as st

from core.store.session_edits import today
from dashboard.shell.navigation import query_day

_FIRST, _LAST = date(1970, 1, 1), date(2999, 12, 31)  # Streamlit's own limits are ten years away


def day_field(text: str, key: str, day: date | None = None) -> date:
    return st.date_input(text, day or today(), _FIRST, _LAST, key=key, format="YYYY-MM-DD")


def days_field(text: str, key: str, since: date, until: date) -> tuple[date, date]:
    """Ask for two days, in either order. They stand in the address, or else are those given."""

    def put_into_address() -> None:
        if len(picked := st.session_state[key]) == 2:  # which the browser has put in order
            st.query_params.update(since=str(picked[0]), until=str(picked[1]))

    asked = query_day("since") or since, query_day("until") or until
    since, until = sorted(min(max(day, _FIRST), _LAST) for day in asked)
    shown = st.session_state.get(key, ())
    if len(shown) != 1 and shown != (since, until):  # while it is being picked, it has only a start
        st.session_state[key] = since, until
    st.date_input(
        text,
        [],
        _FIRST,
        _LAST,
        key=key,
        on_change=put_into_address,
        format="YYYY-MM-DD",
        required=True,
        label_visibility="collapsed",
        width=250,
        quick_select_options=False,
    )
    return since, until
