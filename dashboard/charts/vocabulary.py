"""Is our vocabulary growing?"""

import json
from collections.abc import Sequence
from itertools import compress

import altair as alt

from core.language import Language, translate
from core.review import intervals, trends
from core.review.history import History
from core.review.intervals import Estimate
from core.review.pooling import Pool, words_used
from core.review.trends import MIN_SESSIONS, MIN_TURNS, SAMPLE_DIALS, Sitting
from dashboard.charts import style
from dashboard.charts.answer import Answer, counted
from dashboard.charts.style import Row, Size
from dashboard.charts.trends import (
    CHANGES,
    MOST_SESSIONS_WITH_NUMBERS,
    basis,
    dashed_level,
    session_row,
    sessions_axis,
    turns_of,
)


def vocabulary(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_vocabulary", language)
    every, pool = trends.sittings(history.turns), Pool(history.dials())
    every_row = _rows(every)
    long = [len(each.turns) >= MIN_TURNS and each.dial_count >= SAMPLE_DIALS for each in every]
    if sum(long) < MIN_SESSIONS:
        sentence = translate(
            "chart.vocabulary_too_few",
            language,
            sessions=MIN_SESSIONS,
            turns=MIN_TURNS,
            dials=SAMPLE_DIALS,
            used=len(words_used(history.scored)),
            moods=len(pool.dial),
        )
        return Answer(question, sentence, counted(turns_of(every), language), every_row)
    enough = list(compress(every, long))
    estimates = [trends.vocabulary(each.turns) for each in enough]
    rows = [
        _with_variety(row, found)
        for row, found in zip(compress(every_row, long), estimates, strict=True)
    ]
    earlier, later = map(intervals.mean, trends.halves(estimates))
    # More words on offer raise the figure by themselves, so across dials it gets no verdict.
    pooled = len(pool.dials) > 1
    sentence = translate(
        f"chart.vocabulary_{'pooled' if pooled else CHANGES[later.change_since(earlier)]}",
        language,
        earlier=earlier.value,
        later=later.value,
        dials=SAMPLE_DIALS,
        first=every_row[0]["used"],
        used=every_row[-1]["so_far"],
        moods=len(pool.dial),
    )
    key = translate("chart.vocabulary_key", language, dials=SAMPLE_DIALS)
    chart = _chart(rows, enough, pooled, language, size)
    return Answer(question, sentence, basis(enough, every, key, language), rows, chart)


def _rows(sittings: Sequence[Sitting]) -> list[Row]:
    rows, so_far = [], set[str]()
    for each in sittings:
        used = words_used(each.played)
        so_far |= used
        counts = {"dials": each.dial_count, "used": len(used), "so_far": len(so_far)}
        rows.append(session_row(each) | counts | {"dial": len(each.dial)})
    return rows


def _with_variety(row: Row, found: Estimate) -> Row:
    """Add the estimate. It follows `used`, since notebooks may go by the columns' places."""
    estimate = {"variety": found.value, "low": found.low, "high": min(row["dial"], found.high)}
    first = {name: row[name] for name in ("day", "turns", "dials", "used")}
    return first | {name: round(value, 2) for name, value in estimate.items()} | row


def _chart(
    rows: Sequence[Row], sittings: Sequence[Sitting], pooled: bool, language: Language, size: Size
) -> alt.LayerChart:
    x = sessions_axis([each.day for each in sittings], language, size)
    counts = ("day", "turns", "dials", "dial", "used", "so_far")
    each = alt.Chart(style.source([row | {"at": at} for at, row in enumerate(rows)])).encode(
        x=x | {"field": "at"},
        tooltip=style.tooltips(language, *counts, variety=".1f", low=".1f", high=".1f"),
    )
    top = max(max(row["dial"], row["so_far"]) for row in rows)
    few = len(rows) <= MOST_SESSIONS_WITH_NUMBERS
    titles = {"variety": translate("chart.vocabulary_line", language, dials=SAMPLE_DIALS)}
    if pooled:
        titles["so_far"] = style.column_title("so_far", language)
    colours = alt.Scale(domain=list(titles.values()), range=[style.TEAL, style.INK])

    def line(column: str, digits: int, below: bool) -> list[alt.Chart]:
        y = alt.Y(
            f"{column}:Q",
            scale={"domain": [0, top + 2 * pooled], "nice": False},
            axis={"tickMinStep": 1, "title": style.column_title("variety", language)},
        )
        drawn = each.transform_calculate(line=json.dumps(titles[column])).encode(
            y=y, color=alt.Color("line:N", scale=colours, title=None)
        )
        numbers = each.mark_text(dy=size.font + 2 if below else -size.font, fontSize=size.font - 1)
        return [
            drawn.mark_line(strokeWidth=2.5 if few else 1.5),
            drawn.mark_circle(opacity=1, size=size.font * (6 if few else 2)),
            *([numbers.encode(y=y, text=alt.Text(f"{column}:Q", format=f".{digits}f"))] * few),
        ]

    layers = [
        each.mark_area(color=style.PALE_TEAL, opacity=0.7).encode(y="low:Q", y2="high:Q"),
        *line("variety", 1, below=True),
    ]
    if pooled:
        on_the_dial = translate("chart.vocabulary_dial", language)
        layers += dashed_level([row["dial"] for row in rows], on_the_dial, x, size)
        layers += line("so_far", 0, below=False)
    return style.finish(layers, size)
