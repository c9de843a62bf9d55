"""The tabs. What a tab has open stands in the address, so a reload returns to it."""

import importlib
from functools import partial
from typing import Literal, NoReturn, get_args

import streamlit as st
from streamlit.navigation.page import Page

from dashboard.ui.text import t

Tab = Literal["play", "review", "ratatat", "groups", "library"]
TABS: tuple[Tab, ...] = get_args(Tab)


def page(tab: Tab) -> Page:
    return st.Page(
        partial(_show, tab), title=t(f"app.tab_{tab}"), url_path=tab, default=tab == "play"
    )


def open_tab(tab: Tab, **query: int | str) -> NoReturn:
    """From a script's body, not from a callback."""
    st.switch_page(page(tab), query_params={name: str(value) for name, value in query.items()})


def go(**query: int | str) -> None:
    """Open something else within the tab; with no arguments, its first screen."""
    st.query_params.from_dict({name: str(value) for name, value in query.items()})


def query_id(name: str) -> int | None:
    value = st.query_params.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 18 else None


def _show(tab: Tab) -> None:
    # Imported on first use: playing should not wait for the review's libraries.
    importlib.import_module(f"dashboard.tabs.{tab}").show()
