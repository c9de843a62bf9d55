"""A menu that closes when one of its actions is taken."""

from collections.abc import Callable, Mapping

import streamlit as st

from core.engine.names import Names
from dashboard.shell.feedback import refusals_noted
from dashboard.shell.text import t


class Menu:
    def __init__(
        self, text: str, key: str, icon: str, names: Names | None = None, *, quiet: bool = False
    ) -> None:
        self._key = f"menu_{key}"
        self._names = names
        self.body = st.popover(
            text,
            key=self._key,
            icon=f":material/{icon}:",
            type="tertiary" if quiet else "secondary",
            on_change="rerun",
        )

    def action(
        self, text: str, key: str, act: Callable[[], object], *, disabled: bool = False
    ) -> None:
        st.button(text, key=key, on_click=self.closing(act), disabled=disabled, width="stretch")

    def choice(
        self, text: str, key: str, options: Mapping[int, str], act: Callable[[int], object]
    ) -> None:
        """Show a list that acts at once. It is empty again afterwards, also after a refusal."""

        def chosen() -> None:
            option, st.session_state[key] = st.session_state[key], None
            if option in options:
                act(option)

        st.selectbox(
            text,
            list(options),
            index=None,
            format_func=options.__getitem__,
            placeholder=t("play.choose"),
            key=key,
            on_change=self.closing(chosen),
        )

    def closing(self, act: Callable[[], object]) -> Callable[[], None]:
        """Make a callback that acts and closes the menu. After a refusal it stays open."""

        def callback() -> None:
            with refusals_noted(self._names):
                act()
                st.session_state[self._key] = False

        return callback
