"""Are we reading each other better?"""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import altair as alt

from core.language import Language, translate
from core.review import trends
from core.review.history import History
from core.review.trends import CLOSENESS, MIN_SESSIONS, MIN_TURNS, Closeness, Sitting
from dashboard.charts import style
from dashboard.charts.answer import Answer
from dashboard.charts.style import Row, Size
from dashboard.charts.trends import (
    CHANGES,
    MOST_SESSIONS_WITH_NUMBERS,
    basis,
    dashed_level,
    session_row,
    sessions_axis,
)

_MOST_BARS = 40
_COLOURS = {
    "exact": style.MID_TEAL,
    "near": style.PALE_TEAL,
    "far": style.SAND,
    "other": style.SAND,
}


def accuracy(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_accuracy", language)
    kinds = trends.kinds_of_guess(with_points=history.with_points)
    distances = [kind for kind in CLOSENESS if kind not in kinds]
    every = trends.sittings(history.turns)
    if not every:
        return Answer(question, translate("chart.no_guesses", language))
    rows = [_row([each], kinds) for each in every]
    fewest_turns = min(sum(len(each.played) for each in half) for half in trends.halves(every))
    # A pair's trend would be a mark for one child.
    if history.of_a_pair or len(every) < MIN_SESSIONS or fewest_turns < MIN_TURNS:
        sentence = translate(
            "chart.accuracy_pair" if history.of_a_pair else "chart.accuracy_too_few",
            language,
            sessions=MIN_SESSIONS,
            turns=MIN_TURNS,
            exact=sum(row["exact"] for row in rows),
            guesses=sum(row[kind] for row in rows for kind in kinds),
            chance=trends.by_chance(every),
        )
        return Answer(question, sentence, basis(every, language), rows, None, distances)
    together = math.ceil(len(every) / _MOST_BARS)
    bars = [every[start : start + together] for start in range(0, len(every), together)]
    keys = [translate("chart.accuracy_bars", language, count=together)] * (together > 1)
    keys.append(translate("chart.accuracy_key", language))
    if "near" in kinds:
        keys.append(translate("chart.accuracy_near_key", language))
    sentence, chart = _sentence(every, language), _chart(bars, kinds, language, size)
    return Answer(question, sentence, basis(every, language, *keys), rows, chart, distances)


def _sentence(sittings: Sequence[Sitting], language: Language) -> str:
    first, second = trends.halves(sittings)
    change = CHANGES[trends.beyond_chance(second).change_since(trends.beyond_chance(first))]
    earlier, later = (trends.exact_share(half).value for half in (first, second))
    one_size = len({len(each.dial) for each in (*first, *second)}) == 1
    return translate(
        f"chart.accuracy_{change}" if one_size else f"chart.accuracy_pooled_{change}",
        language,
        earlier=earlier,
        later=later,
        earlier_chance=trends.by_chance(first),
        chance=trends.by_chance(second),
    )


def _row(some: Sequence[Sitting], kinds: Sequence[Closeness]) -> Row:
    """Count some sittings as one, under the date of the first."""
    turns = [each.turn for sitting in some for each in sitting.played]
    counts, exact = trends.closeness_counts(turns), trends.exact_share(some)
    counts["other"] = counts["near"] + counts["far"]
    shares = {"exact_share": exact.value, "low": exact.low, "high": exact.high}
    shares["chance"] = trends.by_chance(some)
    row = session_row(some[0]) | {"turns": len(turns)} | {kind: counts[kind] for kind in CLOSENESS}
    row |= {name: round(share, 3) for name, share in shares.items()}
    return row | {kind: counts[kind] for kind in kinds}


def _chart(
    bars: Sequence[Sequence[Sitting]], kinds: Sequence[Closeness], language: Language, size: Size
) -> alt.LayerChart:
    rows = [_row(bar, kinds) for bar in bars]
    x = sessions_axis([bar[0].day for bar in bars], language, size)
    titles = [style.column_title(kind, language) for kind in kinds]
    places = [{"at": at, "left": at - 0.42, "right": at + 0.42} for at in range(len(rows))]
    parts = []
    for place, row in zip(places, rows, strict=True):
        counts = [row[kind] for kind in kinds]
        edges = [upto / sum(counts) for upto in accumulate(counts, initial=0)]
        parts += [
            place | {"kind": title, "bottom": edges[n], "top": edges[n + 1]}
            for n, title in enumerate(titles)
        ]
    tooltip = style.tooltips(
        language, "day", "turns", *kinds, exact_share=".0%", low=".0%", high=".0%", chance=".1%"
    )
    each = alt.Chart(style.source([row | place for row, place in zip(rows, places, strict=True)]))
    middle = x | {"field": "at"}
    width: dict[str, Any] = {"x": x | {"field": "left"}, "x2": "right:Q"}
    colours = {"domain": titles, "range": [_COLOURS[kind] for kind in kinds]}
    shares = {"format": "%", "values": [0, 0.25, 0.5, 0.75, 1], "title": None, "grid": False}
    luck = [trends.by_chance(bar) for bar in bars]
    layers = [
        alt.Chart(style.source(parts))
        .mark_rect(aria=False)
        .encode(
            **width,
            y=alt.Y("bottom:Q", scale={"domain": [0, 1]}, axis=shares),
            y2="top:Q",
            color=alt.Color(
                "kind:N", scale=colours, title=None, legend={"offset": 1.6 * size.font}
            ),
        ),
        each.mark_rule(aria=False, color=style.INK, strokeWidth=2).encode(
            x=middle, y="low:Q", y2="high:Q"
        ),
        *dashed_level(luck, translate("chart.chance_exact", language), x, size),
    ]
    if "near" in kinds:
        levels = [
            level + trends.by_chance(bar, "near") for level, bar in zip(luck, bars, strict=True)
        ]
        layers += dashed_level(levels, translate("chart.chance_near", language), x, size)
    if len(rows) <= MOST_SESSIONS_WITH_NUMBERS:  # above the bars, where no line runs
        layers.append(
            each.mark_text(fontSize=size.font - 2, y=0, dy=-3, baseline="bottom").encode(
                x=middle, text=alt.Text("exact_share:Q", format=".0%")
            )
        )
    layers.append(each.mark_rect(opacity=0).encode(**width, tooltip=tooltip))
    return style.finish(layers, size)
