"""A bar for every mood: protagonists beside guesses."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import Any

import altair as alt

from core.language import Language
from core.packs.dial import Dial
from dashboard.drawing.chart_style import (
    INK,
    SOFT_INK,
    Datum,
    Size,
    column_title,
    finish,
    mood_axis,
    mood_rows,
    source,
    tooltips,
)

# Each side is 1 wide, and the longest bar leaves room for its count.
_LONGEST_BAR = 0.72


def _sides(language: Language) -> list[str]:
    return [column_title("protagonists", language), column_title("guesses", language)]


def count_rows(
    dial: Dial, chosen: Counter[int], guessed: Counter[int], language: Language
) -> list[Datum]:
    """Lay out a bar for each mood and side, all on one scale of counts."""
    moods = mood_rows(dial, language)
    rows: list[Datum] = [
        {"mood": mood["mood"], "colour": mood["colour"]}
        | {"who": who, "count": counts[position], "start": start}
        | {"share": counts[position] / (counts.total() or 1)}
        for start, (who, counts) in enumerate(zip(_sides(language), (chosen, guessed), strict=True))
        for position, mood in enumerate(moods)
    ]
    largest = max(row["count"] for row in rows) or 1
    for row in rows:
        row["end"] = row["start"] + _LONGEST_BAR * row["count"] / largest
    return rows


def count_bars(
    dial: Dial, data: Any, language: Language, size: Size, offers: Sequence[Datum] = ()
) -> alt.LayerChart:
    """Chart the bars. `data` holds `count_rows`.

    `offers` adds a column with the turns in which each `mood` was `offered`.
    """
    columns = [*_sides(language), *([column_title("offered", language)] if offers else [])]
    face = min(36, (size.height - 2 * size.font) // len(dial) - 1)
    headings = alt.Axis(
        orient="top",
        values=list(range(len(columns))),
        labelExpr=f"{json.dumps(columns)}[datum.value]",
        labelAlign="left",
        labelFontWeight="bold",
        labelOverlap=False,
        title=None,
    )
    y, faces = mood_axis("mood", mood_rows(dial, language), "y", face)
    each = alt.Chart(data).encode(
        y=y, tooltip=tooltips(language, "mood", "who", count=",", share=".0%")
    )
    bars = each.mark_bar(stroke=INK, strokeWidth=0.8, height={"band": 0.8}).encode(
        x=alt.X("start:Q", scale={"domain": [0, 2.7 if offers else 2]}, axis=headings),
        x2="end:Q",
        color=alt.Color("colour:N", scale=None),
    )
    numbers = each.mark_text(align="left", dx=5).encode(
        x="end:Q", text=alt.Text("count:Q", format=",")
    )
    layers = [bars, numbers, faces]
    if offers:
        turns = alt.Chart(source(offers)).mark_text(align="left", color=SOFT_INK)
        layers.append(turns.encode(x=alt.datum(2), y=y, text=alt.Text("offered:Q", format=",")))
    return finish(layers, size)
