"""The tabs. What a tab has open stands in the address, so a reload returns to it."""

import importlib
from functools import partial
from types import ModuleType
from typing import NoReturn

import streamlit as st
from streamlit.navigation.page import Page

from core.game_list import GAMES, MAIN_GAME
from dashboard.ui.text import t

Tab = str  # the name of a package in `dashboard.tabs`
_OTHER_GAMES = [game.tab for game in GAMES.values() if game is not MAIN_GAME]
TABS: tuple[Tab, ...] = (MAIN_GAME.tab, "review", *_OTHER_GAMES, "groups", "library")


def page(tab: Tab) -> Page:
    return st.Page(
        partial(_show, tab), title=t(f"app.tab_{tab}"), url_path=tab, default=tab == TABS[0]
    )


def open_tab(tab: Tab, **query: int | str) -> NoReturn:
    """Switch to another tab. Call it from a script's body, not from a callback."""
    st.switch_page(page(tab), query_params={name: str(value) for name, value in query.items()})


def go(**query: int | str) -> None:
    """Open something else within the tab; with no arguments, its first screen."""
    st.query_params.from_dict({name: str(value) for name, value in query.items()})


def query_id(name: str) -> int | None:
    value = st.query_params.get(name, "")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 18 else None


def tab_package(tab: Tab) -> ModuleType:
    """Import a tab when it is first used: playing should not wait for the review's libraries."""
    return importlib.import_module(f"dashboard.tabs.{tab}")


def _show(tab: Tab) -> None:
    tab_package(tab).show()
