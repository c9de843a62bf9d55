"""Our own scripts in the dashboard."""

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer

from dashboard.drawing.render import script


def component(name: str, html: str | None = None) -> ComponentRenderer:
    """Register a script as a Streamlit component, which shares the page's styles."""
    return st.components.v2.component(
        name.replace("/", "_"), html=html, js=str(script(name)), isolate_styles=False
    )
