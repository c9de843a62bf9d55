"""The frame around every tab: styles, navigation, the language switch and Quit."""

from dataclasses import dataclass
from uuid import uuid4

import streamlit as st

from core.language import Language, catalogue, language_names
from core.packs.art.icons import emblem_svg
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.drawing.render import script, styles
from dashboard.shell.context import hand_over, language, store
from dashboard.shell.feedback import refusals_noted, refusals_shown, show_toast
from dashboard.shell.navigation import TABS, page
from dashboard.shell.quit import quit_button
from dashboard.shell.text import html, label, literal, t


@dataclass(frozen=True)
class Services:
    store: Store
    demo: bool = False


def main(services: Services) -> None:
    """Draw the dashboard once. This is Streamlit's script."""
    hand_over(services.store)
    st.set_page_config(page_title=t("game.title"), page_icon=emblem_svg(), layout="wide")
    st.logo(emblem_svg(), size="large")
    unseen = st.container(key="unseen")
    with unseen:
        _dress()
    tab = st.navigation([page(tab) for tab in TABS], position="top")
    with st.container(horizontal=True, width="content", key="language_switch"):
        _language_switch()
        quit_button(demo=services.demo)
    if services.demo:
        st.info(label("app.demo"))
    with refusals_shown():
        tab.run()
    show_toast()
    with unseen:  # new with every run, so that a test can tell when its click has been answered
        st.html(f'<span class="page-drawn" data-run="{uuid4().hex}"></span>')


def _dress() -> None:
    """Add the styles, and put the page and Streamlit's own few words into the host's language."""
    sheets = styles(
        "drawing/palette", "shell/streamlit", "shell/dashboard", "drawing/dial", "share/tab"
    )
    st.html(f"<style>{sheets}</style>")
    code = f"document.documentElement.lang = '{language()}';\n{script('shell/composing')}"
    st.html(f"<script>{code}</script>", unsafe_allow_javascript=True)
    html("shell/streamlit_words.html", names=catalogue("messages/streamlit", language()))


def _language_switch() -> None:
    """Offer each other language by its own name."""
    others = {code: name for code, name in language_names().items() if code != language()}
    for number, (code, name) in enumerate(others.items()):
        st.button(
            literal(name),
            key=f"language_{code}",
            icon=None if number else ":material/language:",
            type="tertiary",
            on_click=_switch_to,
            args=(code,),
        )


def _switch_to(chosen: Language) -> None:
    st.session_state["language"] = chosen
    with refusals_noted(), store().write() as db:
        LANGUAGE.set(db, chosen)
