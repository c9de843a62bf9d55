"""The dial as the back row can read it."""

from collections.abc import Callable, Sequence

from markupsafe import Markup

from core.feeling.views import ShownScore
from core.language import Language
from core.packs.dial import Dial
from dashboard.drawing.dial import MoodExtras, draw_dial, word_scale

_MOST_IN_A_RING = 8
_SMALLEST_WORD = 0.95


def draw_stage_dial(
    dial: Dial,
    language: Language,
    extras: Callable[[int], MoodExtras] = lambda _: MoodExtras(),
    scores: Sequence[ShownScore] = (),
    *,
    with_points: bool = False,
    listed: bool = False,
) -> Markup:
    """Draw a ring where its words are large enough, and else the same order in two columns."""
    words = (word for mood in dial.moods for word in (mood.word[language], mood.second_word))
    has_long_words = any(word_scale(word) < _SMALLEST_WORD for word in words if word)
    listed = listed or has_long_words or len(dial) > _MOST_IN_A_RING
    return draw_dial(
        dial, language, scores=scores, with_points=with_points, extras=extras, listed=listed
    )
