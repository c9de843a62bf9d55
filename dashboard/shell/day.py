"""A field for the day on which something was played."""

from datetime import date

import streamlit as st

from core.store.session_edits import today


def day_field(text: str, key: str, day: date | None = None) -> date:
    """Ask for a day. Its limits are wide, because beyond them Streamlit complains in English."""
    limits = date(1970, 1, 1), date(2999, 12, 31)
    return st.date_input(text, day or today(), *limits, key=key, format="YYYY-MM-DD")
