"""What there is to celebrate when a game ends. All of it is counted from the turns played."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal

import msgspec

from core.engine.rules import PlayerId
from core.feeling.scoring import Score, points_by_player
from core.feeling.state import Game, Turn

AwardKind = Literal[
    "mind_reader", "only_one", "streak", "open_book", "mystery",
    "storyteller", "free_spirit", "close", "rainbow", "company",
]  # fmt: skip

# How much one of each counts when awards are shared out. The rarer feat goes first.
_WEIGHTS: dict[AwardKind, float] = {
    "only_one": 4, "mind_reader": 3, "open_book": 2.5, "streak": 2, "mystery": 2,
    "storyteller": 1.5, "close": 1.4, "free_spirit": 1.2, "rainbow": 0.8, "company": 0,
}  # fmt: skip
_AT_LEAST_TWO = {"streak", "open_book", "mystery", "storyteller", "rainbow"}


class Award(msgspec.Struct, frozen=True):
    player: PlayerId
    kind: AwardKind
    count: int  # of whatever its sentence counts


class Together(msgspec.Struct, frozen=True):
    """What some tables did, with nobody singled out."""

    stories: int = 0
    protagonists: frozenset[PlayerId] = frozenset()  # one may have had turns at two tables
    caught: int = 0  # guesses of the very feeling
    moods: dict[int, int] = msgspec.field(default_factory=dict)  # how often each was chosen

    def __add__(self, other: "Together") -> "Together":
        return Together(
            self.stories + other.stories,
            self.protagonists | other.protagonists,
            self.caught + other.caught,
            dict(Counter(self.moods) + Counter(other.moods)),
        )


def together(turns: Sequence[Turn]) -> Together:
    scored = [turn for turn in turns if turn.scores]
    scores = [score for turn in scored for score in turn.scores]
    return Together(
        stories=len(scored),
        protagonists=frozenset(p for turn in scored for p in turn.people(turn.protagonist)),
        caught=sum(score.steps == 0 for score in scores),
        moods=dict(Counter(sorted(score.mood for score in scores if score.mood is not None))),
    )


def laps(game: Game) -> dict[PlayerId, list[int]]:
    """List the points that each player gained in each scored turn, after any that they brought."""
    gains = [game.moves.points] if game.moves.points else []
    gains += [points_by_player(turn.scores) for turn in game.played if turn.scores]
    return {p: [gain.get(p, 0) for gain in gains or [game.points]] for p in game.points}


def awards(turns: Sequence[Turn], players: Sequence[PlayerId]) -> list[Award]:
    """Give each player one award, and two players the same only if nothing else is true."""
    scored = [turn for turn in turns if turn.scores]
    earned = [
        Award(player, kind, count)
        for player in players
        for kind, count in _feats(player, scored)
        if count >= (2 if kind in _AT_LEAST_TWO else 1) or kind == "company"
    ]
    earned.sort(key=lambda award: -_WEIGHTS[award.kind] * award.count)
    given: dict[PlayerId, Award] = {}
    for award in earned:
        if award.kind not in {"company", *(each.kind for each in given.values())}:
            given.setdefault(award.player, award)
    for award in earned:
        given.setdefault(award.player, award)
    return [given[player] for player in players] if scored else []


def _feats(player: PlayerId, turns: Sequence[Turn]) -> Iterator[tuple[AwardKind, int]]:
    own = [(turn, score) for turn in turns for score in turn.scores if score.player == player]
    guesses = [(turn, score) for turn, score in own if score.reason != "protagonist"]
    as_protagonist = [_guesses(turn) for turn in turns if turn.protagonist == player]
    as_storyteller = [turn for turn in turns if turn.roles.storyteller == player]

    def is_alone(turn: Turn, score: Score) -> bool:
        return score.mood is not None and [s.mood for s in turn.scores].count(score.mood) == 1

    exact = [turn for turn, score in guesses if score.steps == 0]
    runs = groupby(score.points > 0 for _, score in guesses)
    yield "mind_reader", len(exact)
    yield "only_one", sum([s.steps for s in turn.scores].count(0) == 1 for turn in exact)
    yield "streak", max((len([*run]) for scoring, run in runs if scoring), default=0)
    yield "open_book", max((sum(s.steps == 0 for s in each) for each in as_protagonist), default=0)
    yield "mystery", max((sum(s.steps != 0 for s in each) for each in as_protagonist), default=0)
    yield "storyteller", max((len(together([turn]).moods) for turn in as_storyteller), default=0)
    yield "free_spirit", sum(is_alone(turn, score) for turn, score in guesses)
    yield "close", sum(score.steps == 1 for _, score in guesses)
    yield "rainbow", len({score.mood for _, score in own} - {None})
    yield "company", len(own)


def _guesses(turn: Turn) -> list[Score]:
    return [score for score in turn.scores if score.steps is not None]
