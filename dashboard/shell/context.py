"""The store, rooms and language of this browser's session, as `page.main` was handed them."""

from dataclasses import dataclass

import streamlit as st

from core.engine.rules import PlayerId
from core.language import Language, best_language
from core.store.players import session_names
from core.store.settings import LANGUAGE
from core.store.store import Store
from dashboard.room.hub import Hub

_SERVICES = "services"


@dataclass(frozen=True)
class Services:
    store: Store
    hub: Hub
    demo: bool = False


def use_services(services: Services) -> None:
    st.session_state[_SERVICES] = services


def store() -> Store:
    services: Services = st.session_state[_SERVICES]
    return services.store


def hub() -> Hub:
    services: Services = st.session_state[_SERVICES]
    return services.hub


def forget_what_was_typed() -> None:
    """Start this browser's session afresh, but for its language."""
    for key in set(st.session_state) - {_SERVICES, "language"}:
        del st.session_state[key]


def language() -> Language:
    """Get this session's language: the host's last choice, or else the browser's."""
    if "language" not in st.session_state:
        with store().read() as db:
            chosen = LANGUAGE.get(db)
        st.session_state["language"] = best_language(chosen or st.context.locale)
    current: Language = st.session_state["language"]
    return current


def names_in(session_id: int) -> dict[PlayerId, str]:
    with store().read() as db:
        return session_names(db, session_id, language())
