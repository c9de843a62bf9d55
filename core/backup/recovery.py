"""The way on when the database will not open, or has lost what its copies hold."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from core.backup.restoring import begin_afresh, checked_backup, restore
from core.engine.refusal import Refusal
from core.language import Text
from core.language.text import message
from core.store.copies import Copy, kept_copies
from core.store.file import FILE_NAME, untouched

_EVENTS_BY_SESSION = (
    "SELECT g.session_id, count(*) FROM games g NOT INDEXED"
    " JOIN events e NOT INDEXED ON e.game_id = g.id GROUP BY 1"
)


@dataclass(frozen=True)
class Recovery:
    """Going back to the good copy with the latest data or, with none, beginning afresh."""

    folder: Path
    copy: Copy | None

    @classmethod
    def find(cls, folder: Path) -> "Recovery":
        for copy in kept_copies(folder):
            if copy.holdings:
                with suppress(Refusal), checked_backup(copy.path):
                    return cls(folder, copy)
        return cls(folder, None)

    @property
    def offer(self) -> Text:
        """Say what it would do, and what would be lost."""
        if self.copy is None:
            return message("recovery.no_copy")
        return message("recovery.copy", copy=self.copy.title, lost=self._lost(self.copy.path))

    def accept(self) -> None:
        """Carry it out. The damaged file is kept."""
        if self.copy is None:
            begin_afresh(self.folder)
        else:
            restore(self.folder, self.copy.path)

    def _lost(self, copy: Path) -> Text:
        try:
            now, then = _events_by_session(self.folder / FILE_NAME), _events_by_session(copy)
        except (Refusal, sqlite3.Error):
            return message("recovery.lost_unknown")
        if sum(now.values()) < sum(then.values()):  # it has lost its end
            return message("recovery.lost_unknown")
        newer = sum(count > then.get(session, 0) for session, count in now.items())
        return message("recovery.lost_sessions" if newer else "recovery.lost_no_play", count=newer)


def _events_by_session(path: Path) -> dict[int, int]:
    with untouched(path) as db:
        return dict(db.execute(_EVENTS_BY_SESSION).fetchall())
