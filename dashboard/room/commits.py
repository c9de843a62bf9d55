"""Commands that arrive while one commit is on its way share the next."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor

from core.refusal import Refusal
from core.store.store import Store
from core.store.unit_of_work import GameCommand

OnAnswered = Callable[[Refusal | None], None]


class Commits:
    def __init__(self, store: Store, report_fault: Callable[[Refusal], None]) -> None:
        self._store = store
        self._report_fault = report_fault
        self._waiting: list[tuple[GameCommand, OnAnswered]] = []
        self._wake = asyncio.Event()

    def submit(self, command: GameCommand, answer: OnAnswered) -> None:
        """Queue a command. `answer` is called once it is durable, or refused."""
        self._waiting.append((command, answer))
        self._wake.set()

    async def run(self) -> None:
        # A thread of its own, so that dials never queue behind a class that is joining.
        with ThreadPoolExecutor(1, "commits") as thread:
            while await self._wake.wait():
                await asyncio.sleep(0)  # sockets that are ready now still make this commit
                self._wake.clear()
                batch, self._waiting = self._waiting, []
                results = await self._commit(thread, [command for command, _ in batch])
                for (_, answer), refusal in zip(batch, results, strict=True):
                    answer(refusal)

    async def _commit(self, thread: Executor, commands: list[GameCommand]) -> list[Refusal | None]:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(thread, self._store.send_each, commands)
        except Refusal as fault:  # the disk's, in words for the host
            self._report_fault(fault)
        except Exception:
            logging.getLogger(__name__).exception("A commit from the room failed")
            self._report_fault(Refusal("app.fault"))
        return [Refusal("room.not_saved")] * len(commands)
