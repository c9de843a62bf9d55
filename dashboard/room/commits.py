"""Commands that arrive while one commit is on its way share the next."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from core.refusal import Refusal
from core.store.door import Door, Order

Answer = Callable[[Refusal | None], None]


class Commits:
    def __init__(self, door: Door) -> None:
        self._door = door
        self._waiting: list[tuple[Order, Answer]] = []
        self._wake = asyncio.Event()

    def submit(self, order: Order, answer: Answer) -> None:
        """`answer` is called once the order is durable, or refused."""
        self._waiting.append((order, answer))
        self._wake.set()

    async def run(self) -> None:
        loop = asyncio.get_running_loop()
        # A thread of its own, so that dials never queue behind a class that is joining.
        with ThreadPoolExecutor(1, "commits") as thread:
            while await self._wake.wait():
                await asyncio.sleep(0)  # sockets that are ready now still make this commit
                self._wake.clear()
                batch, self._waiting = self._waiting, []
                results = await loop.run_in_executor(thread, self._send, [o for o, _ in batch])
                for (_, answer), refusal in zip(batch, results, strict=True):
                    answer(refusal)

    def _send(self, orders: list[Order]) -> list[Refusal | None]:
        try:
            return self._door.send_each(orders)
        except Refusal:  # the disk's, in words for the host
            return [Refusal("room.not_saved")] * len(orders)
        except Exception:
            logging.getLogger(__name__).exception("A commit from the room failed")
            return [Refusal("room.not_saved")] * len(orders)
