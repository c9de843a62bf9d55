"""What a group's record to hand in is made from."""

from dataclasses import dataclass, replace
from datetime import date

import sqlalchemy as sa

from core.engine.calling import NameFinder
from core.engine.refusal import Refusal
from core.feeling.rules import RULES
from core.groups.comments import read_comment
from core.language import Language
from core.lessons.mornings import mornings_held
from core.review.history import History
from core.review.loading import read_history
from core.review.meetings import Meeting, meetings_of
from core.review.nameless import without_own_words
from core.store.erasure import names_of_group
from core.store.groups import GroupId, get_group
from core.store.sessions import list_sessions


@dataclass(frozen=True)
class ClassRecord:
    group: str
    history: History
    meetings: list[Meeting]
    mornings: list[date]
    comment: str
    pupils: NameFinder

    @property
    def days(self) -> list[date]:
        """The days of its meetings, or else of its mornings. There is at least one."""
        return [each.day for each in self.meetings] or self.mornings

    @property
    def names_someone(self) -> bool:
        return any(self.pupils.are_in(text) for text in (self.group, self.comment))

    def without_names(self, language: Language) -> "ClassRecord":
        group, comment = map(self.pupils.blanked, (self.group, self.comment))
        history = without_own_words(self.history, language)
        return replace(self, group=group, comment=comment, history=history)


def read_class_record(
    db: sa.Connection,
    group: GroupId,
    since: date | None = None,
    until: date | None = None,
    history: History | None = None,
) -> ClassRecord:
    """Read a group's meetings between two dates, which both count. Give any `history` at hand."""
    name, comment = get_group(db, group).name, read_comment(db, group)
    history = history or read_history(db, list_sessions(db, RULES.kind, group_id=group))
    history = history.between(since, until)
    first, last = since or date.min, until or date.max
    meetings = [each for each in meetings_of(history) if first <= each.day <= last]
    mornings = [day for day in mornings_held(db, group) if first <= day <= last]
    if not (meetings or mornings):
        raise Refusal("record.no_lessons", group=name)
    return ClassRecord(name, history, meetings, mornings, comment, names_of_group(db, group))
