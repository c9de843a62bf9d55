"""Count across dials. Positions mean different things on each, so feelings go by their word."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import groupby

from core.language import LANGUAGES
from core.packs.dial import Dial, Mood, built_in_moods
from core.review.history import PlayedTurn

POOLED = "pooled"  # the key of a list of feelings that is no ring

_Identity = tuple[str, ...]


class Pool:
    """The feelings of some dials, each once, and counts by their place in `dial`."""

    def __init__(self, dials: Sequence[Dial]) -> None:
        self.dials = tuple({dial.identity: dial for dial in dials}.values())
        if len(self.dials) == 1:
            self.dial = self.dials[0]
            self._places = {self.dial.identity: list(range(len(self.dial)))}
            return
        moods: dict[str, Mood] = {}
        for dial in sorted(self.dials, key=len, reverse=True):
            for mood in dial.moods:
                moods.setdefault(word_key(mood), mood)
        self.dial, keys = Dial(POOLED, tuple(moods.values())), list(moods)
        self._places = {
            dial.identity: [keys.index(word_key(mood)) for mood in dial.moods]
            for dial in self.dials
        }

    def places(self, dial: Dial) -> list[int]:
        """Find where each of one dial's positions stands in the pool."""
        return self._places[dial.identity]

    def mood_counts(self, turns: Sequence[PlayedTurn]) -> tuple[Counter[int], Counter[int]]:
        """Count how often each feeling was a protagonist's, and how often a guess."""
        chosen: Counter[int] = Counter()
        guessed: Counter[int] = Counter()
        for (identity, mood), count in _felt(turns).items():
            chosen[self._places[identity][mood]] += count
        for (_, guess), count in self.pair_counts(turns).items():
            guessed[guess] += count
        return chosen, guessed

    def pair_counts(self, turns: Iterable[PlayedTurn]) -> Counter[tuple[int, int]]:
        """Count guesses by the protagonist's feeling and the guessed one."""
        guesses: dict[tuple[_Identity, int], list[int]] = defaultdict(list)
        for each in turns:
            if (mood := each.turn.mood) is not None:
                guesses[each.table.dial_identity, mood] += each.guesses
        pairs: Counter[tuple[int, int]] = Counter()
        for (identity, mood), theirs in guesses.items():
            places = self._places[identity]
            for guess, count in Counter(theirs).items():
                pairs[places[mood], places[guess]] += count
        return pairs

    def on_offer(self, turns: Iterable[PlayedTurn]) -> Counter[int]:
        """Count the turns in which each feeling was on the dial."""
        offered: Counter[int] = Counter()
        for identity, count in Counter(each.table.dial_identity for each in turns).items():
            offered.update(dict.fromkeys(self._places[identity], count))
        return offered


def _felt(turns: Iterable[PlayedTurn]) -> Counter[tuple[_Identity, int]]:
    return Counter((each.table.dial_identity, each.felt) for each in turns if each.felt is not None)


def words_used(turns: Iterable[PlayedTurn]) -> set[str]:
    """Find the feelings that anyone chose, as `word_key`s."""
    moods: set[Mood] = set()
    for _, theirs in groupby(turns, key=lambda each: each.table.dial_identity):
        on_one_dial = list(theirs)
        positions = set[int]().union(*(each.dials for each in on_one_dial))
        moods.update(on_one_dial[0].dial.moods[position] for position in positions)
    return set(map(word_key, moods))


def word_key(mood: Mood) -> str:
    """Identify a feeling. A word that the host typed may since have become one of ours."""
    return _built_in_keys().get(mood.typed_word.casefold(), mood.key)


@cache
def _built_in_keys() -> dict[str, str]:
    moods = built_in_moods().values()
    return {mood.word[language].casefold(): mood.key for mood in moods for language in LANGUAGES}
