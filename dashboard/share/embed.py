"""A result in a tab of the dashboard."""

import streamlit as st

from dashboard.share.markup import ResultCard, draw_result
from dashboard.shell.components import component
from dashboard.shell.context import language


def embed_result(card: ResultCard, key: str) -> None:
    with st.container(key=f"result_card_{key}"):
        mount = component("share/sharing", "<div></div>")
        mount(key=f"result_{key}", data={"markup": str(draw_result(card, language()))})
