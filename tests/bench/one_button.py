"""The least that a Streamlit page can do. `python -m tests.bench.one_button PORT` serves it."""

import sys

import streamlit as st

from dashboard.server.launch import streamlit_settings


def page():
    st.session_state["count"] = st.session_state.get("count", 0) + st.button("Count", key="button")
    st.text(f"Count {st.session_state['count']}")


if __name__ == "__main__":
    st.App(page).run(config=streamlit_settings() | {"server.port": int(sys.argv[1])})
