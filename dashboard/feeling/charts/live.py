"""The running chart of a game's feelings."""

import json
from functools import lru_cache
from typing import Any

from core.feeling.moods import mood_counts
from core.feeling.views import View
from core.language import Language
from core.packs.dial import Dial
from dashboard.drawing.chart_style import Size
from dashboard.feeling.charts.counts import count_bars, count_rows


def mood_distribution(seen: View, language: Language) -> dict[str, Any]:
    """The revealed dials of one game, as a Vega-Lite specification."""
    dial = seen.setup.dial
    chart: dict[str, Any] = json.loads(_without_counts(dial, language))
    chart.setdefault("datasets", {})["counts"] = count_rows(
        dial, *mood_counts(seen.played), language
    )
    return chart


@lru_cache(8)
def _without_counts(dial: Dial, language: Language) -> str:
    """Build the chart without its data.

    Building a chart takes Altair longer than all the rest of a reveal, so it is done once.
    """
    size = Size(500, max(300, 22 * len(dial) + 30), 15)
    return count_bars(dial, {"name": "counts"}, language, size).to_json()
