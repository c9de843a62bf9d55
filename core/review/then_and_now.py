"""The cards that a group has played more than once, with its first and its last feelings."""

from collections import defaultdict
from datetime import date
from typing import NamedTuple

from core.packs.deck import CardId, CardKey, key_of
from core.review.history import History, PlayedTurn


class Telling(NamedTuple):
    """One day's turns with one card, at any of the tables."""

    day: date
    turns: list[PlayedTurn]


class Retold(NamedTuple):
    card: CardId  # as it was last played
    then: Telling
    now: Telling


def retold_stories(history: History) -> list[Retold]:
    """List them with the longest time between first, and of those the one with most dials."""
    days: dict[CardKey, dict[date, list[PlayedTurn]]] = defaultdict(lambda: defaultdict(list))
    for each in history.scored:
        if each.turn.card and each.dials:
            days[key_of(each.turn.card)][each.day].append(each)
    found = [
        Retold(
            told[last][-1].turn.card or "", Telling(first, told[first]), Telling(last, told[last])
        )
        for told in days.values()
        if (first := min(told)) != (last := max(told))
    ]

    def worth(story: Retold) -> tuple[int, int]:
        dials = min(sum(len(turn.dials) for turn in each.turns) for each in (story.then, story.now))
        return (story.now.day - story.then.day).days, dials

    return sorted(found, key=worth, reverse=True)
