"""Keep today's copy of the data up to date, at moments when nobody is playing."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from core.engine.refusal import Refusal
from core.store.saved import is_empty
from core.store.store import Store

_QUIET_SECONDS = 30
_AT_LEAST_EVERY = 20  # such periods, if play never rests


@asynccontextmanager
async def keeping_daily_copies(store: Store) -> AsyncIterator[None]:
    """Copy at the start, whenever changes have come to rest, and at the end."""
    copied: int | None = None

    async def copy_if_changed() -> None:
        nonlocal copied
        if (revision := store.revision) != copied:
            copied = revision
            await asyncio.to_thread(_copy, store)

    async def keep_copying() -> None:
        while True:
            await copy_if_changed()
            for _ in range(_AT_LEAST_EVERY):
                before = store.revision
                await asyncio.sleep(_QUIET_SECONDS)
                if store.revision == before:
                    break

    copying = asyncio.create_task(keep_copying())
    try:
        yield
    finally:
        copying.cancel()
        await copy_if_changed()


def _copy(store: Store) -> None:
    try:
        with store.read() as db:
            has_data = not is_empty(db)
        if has_data:
            store.copies.renew()
    except Refusal:  # a full disk, say, which the host hears of with the next action
        logging.getLogger(__name__).warning("Today's copy of the data could not be made")
