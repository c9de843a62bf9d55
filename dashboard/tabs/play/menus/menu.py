"""A menu that closes when one of its actions is taken."""

from collections.abc import Callable

import streamlit as st

from core.feeling.wording import Names
from dashboard.ui.feedback import refusals_noted


class Menu:
    def __init__(self, text: str, key: str, icon: str, names: Names | None = None) -> None:
        self._key = f"menu_{key}"
        self._names = names
        self.body = st.popover(text, key=self._key, icon=f":material/{icon}:", on_change="rerun")

    def action(
        self, text: str, key: str, act: Callable[[], object], *, disabled: bool = False
    ) -> None:
        st.button(text, key=key, on_click=self.closing(act), disabled=disabled, width="stretch")

    def closing(self, act: Callable[[], object]) -> Callable[[], None]:
        """After a refusal the menu stays open, with what was typed."""

        def callback() -> None:
            with refusals_noted(self._names):
                act()
                st.session_state[self._key] = False

        return callback
