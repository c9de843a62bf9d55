"""A group's history as its meetings: the lines that a teacher would write in a register."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from operator import attrgetter

from core.engine.rules import PlayerId
from core.lessons.taught import is_only_begun, lesson_of
from core.packs.deck import CardId
from core.packs.lesson import Lesson
from core.review.attendance import seats_in
from core.review.history import History, Participant, PlayedTable, PlayedTurn
from core.store.log import GameId
from core.store.sessions import SessionId


@dataclass
class Meeting:
    """All that a group played on one day for one lesson, or for none."""

    day: date
    lesson: Lesson | None
    only_begun: bool = True  # until a session of it is known to have got further
    people: dict[PlayerId, Participant] = field(default_factory=dict)
    stories: list[PlayedTurn] = field(default_factory=list)  # the turns that were revealed

    @property
    def cards(self) -> list[CardId]:
        """The cards of its stories, the most told first. A physical card is not known."""
        told = Counter(each.turn.card for each in self.stories if each.turn.card)
        return [card for card, _ in told.most_common()]


def meetings_of(history: History) -> list[Meeting]:
    """List the meetings by date. One with a lesson counts even if no turn of it was entered."""
    held: dict[tuple[date, str | None], Meeting] = {}

    def add(day: date, table: PlayedTable, there: Iterable[PlayerId]) -> Meeting:
        key, known = table.session.lesson, history.participants[table.session.id]
        meeting = held.setdefault((day, key), Meeting(day, lesson_of(table.session)))
        meeting.only_begun &= is_only_begun(table.session)
        meeting.people |= {
            person: known[person]
            for person in there
            if person in known and person not in history.adults
        }
        return meeting

    by_day: dict[GameId, dict[date, list[PlayedTurn]]] = defaultdict(lambda: defaultdict(list))
    days_played: dict[SessionId, set[date]] = defaultdict(set)
    for each in history.turns:
        by_day[each.table.game_id][each.day].append(each)
        days_played[each.table.session.id].add(each.day)
    for table in history.tables:
        for day, turns in by_day[table.game_id].items():
            meeting = add(day, table, seats_in(each.turn for each in turns))
            meeting.stories += [each for each in turns if each.turn.scores]
        # Its pupils were there, though nobody entered their turns.
        for day in table.idle.keys() & (days_played[table.session.id] or {table.session.first_day}):
            add(day, table, table.idle[day])
    wanted = (each for each in held.values() if each.lesson or each.stories)
    return sorted(wanted, key=attrgetter("day"))
