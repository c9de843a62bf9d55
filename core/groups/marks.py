"""Marking someone in a class as an adult, or as a pupil who only guesses."""

from contextlib import suppress

from core.engine.rules import PlayerId
from core.feeling.commands import SetMarks
from core.feeling.hosting.actions import tell_all
from core.feeling.hosting.start import marks_of
from core.feeling.rules import RULES
from core.store.groups import GroupId
from core.store.players import PupilMark, check_not_erased, set_mark
from core.store.sessions import list_sessions
from core.store.set_aside import DamagedGame
from core.store.unit_of_work import UnitOfWork


def mark(work: UnitOfWork, group: GroupId, player: PlayerId, kind: PupilMark, is_so: bool) -> None:
    """Set or clear a mark. It reaches the group's games that are going on."""
    check_not_erased(work.db, player)
    set_mark(work.db, player, kind, is_so)
    for session in list_sessions(work.db, RULES.kind, group_id=group, unfinished=True):
        with suppress(DamagedGame):
            tell_all(work, session.id, SetMarks(marks_of(work.db, group)))
