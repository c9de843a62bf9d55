"""The store and the language of this browser's session, as `page.main` was handed them."""

from typing import cast

import streamlit as st

from core.engine.rules import PlayerId
from core.language import Language, best_language
from core.store.players import session_names
from core.store.settings import LANGUAGE
from core.store.store import Store

_STORE = "store"


def hand_over(served: Store) -> None:
    """Keep with this browser's session the store that the server gave its script."""
    st.session_state[_STORE] = served


def store() -> Store:
    return cast(Store, st.session_state[_STORE])


def forget_what_was_typed() -> None:
    """Start this browser's session afresh, but for its language."""
    for key in set(st.session_state) - {_STORE, "language"}:
        del st.session_state[key]


def forget_language() -> None:
    """Have the host's last choice read again."""
    st.session_state.pop("language", None)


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
