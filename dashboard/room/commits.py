"""Commands and seat requests that arrive while one commit is on its way share the next."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor

from core.engine.refusal import Refusal
from core.store.set_aside import DamagedGame
from core.store.store import Store
from core.store.unit_of_work import Action, GameCommand, Request

OnAnswered = Callable[[Refusal | None], None]

_ROUNDS_TO_ARRIVE = 3  # of the loop, from a socket that is ready to its command in the queue
_MOST_GATHERINGS = 8
_ACTIONS_A_COMMIT = 40  # each takes as long as a hundred dials, which must not wait behind a class


class Commits:
    def __init__(self, store: Store, report_fault: Callable[[Refusal], None]) -> None:
        self._store = store
        self._report_fault = report_fault
        self._waiting: list[tuple[Request, OnAnswered]] = []
        self._actions: list[tuple[Request, OnAnswered]] = []
        self._wake = asyncio.Event()

    def submit(self, command: GameCommand, answer: OnAnswered) -> None:
        """Queue a command. `answer` is called once it is durable, or refused."""
        self._waiting.append((command, answer))
        self._wake.set()

    async def outcome(self, action: Action) -> Refusal | None:
        """Queue an action, and wait until it is durable, or refused."""
        answers: asyncio.Queue[Refusal | None] = asyncio.Queue()
        self._actions.append((action, answers.put_nowait))
        self._wake.set()
        return await answers.get()

    async def run(self) -> None:
        # A thread of its own, so that dials never queue behind the reading of rooms.
        with ThreadPoolExecutor(1, "commits") as thread:
            while await self._wake.wait():
                await self._gather()
                batch = self._next_batch()
                results = await self._commit(thread, [command for command, _ in batch])
                for (_, answer), refusal in zip(batch, results, strict=True):
                    answer(self._for_a_device(refusal))

    async def _gather(self) -> None:
        """Wait while commands keep arriving, as a commit's thread and the loop slow each other."""
        for _ in range(_MOST_GATHERINGS):
            before = len(self._waiting)
            for _ in range(_ROUNDS_TO_ARRIVE):
                await asyncio.sleep(0)
            if len(self._waiting) == before:
                return

    def _next_batch(self) -> list[tuple[Request, OnAnswered]]:
        batch, self._waiting = [*self._waiting, *self._actions[:_ACTIONS_A_COMMIT]], []
        del self._actions[:_ACTIONS_A_COMMIT]
        if not self._actions:
            self._wake.clear()
        return batch

    def _for_a_device(self, refusal: Refusal | None) -> Refusal | None:
        """Keep the store's words, which name folders and groups, for the host."""
        if isinstance(refusal, DamagedGame):
            self._report_fault(refusal)
            return Refusal("room.not_saved")
        return refusal

    async def _commit(self, thread: Executor, commands: list[Request]) -> list[Refusal | None]:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(thread, self._store.send_each, commands)
        except Refusal as fault:  # the disk's, in words for the host
            self._report_fault(fault)
        except Exception:
            logging.getLogger(__name__).exception("A commit from the room failed")
            self._report_fault(Refusal("app.fault"))
        return [Refusal("room.not_saved")] * len(commands)
