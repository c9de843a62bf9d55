"""The fun of a game night. These single people out, so a class or a circle never has them.

They go by how near a guess was, so a game without points has none either.
"""

from collections import Counter
from dataclasses import dataclass

from core.engine.rules import PlayerId
from core.feeling.scoring import Score, points_for
from core.review.history import History, PlayedTurn


@dataclass(frozen=True)
class BestGuesser:
    reader: PlayerId
    protagonist: PlayerId


def best_guessers(history: History) -> list[BestGuesser]:
    """Find who scored most on one protagonist; of equals, where the table did worst."""
    points: Counter[tuple[PlayerId, PlayerId]] = Counter()
    everyones: Counter[tuple[PlayerId, PlayerId]] = Counter()
    for each, reader, score in _game_night_guesses(history):
        pair = reader, each.turn.protagonist
        points[pair] += _worth(score)
        everyones[pair] += sum(map(_worth, each.turn.scores))
    merit = {pair: (worth, -everyones[pair]) for pair, worth in points.items() if worth}
    best = max(merit.values(), default=None)
    return [BestGuesser(*pair) for pair in merit if merit[pair] == best]


def boldest_miss(history: History) -> tuple[PlayedTurn, Score] | None:
    """The furthest guess that scored nothing; of equals, the one most at odds with the rest."""

    def boldness(miss: tuple[PlayedTurn, Score]) -> tuple[int, int]:
        each, score = miss
        return score.steps or 0, sum(map(_worth, each.turn.scores))

    misses = [(each, s) for each, _, s in _game_night_guesses(history) if s.reason == "far"]
    return max(misses, key=boldness, default=None)


def _worth(score: Score) -> int:
    """Count a guess's points, whatever the storyteller's rule made of them."""
    return 0 if score.steps is None else points_for(score.steps)


def _game_night_guesses(history: History) -> list[tuple[PlayedTurn, PlayerId, Score]]:
    return [
        (each, score.player, score)
        for each in history.turns
        if each.table.session.preset == "game_night" and each.table.setup.scoring != "none"
        for score in each.turn.scores
        if score.steps is not None and score.player is not None
    ]
