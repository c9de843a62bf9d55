"""What a game came to: its players' places, and how they guessed each other."""

from collections import Counter

import msgspec

from core.engine.rules import PlayerId
from core.feeling.state import Game
from core.ratatat.sheet import ScoreSheet


class Placing(msgspec.Struct, frozen=True, gc=False):
    player: PlayerId
    points: int
    rank: int
    won: bool  # alone or not
    left: bool
    rounds: int = 0  # of a match, if they are known
    is_whole: bool = True  # no round was missed, so it can be a record


class Guesses(msgspec.Struct, frozen=True, gc=False):
    guesser: PlayerId
    protagonist: PlayerId
    count: int
    exact: int


class GameOutcome(msgspec.Struct, frozen=True):
    placings: tuple[Placing, ...]
    guesses: tuple[Guesses, ...] = ()


def game_placings(game: Game) -> tuple[Placing, ...]:
    """Place those of a finished game who have points of their own, as a team's members have not."""
    was_played = any(turn.scores for turn in game.played) or any(game.totals.values())
    if not (game.ended and was_played) or game.setup.scoring != "each" or game.members:
        return ()
    ranks, gone = game.ranks(), game.gone
    return tuple(
        Placing(p, points, ranks[p], ranks[p] == 1 and points > 0 and p not in gone, p in gone)
        for p, points in game.points.items()
    )


def match_placings(sheet: ScoreSheet) -> tuple[Placing, ...]:
    if not (winners := sheet.winners):
        return ()
    ranks = sheet.ranks

    def placing(player: PlayerId, total: int) -> Placing:
        lines, left = [line for line in sheet.lines if player in line.points], player in sheet.left
        is_whole = not left and all(player in line.held for line in lines)
        won = player in winners and not left
        return Placing(player, total, ranks[player], won, left, len(lines), is_whole)

    return tuple(placing(*each) for each in sheet.totals.items())


def game_guesses(game: Game) -> tuple[Guesses, ...]:
    """Count the guesses of one person about another. A pass is none."""
    guessed = [
        ((score.player, turn.protagonist), score.steps == 0)
        for turn in game.played
        for score in turn.scores
        if score.player and score.steps is not None and not turn.members
    ]
    counts, exact = Counter(pair for pair, _ in guessed), Counter(p for p, hit in guessed if hit)
    return tuple(Guesses(*pair, count, exact[pair]) for pair, count in counts.items())
