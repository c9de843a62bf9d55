"""How to play, with the cards that each rule is about."""

import streamlit as st

from dashboard.ratatat.markup import card_name, playing_card_url
from dashboard.shell.text import html, label

_RULES = {  # None is a card's back
    "aim": (0, 3, 7, 9),
    "look": (2, None, None, 8),
    "turn": (None, 1),
    "powers": ("peek", "swap", "draw2"),
    "knock": (2, 0, 4, 1),
}


def show_rules() -> None:
    html("ratatat/rules.html", rules=_RULES, card_url=playing_card_url, card_name=card_name)


def rules_button(key: str) -> None:
    rules = st.popover(label("learn.open"), key=key, icon=":material/school:", on_change="rerun")
    if rules.open:
        with rules, st.container(width=640):
            show_rules()
