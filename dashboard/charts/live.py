"""The chart beside the reveal."""

import altair as alt

from core.feeling.state import Game
from core.language import Language
from core.review.moods import mood_counts
from dashboard.charts.counts import count_bars
from dashboard.charts.style import Size


def mood_distribution(game: Game, language: Language) -> alt.LayerChart:
    """The revealed dials of one game. Show it with `theme=None`."""
    dial = game.setup.dial
    size = Size(330, max(200, 17 * len(dial) + 30), 13)
    return count_bars(dial, *mood_counts(game.played), language, size)
