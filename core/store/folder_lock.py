"""One server a data folder. Each keeps games in memory, so two would contradict each other."""

import os
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.engine.refusal import Refusal
from core.store.faults import file_faults
from core.store.folder import make_folder

LOCK_FILE = "server.lock"
LINK_FILE = "server-link"


class FolderInUse(Refusal):
    """Another process holds the data folder."""


class FolderLock:
    """One process's hold on a data folder. It ends with the process, however that ends."""

    def __init__(self, folder: Path) -> None:
        self._link = folder / LINK_FILE
        self._lock = FileLock(folder / LOCK_FILE, blocking=False, thread_local=False)
        make_folder(folder)
        with file_faults(folder):
            try:
                self._lock.acquire()
            except Timeout:
                link = self._link.read_text("utf-8", "replace") if self._link.exists() else ""
                code = "cli.already_running_at" if link else "cli.already_running"
                raise FolderInUse(code, folder=folder, link=link) from None
            self._link.unlink(missing_ok=True)

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

    def leave_link(self, link: str) -> None:
        """Leave the link for whoever starts a second server. A full disk does not stop this one."""
        with suppress(OSError):
            write_privately(self._link, link)

    def release(self) -> None:
        self._lock.release()


def write_privately(path: Path, text: str) -> None:
    def for_this_user(name: str, flags: int) -> int:
        return os.open(name, flags, 0o600)

    with open(path, "w", encoding="utf-8", opener=for_this_user) as file:
        file.write(text)
