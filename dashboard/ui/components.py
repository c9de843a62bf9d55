"""Our own scripts in the dashboard."""

from functools import cache
from pathlib import Path

import streamlit as st
from streamlit.components.v2.types import ComponentRenderer


def component(script: Path, html: str | None = None) -> ComponentRenderer:
    """Register a script as a Streamlit component, which shares the page's styles."""
    return st.components.v2.component(
        script.stem, html=html, js=_source(script), isolate_styles=False
    )


@cache
def _source(script: Path) -> str:
    return script.read_text(encoding="utf-8")
