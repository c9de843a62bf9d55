"""Simulated classes, put through the code that words the sentence. `-s` shows the shares."""

import os
from dataclasses import dataclass
from datetime import date
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from core.feeling.paper_game import play_sheet
from core.packs.built_in import built_in_dials
from core.review.history import PlayedTable, PlayedTurn
from core.review.trends import Sitting
from dashboard.review.charts.accuracy import sentence_on
from dashboard.review.charts.vocabulary import compared

EVEN, WIDE = (1,) * 8, (1,) * 16
NARROW = (10, 5, 1, 1, 1, 1, 1, 1)
DAY = date(2026, 3, 2)
CLASSES = max(200, int(os.environ.get("CLASSES", "0")))


@cache
def turn_on(size, mood):
    """A real turn, whose guesses are then swapped: the rules would take minutes over these."""
    game, _ = play_sheet(built_in_dials()[str(size)], (1, 2, 3), [(mood,) * 3], now=0)
    table = PlayedTable(None, 1, 1, game.setup, game.seats, game.played, {}, ())
    return PlayedTurn(table, game.turn, DAY, game.turn, mood, (), ())


@dataclass(frozen=True)
class Lessons:
    favourites: tuple[int, ...] = EVEN
    turns: int = 25
    guessers: int = 4
    knowing: float = 0  # how often a guesser knows the protagonist's feeling
    copying: float = 0  # how often one takes the first guesser's
    count: int = 3

    def play(self, random):
        return [Sitting(DAY, tuple(self._turns(random))) for _ in range(self.count)]

    def _turns(self, random):
        size, luck = len(self.favourites), random.random
        dialled = random.choices(range(size), self.favourites, k=self.turns * (self.guessers + 1))
        for mood, *blind in zip(*[iter(dialled)] * (self.guessers + 1), strict=True):
            own = [mood if luck() < self.knowing else each for each in blind]
            guesses = tuple([own[0] if luck() < self.copying else each for each in own])
            yield replace(turn_on(size, mood), guesses=guesses, dials=(mood, *guesses))


def told(words, earlier, later, classes, sentence=sentence_on):
    """Find the share of classes whose sentence has one of these words."""
    random = Random(0)
    said = [sentence(earlier.play(random) + later.play(random), "en") for _ in range(classes)]
    share = sum(any(word in each for word in words) for each in said) / classes
    print(f"{share:.1%} of {classes}")
    return share


def test_few_classes_that_dial_at_random_while_their_favourites_narrow_are_told_of_a_change():
    assert told(("rose", "fell"), Lessons(), Lessons(NARROW), classes=1000) <= 0.07


def test_most_classes_whose_exact_guesses_step_25_points_above_chance_are_told():
    stepped = Lessons(knowing=0.25 / (1 - 1 / 8))  # the rest still hit one time in eight
    assert told(("rose",), Lessons(), stepped, classes=1000) >= 0.8


UNCHANGED = {
    "all copy": (Lessons(copying=1), Lessons(NARROW, copying=1)),
    "shows of hands": (Lessons(EVEN, 5, 25, copying=0.7), Lessons(NARROW, 5, 25, copying=0.7)),
    "short lessons": (Lessons(turns=3, knowing=0.5, copying=1),) * 2,
    "short, then long": (Lessons(turns=3, knowing=0.4, copying=1), Lessons(knowing=0.4, copying=1)),
    "a larger dial": (Lessons(NARROW, 10), Lessons(WIDE, 10)),
}


@pytest.mark.parametrize("case", UNCHANGED)
def test_the_interval_stays_honest_in_other_classrooms(case):
    assert told(("rose", "fell"), *UNCHANGED[case], classes=CLASSES) <= 0.07


@pytest.mark.parametrize(("earlier", "later"), [(4, 5), (5, 25), (12, 12)])
def test_longer_lessons_are_not_called_a_richer_vocabulary(earlier, later):
    lessons = (Lessons(WIDE, turns, knowing=0.5, copying=0.7) for turns in (earlier, later))
    assert told(("rise", "fall"), *lessons, classes=CLASSES, sentence=compared) <= 0.07
