"""Count across dials. Positions mean different things on each, so feelings go by their word."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from core.feeling.dial import Dial, Mood, built_in_moods
from core.language import LANGUAGES
from core.review.history import PlayedTurn
from core.review.moods import guesses, set_dials

POOLED = "pooled"  # the key of a list of feelings that is no ring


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

    def mood_counts(self, turns: Iterable[PlayedTurn]) -> tuple[Counter[int], Counter[int]]:
        """Count how often each feeling was a protagonist's, and how often a guess."""
        chosen: Counter[int] = Counter()
        guessed: Counter[int] = Counter()
        for felt, theirs in self._answers(turns):
            chosen[felt] += 1
            guessed.update(theirs)
        return chosen, guessed

    def pair_counts(self, turns: Iterable[PlayedTurn]) -> Counter[tuple[int, int]]:
        """Count guesses by the protagonist's feeling and the guessed one."""
        return Counter((felt, guess) for felt, theirs in self._answers(turns) for guess in theirs)

    def on_offer(self, turns: Iterable[PlayedTurn]) -> Counter[int]:
        """Count the turns in which each feeling was on the dial."""
        return Counter(place for each in turns for place in set(self.places(each.dial)))

    def _answers(self, turns: Iterable[PlayedTurn]) -> Iterable[tuple[int, list[int]]]:
        for each in turns:
            if each.turn.mood is not None:
                places = self.places(each.dial)
                yield places[each.turn.mood], [places[guess] for guess in guesses(each.turn)]


def words_used(turns: Iterable[PlayedTurn]) -> set[str]:
    """Find the feelings that anyone chose, as `word_key`s."""
    return {word_key(each.dial.moods[mood]) for each in turns for mood in set_dials(each.turn)}


def word_key(mood: Mood) -> str:
    """Identify a feeling. A word that the host typed may since have become one of ours."""
    return _built_in_keys().get(mood.typed_word.casefold(), mood.key)


@cache
def _built_in_keys() -> dict[str, str]:
    moods = built_in_moods().values()
    return {mood.word[language].casefold(): mood.key for mood in moods for language in LANGUAGES}
