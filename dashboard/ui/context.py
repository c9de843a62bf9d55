"""The store and the language of the script run in progress."""

import streamlit as st

from core.language import Language, best_language
from core.rules import PlayerId
from core.store.players import session_names
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.server.host import Host


def store() -> Store:
    return Host.current().store


def language() -> Language:
    """The host's last choice, or else the browser's."""
    if "language" not in st.session_state:
        with store().read() as db:
            chosen = LANGUAGE.get(db)
        st.session_state["language"] = best_language(chosen or st.context.locale)
    current: Language = st.session_state["language"]
    return current


def names_in(session_id: int) -> dict[PlayerId, str]:
    with store().read() as db:
        return session_names(db, session_id, language())
