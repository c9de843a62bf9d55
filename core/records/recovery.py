"""The way on when the database will not open."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.language import Text
from core.records.backup import keep_unusable, restore
from core.records.backup_check import checked_copy
from core.refusal import Refusal
from core.store.daily_copies import daily_copies, made_at
from core.store.faults import file_faults
from core.store.file import FILE_NAME, untouched
from core.store.folder_lock import FolderLock
from core.text import message

_EVENTS_BY_SESSION = (
    "SELECT g.session_id, count(*) FROM games g NOT INDEXED"
    " JOIN events e NOT INDEXED ON e.game_id = g.id GROUP BY 1"
)


@dataclass(frozen=True)
class Recovery:
    """Going back to the latest good daily copy or, with none, beginning afresh."""

    folder: Path
    copy: Path | None

    @classmethod
    def find(cls, folder: Path) -> "Recovery":
        for copy in daily_copies(folder):
            with suppress(Refusal, OSError), copy.open("rb") as file, checked_copy(folder, file):
                return cls(folder, copy)
        return cls(folder, None)

    @property
    def offer(self) -> Text:
        """Say what it would do, and what would be lost."""
        if self.copy is None:
            return message("recovery.no_copy")
        return message("recovery.copy", at=made_at(self.copy), lost=self._lost(self.copy))

    def accept(self) -> None:
        """Carry it out. The damaged file is kept."""
        lock, path = FolderLock(self.folder), self.folder / FILE_NAME
        try:
            with file_faults(self.folder):
                if self.copy is None:
                    keep_unusable(path)
                    path.unlink()
                else:
                    with self.copy.open("rb") as file:
                        restore(self.folder, file)
        finally:
            lock.release()

    def _lost(self, copy: Path) -> Text:
        try:
            now, then = _events_by_session(self.folder / FILE_NAME), _events_by_session(copy)
        except (Refusal, sqlite3.Error):
            return message("recovery.lost_unknown")
        newer = sum(count > then.get(session, 0) for session, count in now.items())
        return message("recovery.lost_sessions" if newer else "recovery.lost_no_play", count=newer)


def _events_by_session(path: Path) -> dict[int, int]:
    with untouched(path) as db:
        return dict(db.execute(_EVENTS_BY_SESSION).fetchall())
