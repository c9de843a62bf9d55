"""The copies in a data folder: one a day, and what an update or a restore replaced.

A copy never changes, except that it loses what is erased.
"""

import re
import threading
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, cast, get_args

from core.engine.refusal import Refusal
from core.language import Text
from core.language.text import Listed, Typed, message
from core.store.faults import file_faults
from core.store.file import FILE_NAME, checked_format, untouched, write_snapshot
from core.store.holdings import Holdings, holdings_of
from core.store.scratch import remove_database

COPIES = "copies"
DAYS = 7

Occasion = Literal["daily", "before-update", "before-restore-unreadable", "before-restore"]

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(rf"(\d{{4}}-\d\d-\d\d)-(\d{{6}})-({'|'.join(get_args(Occasion))}).*\.sqlite3")
_SHOWN_FOR_SECONDS = 3600
_GROUPS_NAMED = 3


@dataclass(frozen=True)
class Copy:
    path: Path
    made_at: datetime  # by a clock that may have been wrong
    occasion: Occasion
    holdings: Holdings | None  # None if it cannot be restored

    @property
    def title(self) -> Text:
        """Say when it was made, and what it holds."""
        occasion = message(f"backup.{self.occasion.replace('-', '_')}")
        if (held := self.holdings) is None:
            return message("backup.copy_unusable", at=self.made_at, occasion=occasion)
        names = (*held.groups[:_GROUPS_NAMED], *["…"] * (len(held.groups) > _GROUPS_NAMED))
        sessions = message("backup.sessions", count=held.sessions)
        holds = Listed((*map(Typed, names), sessions))
        return message("backup.copy_title", at=self.made_at, occasion=occasion, holds=holds)

    @property
    def lateness(self) -> tuple[int, ...]:
        """What copies are ordered by. Older formats count no commits, so their contents decide."""
        if (held := self.holdings) is None:
            return (-1,)
        in_force = self.occasion != "before-restore"
        return held.commits, in_force, sum(held.last_ids.values()), held.events


def kept_copies(folder: Path) -> list[Copy]:
    """List a folder's copies, the latest data first."""
    copies = []
    for path in (folder / COPIES).glob("*.sqlite3"):
        if named := _NAME.fullmatch(path.name):
            day, clock, occasion = named[1], named[2], cast(Occasion, named[3])
            holdings = None if occasion == "before-restore-unreadable" else holdings_of(path)
            with suppress(ValueError):  # no day of any calendar, so no name of ours
                copies.append(
                    Copy(path, datetime.fromisoformat(f"{day}T{clock}"), occasion, holdings)
                )
    return sorted(copies, key=lambda copy: (copy.lateness, copy.path), reverse=True)


def daily_copies(folder: Path) -> list[Copy]:
    return [copy for copy in kept_copies(folder) if copy.occasion == "daily"]


def holdings_in(folder: Path) -> list[Holdings]:
    """Glance at a folder's data and at its copies, as far as they read."""
    every = (holdings_of(folder / FILE_NAME), *(copy.holdings for copy in kept_copies(folder)))
    return [each for each in every if each]


def new_copy_path(folder: Path, occasion: Occasion, made_at: datetime | None = None) -> Path:
    copies = folder / COPIES
    with file_faults(folder):
        copies.mkdir(exist_ok=True)
    stem = f"{made_at or datetime.now().astimezone():{_TIME}}-{occasion}"
    path, number = copies / f"{stem}.sqlite3", 1
    while path.exists():
        number += 1
        path = copies / f"{stem}-{number}.sqlite3"
    return path


def check_nothing_is_lost(folder: Path) -> None:
    """Refuse data that its own copies are ahead of: the file was emptied, or lost its log."""
    copies = [copy for copy in kept_copies(folder) if copy.holdings]  # first, as play may go on
    if not copies:
        return
    now = holdings_of(folder / FILE_NAME)
    if now is None:
        is_lost = checked_format(folder / FILE_NAME) is None
    else:
        daily = (copy.holdings for copy in copies if copy.occasion == "daily")
        is_lost = any(
            each and each.line == now.line and each.commits > now.commits for each in daily
        )
    if is_lost:
        raise Refusal("store.damaged", folder=folder)


def _retire_daily_copies(folder: Path) -> None:
    """Keep for good the daily copies of data that has been replaced."""
    now = holdings_of(folder / FILE_NAME)
    with file_faults(folder):
        for copy in daily_copies(folder):
            # One from before format 0003 has counted no commit, and knows no line.
            if now and (held := copy.holdings) and held.commits and held.line != now.line:
                copy.path.replace(new_copy_path(folder, "before-restore", copy.made_at))


class Copies:
    """Changes a folder's copies, one change at a time, so that none misses an erasing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shown_at: dict[Path, float] = {}
        self.lock = threading.RLock()

    def to_choose_from(self) -> list[Copy]:
        """List the copies for a screen. None of them makes way for a newer one within the hour."""
        copies = kept_copies(self._folder)
        self._shown_at |= dict.fromkeys((copy.path for copy in copies), time.monotonic())
        return copies

    def renew(self) -> None:
        """Copy the data as today's copy. Only a sound one takes the place of another."""
        with self.lock, file_faults(self._folder):
            _retire_daily_copies(self._folder)
            target = new_copy_path(self._folder, "daily")
            with untouched(self._folder / FILE_NAME) as db:
                write_snapshot(db, target, only_sound=True)
            for copy in _superseded(daily_copies(self._folder), target):
                if time.monotonic() - self._shown_at.get(copy, -float("inf")) > _SHOWN_FOR_SECONDS:
                    remove_database(copy)

    def delete_all(self) -> None:
        with self.lock, file_faults(self._folder):
            for copy in kept_copies(self._folder):
                remove_database(copy.path)


def _superseded(latest_first: Iterable[Copy], newest: Path) -> list[Path]:
    """Find all but the latest daily copy of each of the last days of use."""
    copies = sorted(latest_first, key=lambda copy: copy.path != newest)
    by_day: dict[object, Path] = {}
    for copy in copies:
        by_day.setdefault(copy.made_at.date(), copy.path)
    kept = list(by_day.values())[:DAYS]
    return [copy.path for copy in copies if copy.path not in kept]
