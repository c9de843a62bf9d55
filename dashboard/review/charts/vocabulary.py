"""Is our vocabulary growing?"""

import json
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import altair as alt

from core.language import Language, translate
from core.review import intervals, trends
from core.review.history import History
from core.review.intervals import Estimate
from core.review.pooling import Pool, word_key, words_used
from core.review.trends import MIN_SESSIONS, SAMPLE_DIALS, Sitting
from dashboard.drawing import chart_style as style
from dashboard.drawing.chart_style import Datum, Size
from dashboard.review.charts.answer import Answer
from dashboard.review.charts.trends import (
    basis,
    dashed_level,
    direction,
    has_room_for_numbers,
    least_width,
    session_row,
    sessions_axis,
    signed,
)

_ESTIMATE = ("variety", "low", "high")
_FORMATS = dict.fromkeys(_ESTIMATE, ".1f")
_COLOURS = {"so_far": style.INK, "variety": style.TEAL}


def vocabulary(history: History, language: Language, size: Size) -> Answer:
    question = translate("chart.question_vocabulary", language)
    every, pool = trends.sittings(history.turns), Pool(history.dials())
    rows, used = _rows(every), len(words_used(history.scored))
    if len(every) < MIN_SESSIONS:
        numbers = {"sessions": MIN_SESSIONS, "used": used, "moods": len(pool.dial)}
        sentence = translate("chart.vocabulary_too_few", language, **numbers)
        return Answer(question, sentence, basis(every, language), rows)
    estimates = [each.variety for each in every if each.variety]
    has_variety = len(estimates) >= MIN_SESSIONS
    lines, keys = [], []
    sentence = compared(every, language)
    if not sentence:
        lines.append("so_far")
        numbers = {"first": rows[0]["used"], "used": rows[-1]["so_far"], "moods": len(pool.dial)}
        sentence = translate("chart.vocabulary_so_far", language, **numbers)
        keys += [translate("chart.vocabulary_unlike", language)] * has_variety
    if has_variety:
        lines.append("variety")
        rows = [_with_variety(row, each.variety) for row, each in zip(rows, every, strict=True)]
        keys.append(translate("chart.vocabulary_key", language, dials=SAMPLE_DIALS))
        if short := len(every) - len(estimates):
            keys.append(translate("chart.short_sessions", language, count=short))
    chart = _chart(rows, every, lines, language, size)
    said, width = basis(every, language, *keys), least_width(len(rows), size)
    return Answer(question, sentence, said, rows, chart, formats=_FORMATS, least_width=width)


def compared(sittings: Sequence[Sitting], language: Language) -> str:
    """Compare the later sittings with the earlier, or say nothing if they are too few or unlike.

    More words on offer, or more turns, raise the figure by themselves.
    """
    judged = [each for each in sittings if each.variety]
    if len(judged) < MIN_SESSIONS or len({each.dial.identity for each in judged}) > 1:
        return ""
    if not trends.alike_in_length(*trends.halves(judged)):
        return ""
    estimates = [each.variety for each in judged if each.variety]
    earlier, later = map(intervals.mean, trends.halves(estimates))
    change = signed(later.minus(earlier), digits=1)
    figures = {"earlier": earlier.value, "later": later.value, "dials": SAMPLE_DIALS}
    counted = translate("chart.vocabulary_halves", language, **figures)
    return f"{counted} {translate(f'chart.vocabulary_{direction(change)}', language, **change)}"


def _rows(sittings: Sequence[Sitting]) -> list[Datum]:
    rows, so_far = [], set[str]()
    for each in sittings:
        used = words_used(each.played)
        so_far |= used
        counts = {"dials": each.dial_count, "used": len(used), "so_far": len(so_far)}
        rows.append(session_row(each) | counts | {"dial": len(each.dial)})
    return rows


def _offered_so_far(sittings: Sequence[Sitting]) -> list[int]:
    """Count the feelings of every dial up to each sitting, which is the most that can be used."""
    words = ({word_key(mood) for mood in each.dial.moods} for each in sittings)
    return [len(so_far) for so_far in accumulate(words, lambda old, new: old | new)]


def _with_variety(row: Datum, found: Estimate | None) -> Datum:
    """Add the estimate. It follows `used`, since notebooks may go by the columns' places."""
    values = found and (found.value, found.low, min(row["dial"], found.high))
    rounded = [round(value, 2) for value in values] if values else [None] * len(_ESTIMATE)
    first = {name: row[name] for name in ("day", "turns", "dials", "used")}
    return first | dict(zip(_ESTIMATE, rounded, strict=True)) | row


def _chart(
    rows: Sequence[Datum],
    sittings: Sequence[Sitting],
    lines: Sequence[str],
    language: Language,
    size: Size,
) -> alt.LayerChart:
    """Chart the columns `so_far` and `variety`, or the one of them that `lines` names."""
    x = sessions_axis([each.day for each in sittings], language, size)
    counts = ("day", "turns", "dials", "dial", "used", "so_far")
    each = alt.Chart(style.source([row | {"at": at} for at, row in enumerate(rows)])).encode(
        x=x | {"field": "at"}
    )
    offered = _offered_so_far(sittings)
    top = offered[-1] + 2 * ("so_far" in lines)
    few = has_room_for_numbers(len(rows), size)
    titles = {
        "so_far": style.column_title("so_far", language),
        "variety": translate("chart.vocabulary_line", language, dials=SAMPLE_DIALS),
    }
    colours = {"domain": [titles[n] for n in lines], "range": [_COLOURS[n] for n in lines]}

    def line(column: str, tooltip: list[alt.Tooltip], digits: int, dy: int) -> list[alt.Chart]:
        axis = {"tickMinStep": 1, "title": style.column_title("variety", language)}
        points = each.transform_filter(f"isValid(datum.{column})").encode(
            y=alt.Y(f"{column}:Q", scale={"domain": [0, top], "nice": False}, axis=axis)
        )
        drawn = points.transform_calculate(line=json.dumps(titles[column])).encode(
            color=alt.Color("line:N", scale=colours, title=None), tooltip=tooltip
        )
        layers = [drawn.mark_line(strokeWidth=2.5 if few else 1.5)]
        if few:
            numbers = points.encode(text=alt.Text(f"{column}:Q", format=f".{digits}f"))
            looks: dict[str, Any] = {"dy": dy, "fontSize": size.font - 1}
            layers += [
                drawn.mark_circle(opacity=1, size=size.font * 6),
                numbers.mark_text(stroke="white", strokeWidth=6, **looks),  # a halo
                numbers.mark_text(**looks),
            ]
        return layers

    layers = []
    if "so_far" in lines:
        layers += dashed_level(offered, translate("chart.vocabulary_offered", language), x, size)
        layers += line("so_far", style.tooltips(language, *counts), 0, -size.font)
    if "variety" in lines:
        band = each.transform_filter("isValid(datum.variety)").encode(y="low:Q", y2="high:Q")
        layers.insert(0, band.mark_area(color=style.PALE_TEAL, opacity=0.7))
        tooltip = style.tooltips(language, *counts, **_FORMATS)
        layers += line("variety", tooltip, 1, size.font + 2)
    return style.finish(layers, size)
