"""A group's history as the lessons that a teacher would write in a register."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter

from core.engine.rules import PlayerId
from core.lessons.unit import UnitLesson, unit_lessons
from core.packs.deck import CardId
from core.review.attendance import seats_in
from core.review.history import History, Participant, PlayedTable, PlayedTurn
from core.store.log import GameId
from core.store.sessions import SessionId


@dataclass
class LessonHeld:
    """All that a group played on one day for one lesson of the unit, or for none."""

    day: date
    lesson: UnitLesson | None
    only_begun: bool = True  # until a session of it is known to have got further
    people: dict[PlayerId, Participant] = field(default_factory=dict)
    stories: list[PlayedTurn] = field(default_factory=list)  # the turns that were revealed

    @property
    def cards(self) -> list[CardId]:
        """The cards of its stories, the most told first. A physical card is not known."""
        told = Counter(each.turn.card for each in self.stories if each.turn.card)
        return [card for card, _ in told.most_common()]


def lessons_held(history: History) -> list[LessonHeld]:
    """List the lessons by date. One of the unit counts even if no turn of it was entered."""
    held: dict[tuple[date, str | None], LessonHeld] = {}

    def add(day: date, table: PlayedTable, there: Iterable[PlayerId]) -> LessonHeld:
        key, known = table.session.lesson, history.participants[table.session.id]
        lesson = held.setdefault((day, key), LessonHeld(day, unit_lessons().get(key or "")))
        lesson.only_begun &= table.session.only_begun
        lesson.people |= {person: known[person] for person in there if person in known}
        return lesson

    by_day: dict[GameId, dict[date, list[PlayedTurn]]] = defaultdict(lambda: defaultdict(list))
    days_played: dict[SessionId, set[date]] = defaultdict(set)
    for each in history.turns:
        by_day[each.table.game_id][each.day].append(each)
        days_played[each.table.session.id].add(each.day)
    for table in history.tables:
        for day, turns in by_day[table.game_id].items():
            lesson = add(day, table, seats_in(each.turn for each in turns))
            lesson.stories += [each for each in turns if each.turn.scores]
        # Its pupils were there, though nobody entered their turns.
        for day in table.idle.keys() & (days_played[table.session.id] or {table.session.first_day}):
            add(day, table, table.idle[day])
    wanted = (each for each in held.values() if each.lesson or each.stories)
    return sorted(wanted, key=attrgetter("day"))
