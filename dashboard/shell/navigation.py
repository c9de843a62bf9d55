"""The tabs. What a tab has open stands in the address, so a reload returns to it."""

import importlib
from datetime import date
from functools import partial
from typing import Literal, NoReturn

import streamlit as st
from streamlit.navigation.page import Page

from dashboard.shell.text import t

Tab = Literal["play", "review", "ratatat", "groups", "library"]  # as in its address
# Each is imported when it is first shown: playing should not wait for Review's libraries.
TABS: dict[Tab, str] = {
    "play": "dashboard.feeling.tab",
    "review": "dashboard.review.tab",
    "ratatat": "dashboard.ratatat.tab",
    "groups": "dashboard.groups.tab",
    "library": "dashboard.library.tab",
}
_DATES = ("since", "until")


def page(tab: Tab) -> Page:
    return st.Page(
        partial(_show, tab), title=t(f"app.tab_{tab}"), url_path=tab, default=tab == "play"
    )


def open_tab(tab: Tab, **query: int | str) -> NoReturn:
    """Switch to another tab. Call it from a script's body, not from a callback."""
    st.switch_page(page(tab), query_params={name: str(value) for name, value in query.items()})


def go(**query: int | str) -> None:
    """Open something else within the tab; with no arguments, its first screen.

    The dates that were chosen for a group stay for as long as the group does.
    """
    old, new = st.query_params, {name: str(value) for name, value in query.items()}
    if "group" in new and new["group"] == old.get("group"):
        new = {name: old[name] for name in _DATES if name in old} | new
    st.query_params.from_dict(new)


def query_id(name: str) -> int | None:
    value = st.query_params.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 18 else None


def query_day(name: str) -> date | None:
    try:
        return date.fromisoformat(st.query_params.get(name, ""))
    except ValueError:
        return None


def _show(tab: Tab) -> None:
    importlib.import_module(TABS[tab]).show()
