"""The record of one child's meetings: days, stories and notes. It holds no feeling and no score."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from core.engine.calling import NameFinder, blanked
from core.engine.refusal import Refusal
from core.engine.rules import PlayerId
from core.feeling.rules import RULES
from core.language import Language, translate
from core.lessons.taught import lesson_of
from core.packs.lesson import Lesson
from core.review.attendance import seats_in
from core.review.history import History, PlayedTurn
from core.review.loading import read_history
from core.review.meetings import meetings_of
from core.store.erasure import everybody
from core.store.groups import GroupId
from core.store.players import full_name
from core.store.sessions import list_sessions


class PupilMeeting(NamedTuple):
    day: date
    lesson: str
    stories: list[str]
    notes: list[str]


@dataclass(frozen=True)
class PupilRecord:
    name: str
    meetings: list[PupilMeeting]


def read_pupil_record(
    db: sa.Connection,
    group: GroupId,
    pupil: PlayerId,
    language: Language,
    *,
    with_notes: bool,
    since: date | None = None,
    until: date | None = None,
) -> PupilRecord:
    """Read the meetings that a child was at, with the names of other listed children taken out."""
    if (name := full_name(db, pupil)) is None:
        raise Refusal("names.gone")
    history = read_history(db, list_sessions(db, RULES.kind, group_id=group)).between(since, until)
    if pupil in history.adults:
        raise Refusal("record.no_such_pupil", name=name)
    names = NameFinder(
        {p: each.names for p, each in everybody(db).items() if p not in history.adults}
    )

    def plain(text: str) -> str:
        found = (each for each in names.find(text) if each.certainty != "doubtful")
        return blanked(text, (each for each in found if pupil not in each.bearers))

    meetings = []
    for meeting in (each for each in meetings_of(history) if pupil in each.people):
        turns = [
            each
            for each in history.turns
            if each.day == meeting.day and _is_in(each, meeting.lesson, pupil)
        ]
        titles = (_title(history, each, language) for each in turns if each.turn.scores)
        notes = (history.note(each) for each in turns if with_notes and _is_about(each, pupil))
        lesson = plain(meeting.lesson.title[language]) if meeting.lesson else ""
        stories = [*dict.fromkeys(map(plain, titles))]
        meetings.append(PupilMeeting(meeting.day, lesson, stories, [plain(n) for n in notes if n]))
    if not meetings:
        raise Refusal("record.no_meetings", name=name)
    return PupilRecord(name, meetings)


def _is_in(played: PlayedTurn, lesson: Lesson | None, pupil: PlayerId) -> bool:
    its_lesson = lesson_of(played.table.session)
    return (its_lesson and its_lesson.id) == (lesson and lesson.id) and pupil in seats_in(
        [played.turn]
    )


def _is_about(played: PlayedTurn, pupil: PlayerId) -> bool:
    """Whether a turn's note may go into this child's record: in company, only their own."""
    turn = played.turn
    return played.table.setup.pair or (turn.people(turn.protagonist) == (pupil,))


def _title(history: History, played: PlayedTurn, language: Language) -> str:
    card = history.card(played.turn)
    return card.title[language] if card else translate("record.paper_cards", language)
