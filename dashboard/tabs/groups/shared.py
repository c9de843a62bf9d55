"""What the screens of the Groups tab have in common."""

from collections.abc import Mapping

import streamlit as st

from core.games import GAMES, MAIN_GAME
from core.names import told_apart
from core.rules import PlayerId
from core.store.groups import GroupId
from dashboard.ui.navigation import open_tab
from dashboard.ui.text import label, literal, t

_NEWS = "groups_news"


def play_buttons(group: GroupId) -> None:
    for game in GAMES.values():
        text, key = label(f"groups.play_{game.name}"), f"play_{game.name}_{group}"
        if st.button(text, key=key, type="primary" if game is MAIN_GAME else "secondary"):
            open_tab(game.tab, group=group)


def full_names(pupils: Mapping[PlayerId, str]) -> dict[PlayerId, str]:
    """Namesakes are numbered by seniority, as they are in games, whatever the list's order."""
    seniority = sorted(pupils)
    labels = dict(zip(seniority, told_apart([pupils[each] for each in seniority]), strict=True))
    return {player: labels[player] for player in pupils}


def say_next_run(key: str, /, **values: object) -> None:
    """Say on the next run what has been done."""
    st.session_state[_NEWS] = t(key, **values)


def show_news() -> None:
    if news := st.session_state.pop(_NEWS, None):
        st.toast(literal(news), icon=":material/check:")
