"""The history that Review is looking at, kept from one click to the next."""

import threading
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from core.review.history import History
from core.review.loading import read_history
from core.store.sessions import Session
from core.store.store import Change, Store

_Key = tuple[int, tuple[Session, ...]]


class _Kept:
    """One store's latest history. Any change lets go of it, with its memory and its names."""

    def __init__(self) -> None:
        self.latest: dict[_Key, History] = {}

    def forget(self, _: Change) -> None:
        self.latest = {}


_kept: WeakKeyDictionary[Store, _Kept] = WeakKeyDictionary()
_reading = threading.Lock()  # a second click waits for the first one's replay, and shares it


def kept_history(store: Store, sessions: Sequence[Session]) -> History:
    """Read these sessions, unless they are the ones last read and nothing has changed since."""
    with _reading:
        if store not in _kept:
            _kept[store] = _Kept()
            store.subscribers.append(_kept[store].forget)
        # With the revision, so that what was being read during a commit is not used again.
        kept, key = _kept[store], (store.revision, tuple(sessions))
        history = kept.latest.get(key)
        if history is None:
            kept.latest = {}  # before reading, or two would be held at once
            with store.read() as db:
                history = read_history(db, sessions)
            kept.latest = {key: history}
            store.damaged |= history.damaged
        return history
