"""Commands that arrive while one commit is on its way share the next."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from core.refusal import Refusal
from core.store.store import Store
from core.store.unit_of_work import GameCommand

OnAnswered = Callable[[Refusal | None], None]


class Commits:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[tuple[GameCommand, OnAnswered]] = []
        self._wake = asyncio.Event()

    def submit(self, command: GameCommand, answer: OnAnswered) -> None:
        """Queue a command. `answer` is called once it is durable, or refused."""
        self._waiting.append((command, answer))
        self._wake.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        # A thread of its own, so that dials never queue behind a class that is joining.
        with ThreadPoolExecutor(1, "commits") as thread:
            while await self._wake.wait():
                await asyncio.sleep(0)  # sockets that are ready now still make this commit
                self._wake.clear()
                batch, self._waiting = self._waiting, []
                results = await loop.run_in_executor(thread, self._send, [c for c, _ in batch])
                for (_, answer), refusal in zip(batch, results, strict=True):
                    answer(refusal)

    def _send(self, commands: list[GameCommand]) -> list[Refusal | None]:
        try:
            return self._store.send_each(commands)
        except Refusal:  # the disk's, in words for the host
            return [Refusal("room.not_saved")] * len(commands)
        except Exception:
            logging.getLogger(__name__).exception("A commit from the room failed")
            return [Refusal("room.not_saved")] * len(commands)
